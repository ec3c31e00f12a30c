#include "net/protocol/commands.h"

#include "sim/game/interface.h"

#include <utility>

namespace tactus::net {

bool CommandOutbox::add(TimedCommand command) {
    if (waiting_.size() >= max_waiting_commands) {
        return false;
    }
    command.tick = never;
    waiting_.push_back({std::move(command)});
    return true;
}

void CommandOutbox::schedule(std::uint64_t tick) {
    for (Waiting& waiting : waiting_) {
        waiting.command.tick = std::min(waiting.command.tick, tick);
    }
}

void CommandOutbox::fill(InputPacket& packet) const {
    constexpr std::size_t most_bits = 8 * max_packet_bytes * 3 / 5; // The rest is for the controls.
    static_assert(sim::Command::max_cells * 78 + 32 <= most_bits, "the longest command must fit");
    BitWriter arguments;
    packet.first_command = first_number_;
    for (const auto& [command, run_by] : waiting_) {
        if (run_by != never) {
            ++packet.first_command;
        } else if (command.tick != never && packet.commands.size() < InputPacket::max_commands) {
            write_cells(arguments, command.cells);
            if (arguments.size() <= most_bits) {
                packet.commands.push_back(command);
            }
        }
    }
}

void CommandOutbox::acknowledge(std::uint32_t taken, std::uint64_t tick) {
    for (std::size_t index = 0; index < waiting_.size() && first_number_ + index < taken; ++index) {
        waiting_[index].run_by = std::min(waiting_[index].run_by, tick);
    }
}

void CommandOutbox::forget_confirmed(std::uint64_t confirmed_tick) {
    for (; !waiting_.empty() && waiting_.front().run_by <= confirmed_tick; ++first_number_) {
        waiting_.pop_front();
    }
}

void CommandOutbox::predict(std::uint64_t tick, std::uint64_t first_tick, std::span<const std::uint16_t> seats,
                            std::vector<sim::Input>& inputs) const {
    for (const Waiting& waiting : waiting_) {
        const TimedCommand& command = waiting.command;
        if (std::max(command.tick, first_tick) == tick && command.player < seats.size()) {
            inputs.push_back(command.input_for(seats[command.player]));
        }
    }
}

void CommandQueue::add(const InputPacket& packet, std::uint64_t server_tick, std::uint32_t tick_rate) {
    known_ = std::max(known_, packet.first_command);
    if (known_ > taken_) { // The client began its count with another room.
        waiting_.clear();
        taken_ = known_;
    }
    std::uint64_t number = packet.first_command;
    for (const TimedCommand& command : packet.commands) {
        if (number++ == taken_ + waiting_.size() && waiting_.size() < max_waiting_commands) {
            waiting_.push_back(command);
            waiting_.back().tick = std::min(command.tick, server_tick + tick_rate);
        }
    }
}

std::optional<TimedCommand> CommandQueue::take(std::uint64_t tick, std::uint32_t tick_rate) {
    const std::uint64_t cost = std::max(paid_until_, tick * commands_per_second) + tick_rate;
    if (waiting_.empty() || waiting_.front().tick > tick || cost > (tick + tick_rate) * commands_per_second) {
        return std::nullopt;
    }
    // A tick's inputs go to every client of the inputs feed, so a burst of long commands takes several.
    constexpr std::size_t most_cells_in_tick = 140;
    cells_in_tick_ = (std::exchange(last_tick_, tick) == tick ? cells_in_tick_ : 0) + waiting_.front().cells.size();
    if (cells_in_tick_ > most_cells_in_tick) {
        return std::nullopt;
    }
    paid_until_ = cost;
    ++taken_;
    TimedCommand command = std::move(waiting_.front());
    waiting_.pop_front();
    return command;
}

} // namespace tactus::net
