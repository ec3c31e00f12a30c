#pragma once

#include "sim/tick/workspace.h"

namespace tactus::sim {

/// Lists who stands on whom, and which bodies are kinematic, for the moves that follow.
void begin_movement(const Tick& tick);

/// Moves kinematic bodies. Those that block carry, push and crush.
void move_solids(const Tick& tick);

/// Moves every other object by its velocity.
void move_bodies(const Tick& tick);

/// Frees the bodies in Workspace::displaced from any solid tile that they were put in, if there is room nearby.
void free_displaced(const Tick& tick);

/// Gives an object the body that its type, frame and facing ask for. Where that does not fit, it keeps the one that it
/// has and is marked cramped.
void fit_body(const Tick& tick, std::uint32_t slot);

/// Forgets what it stood on and leant against.
void leave_ground(State& world, Object& object);

/// Adds a tick of gravity, and keeps the velocity within its limits.
inline void accelerate(const State& world, const BodyDef& def, Object& object) {
    if (def.gravity.raw != 0) {
        object.velocity.y +=
            object.extras == 0 ? def.gravity : def.gravity * Fixed{extra(world, object, Field::gravity_scale)};
    }
    if (def.max_fall.raw > 0) {
        object.velocity.y = std::min(object.velocity.y, def.max_fall);
    }
    object.velocity = clamp_either_way(object.velocity, limits::speed);
}

} // namespace tactus::sim
