#pragma once

#include "sim/world.h"

namespace tactus::sim {

/// The whole state in its versioned, portable form, which docs/state.md specifies.
std::vector<std::uint8_t> to_canonical(const State& world, const Game& game);

/// Checks everything that it reads: what it returns is safe to step with `game`.
Result<World> from_canonical(std::span<const std::uint8_t> bytes, const Game& game);

/// The wrapping sum of the keyed XXH3 of each part of the state. It is the same on every machine.
std::uint64_t hash(const State& world, const Game& game);

} // namespace tactus::sim
