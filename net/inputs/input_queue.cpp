#include "net/inputs/input_queue.h"

namespace tactus::net {
namespace {

void note_missed(sim::Controls& missed, const sim::Controls& before, const sim::Controls& late) {
    missed.buttons |= static_cast<std::uint16_t>(late.buttons & ~before.buttons);
    for (std::size_t axis = 0; axis < late.axes.size(); ++axis) {
        missed.axes[axis] = before.axes[axis] == 0 && late.axes[axis] != 0 ? late.axes[axis] : missed.axes[axis];
    }
}

/// Works what was missed into `next`. A button that is still down from before must first be let go for a tick.
sim::Controls make_up(sim::Controls next, const sim::Controls& applied, sim::Controls& missed) {
    const auto still_down = static_cast<std::uint16_t>(missed.buttons & applied.buttons);
    next.buttons = static_cast<std::uint16_t>((next.buttons | missed.buttons) & ~still_down);
    for (std::size_t axis = 0; axis < next.axes.size(); ++axis) {
        next.axes[axis] = next.axes[axis] == 0 ? missed.axes[axis] : next.axes[axis];
    }
    missed = {.buttons = still_down};
    return next;
}

} // namespace

std::uint8_t InputQueue::restart() {
    const auto epoch = static_cast<std::uint8_t>(epoch_ + 1);
    *this = {};
    return epoch_ = epoch;
}

void InputQueue::add(const InputPacket& packet, std::uint64_t server_tick) {
    if (packet.epoch != epoch_) {
        return;
    }
    const std::uint64_t first = packet.end_tick - packet.ticks.size();
    for (std::uint64_t tick = std::max(first, end_tick_); tick < packet.end_tick; ++tick) {
        const auto lead = static_cast<std::int32_t>(static_cast<std::int64_t>(tick - server_tick));
        if (!worst_ || lead < worst_->lead) {
            worst_ = {tick, lead};
        }
        if (tick >= server_tick + max_lead) {
            return;
        }
        const LocalControls& controls = packet.ticks[static_cast<std::size_t>(tick - first)];
        if (lead >= 0) {
            waiting_[static_cast<std::size_t>(tick % max_lead)] = {tick, static_cast<std::uint32_t>(lead), controls};
        } else {
            for (std::size_t player = 0; player < controls.size(); ++player) {
                note_missed(missed_[player], held_[player], controls[player]);
            }
            held_ = controls;
        }
        end_tick_ = tick + 1;
    }
}

InputQueue::Taken InputQueue::take(std::uint64_t tick, bool is_silent) {
    Taken taken;
    const Waiting& waiting = waiting_[static_cast<std::size_t>(tick % max_lead)];
    if (waiting.tick == tick) {
        held_ = waiting.controls;
        taken.lead = waiting.lead;
    }
    const bool lets_go = is_silent && !taken.lead;
    // Ticks before the first input that a client sends are not late.
    taken.is_expected = taken.lead || (end_tick_ != 0 && end_tick_ <= tick);
    for (std::size_t player = 0; player < held_.size(); ++player) {
        // An aim is a point, and stays. `held_` stays too, to tell the presses in late inputs from what was held.
        const sim::Controls released{.aim_x = held_[player].aim_x, .aim_y = held_[player].aim_y};
        applied_[player] = make_up(lets_go ? released : held_[player], applied_[player], missed_[player]);
    }
    taken.controls = applied_;
    return taken;
}

} // namespace tactus::net
