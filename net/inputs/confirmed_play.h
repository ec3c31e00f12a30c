#pragma once

#include "net/prediction/event_ledger.h"

#include <deque>

namespace tactus::net {

/// What a spectator of the inputs feed sees: the confirmed ticks at an even pace, with enough of them in hand to cover
/// the gaps between packets. Nothing is guessed, so nothing is taken back.
class ConfirmedPlay {
public:
    ConfirmedPlay(const sim::Game& game, EventLedger& ledger) : game_(game), ledger_(ledger) {}

    const sim::State& world() const { return world_; }

    void restart(const sim::State& confirmed);

    /// The inputs of the next confirmed tick.
    void add(std::vector<sim::Input> inputs) { ticks_.push_back(std::move(inputs)); }

    /// Call once for each tick of the clock. It waits if it has nothing to play, and so comes to keep more in hand.
    void advance();

private:
    void step();

    const sim::Game& game_;
    EventLedger& ledger_;
    sim::World world_;
    std::deque<std::vector<sim::Input>> ticks_;
    std::uint32_t ticks_with_spare_ = 0; ///< In a row.
    bool has_caught_up_ = false;
};

} // namespace tactus::net
