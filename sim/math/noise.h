#pragma once

#include "sim/fixed.h"

#include <span>

namespace tactus::sim {

/// A number that is not negative, and changes throughout if any of `numbers` does.
std::int64_t scramble(std::span<const std::int64_t> numbers);

inline constexpr std::int64_t most_octaves = 16;

/// Value noise from 0 to 1, whose features are about 1 apart. Each further octave is twice as fine and half as strong.
Fixed value_noise(Vec2 at, std::int64_t seed, std::int64_t octaves);

} // namespace tactus::sim
