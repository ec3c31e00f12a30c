#include "net/prediction/predictor.h"

#include "net/prediction/feed_receiver.h"
#include "sim/step.h"

namespace tactus::net {

void Predictor::remember(std::uint64_t tick, const LocalControls& controls) {
    history_[tick % history_.size()] = {tick, controls};
}

const LocalControls* Predictor::controls_of(std::uint64_t tick) const {
    const Remembered& remembered = history_[tick % history_.size()];
    return remembered.tick == tick ? &remembered.controls : nullptr;
}

bool Predictor::foresaw(const sim::State& after, std::span<const sim::Input> inputs) const {
    const LocalControls* controls = controls_of(after.tick - 1);
    if (after.tick > world_.tick || controls == nullptr || !commands_.empty()) {
        return false;
    }
    for (std::size_t player = 0; player < seats_.size(); ++player) {
        if (after.players[seats_[player]].controls != (*controls)[player]) {
            return false;
        }
    }
    return std::ranges::all_of(inputs, [this](const sim::Input& input) {
        return input.kind == sim::Input::Kind::controls && std::ranges::find(seats_, input.player) != seats_.end();
    });
}

void Predictor::roll_back(const sim::State& confirmed) {
    ledger_.doubt_predictions();
    sim::restore(world_, confirmed);
    first_tick_ = confirmed.tick;
}

void Predictor::correct(const sim::State& confirmed, Smoother* smoother) {
    const std::uint64_t tick = world_.tick;
    if (smoother != nullptr) {
        smoother->before_rollback(world_);
    }
    roll_back(confirmed);
    run_to(tick);
    if (smoother != nullptr) {
        smoother->after_rollback(world_);
    }
}

void Predictor::run_to(std::uint64_t tick) {
    while (world_.tick < tick) {
        inputs_.clear();
        if (const LocalControls* controls = controls_of(world_.tick)) {
            for (std::size_t player = 0; player < seats_.size(); ++player) {
                inputs_.push_back({.player = seats_[player], .controls = (*controls)[player]});
            }
        }
        commands_.predict(world_.tick, first_tick_, seats_, inputs_);
        if (feed_ != nullptr) {
            feed_->prepare_step(world_);
        }
        sim::step(world_, game_, inputs_);
        for (const sim::ViewEvent& event : world_.report.events) {
            ledger_.predict({event, world_.tick - 1});
        }
        if (world_.report.was_heavy) {
            return;
        }
    }
}

} // namespace tactus::net
