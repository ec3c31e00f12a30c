#pragma once

#include "sim/tick/workspace.h"
#include "sim/world/frame.h"

namespace tactus::sim {

/// Starts an action of the object's sheet from its first frame.
void start_action(const Tick& tick, std::uint32_t slot, std::uint16_t action);

/// Moves on to the frame that action_time has reached.
void next_frame(const Tick& tick, std::uint32_t slot);

/// A place on the ground plane, and a height above it.
struct Spot {
    Vec2 position;
    Fixed z;
};

/// Where a point of its picture is.
Spot spot_of(const TickView& view, const Object& object, Vec2 offset);

/// Lets its attacks hit again those that they have hit already.
void start_swing(const Tick& tick, Object& object);

} // namespace tactus::sim
