#pragma once

#include "sim/world.h"

namespace tactus::sim {

/// Plays a seat with a `bot` script, or without one, with seeded random controls at a human pace. It runs
/// outside step(), keeps its own memory, and is content with a partial world.
class Bot {
public:
    /// `type` is one of the game's bots; by default, the first.
    Bot(const Game& game, std::uint16_t seat, std::uint64_t seed, std::uint16_t type = no_index);

    /// Call once for each tick.
    Controls think(const State& world, const Game& game);

    /// The commands that the last think() sent, for this seat.
    std::span<const Input> commands() const { return commands_; }

    /// The faults and logs of the last think().
    const Report& report() const { return report_; }

private:
    Controls improvise(const State& world, const Game& game);

    std::uint16_t seat_;
    Object mind_;
    std::vector<Cell> cells_;
    bool has_started_ = false;
    Controls held_;
    std::uint32_t ticks_to_hold_ = 0;
    std::vector<Input> commands_;
    Report report_;
    WorkspaceOwner workspace_;
};

/// One of the game's commands, of which there is one at least, with arguments that it accepts. Advances `random`.
Input random_command(const Game& game, std::uint16_t seat, std::uint64_t& random);

} // namespace tactus::sim
