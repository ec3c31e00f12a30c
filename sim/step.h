#pragma once

#include "sim/world.h"

namespace tactus::sim {

/// The world at tick 0: the match has started and the level's objects are in place. `game` is prepared, and `level` is
/// one of its levels. World::report tells what their scripts had to say.
World start_world(const Game& game, std::uint16_t level, std::uint64_t seed);

/// The only way that time passes. It replaces World::report, and once its buffers have grown, allocates nothing.
void step(World& world, const Game& game, std::span<const Input> inputs);

} // namespace tactus::sim
