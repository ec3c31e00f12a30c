#pragma once

#include "cli/dap/debuggee.h"

#include <map>

namespace tactus::cli::dap {

/// Any tick of a match again, from the nearest snapshot before it. Snapshots thin out to stay within a fixed memory.
class Timeline {
public:
    explicit Timeline(Debuggee& debuggee);

    std::uint64_t first_tick() const { return debuggee_.first.tick; }

    /// Puts `world`, which is of this match, at a tick, or as near as the match has come.
    void seek(sim::World& world, std::uint64_t tick);
    /// Call it after each step.
    void pass(const sim::World& world);
    /// Makes this one quick to come back to, in place of the last.
    void hold(const sim::World& world) { held_ = world; }

private:
    Debuggee& debuggee_;
    std::map<std::uint64_t, sim::Snapshot> snapshots_; ///< By tick.
    sim::Snapshot held_;
    std::uint64_t interval_ = 32; ///< Ticks.
    std::size_t bytes_ = 0;
    std::vector<sim::Input> inputs_;
};

} // namespace tactus::cli::dap
