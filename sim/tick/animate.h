#pragma once

#include "sim/tick/workspace.h"

namespace tactus::sim {

/// Starts an action of the object's sheet from its first frame.
void start_action(const Tick& tick, std::uint32_t slot, std::uint16_t action);

/// Moves on to the frame that action_time has reached.
void next_frame(const Tick& tick, std::uint32_t slot);

/// Sets Object::frame and Object::frame_end from its action and action_time.
void find_frame(const Game& game, Object& object);

/// Whether its action has played through at least once.
bool has_finished_action(const Game& game, const Object& object);

/// A named point of its frame, from its origin and facing right; (0, 0) if this frame has none.
Vec2 frame_point(const Game& game, const Object& object, Cell name);

/// A place on the ground plane, and a height above it.
struct Spot {
    Vec2 position;
    Fixed z;
};

/// Where a point of its picture is.
Spot spot_of(const View& view, const Object& object, Vec2 offset);

/// Lets its attacks hit again those that they have hit already.
void start_swing(const Tick& tick, Object& object);

} // namespace tactus::sim
