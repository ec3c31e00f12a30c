#include "net/inputs/confirmed_play.h"

#include "sim/step.h"

namespace tactus::net {

void ConfirmedPlay::restart(const sim::State& confirmed) {
    sim::restore(world_, confirmed);
    ticks_.clear();
    has_caught_up_ = false;
}

void ConfirmedPlay::step() {
    sim::step(world_, game_, ticks_.front());
    ticks_.pop_front();
    for (const sim::ViewEvent& event : world_.report.events) {
        ledger_.confirm({event, world_.tick - 1});
    }
}

void ConfirmedPlay::advance() {
    constexpr std::uint32_t patience_seconds = 5;
    constexpr std::size_t first_reserve_ticks = 4;
    if (!ticks_.empty()) {
        step();
        // What ran while the snapshot was on its way comes all at once, and says nothing of the link's jitter.
        while (!has_caught_up_ && ticks_.size() > first_reserve_ticks) {
            step();
        }
        has_caught_up_ = true;
    }
    ticks_with_spare_ = ticks_.size() > 1 ? ticks_with_spare_ + 1 : 0;

    // What a blackout has left goes at double speed, and a reserve that has long gone unused a tick a second.
    if (ticks_.size() > game_.tick_rate / 4 + 1) {
        step();
    } else if (ticks_with_spare_ > patience_seconds * game_.tick_rate) {
        ticks_with_spare_ -= game_.tick_rate;
        step();
    }
    while (ticks_.size() > std::size_t{patience_seconds} * game_.tick_rate) {
        step();
    }
}

} // namespace tactus::net
