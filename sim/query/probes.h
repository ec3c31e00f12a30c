#pragma once

#include "sim/math/segment.h"
#include "sim/tick/workspace.h"

namespace tactus::sim {

/// From `from` toward `to`, cut short at Segment::longest.
Segment ray_between(Vec2 from, Vec2 to);

/// When a ray first enters a tile that is solid to `asker`, if it does.
std::optional<std::int64_t> cast_at_tiles(const TickView& view, const Object& asker, const Segment& ray);

inline constexpr std::uint32_t most_squares_searched = 16384;

/// A* over the squares where `asker`'s body fits, in eight directions, within 127 squares each way. Alike
/// bodies in one square share a search for one goal.
Route find_route(const TickView& view, const Object& asker, Vec2 goal, std::uint32_t most_squares);

} // namespace tactus::sim
