#pragma once

#include "sim/tick/workspace.h"

// Which way is down for a body. Its feet, its ground and the side from which one-way floors hold it all follow that.

namespace tactus::sim {

/// Whether a body of this sort can have its ground above it.
bool can_be_upside_down(const Game& game, const BodyDef& def);

/// 1, or -1 if it falls toward the top of its level. `gravity_sign` is that of its last gravity_scale other than 0.
inline int down_of(const Game& game, const BodyDef& def, Cell gravity_sign) {
    return (def.gravity.raw < 0) != (gravity_sign < 0) && can_be_upside_down(game, def) ? -1 : 1;
}

/// As of its last move, or the one that it is making.
inline int down_of(const TickView& view, const Object& object) {
    return down_of(view.game, view.type_of(object).body, extra(view.world, object, Field::gravity_sign));
}

/// What Field::gravity_sign will be in its next move.
Cell next_gravity_sign(const TickView& view, const Object& object);

/// Takes up a change of sign in its gravity_scale, which takes it off the ground.
void turn_over(const Tick& tick, Object& object);

/// Call before an object's move.
inline void follow_gravity(const Tick& tick, Object& object) {
    if ((extra(tick.world, object, Field::gravity_scale) < 0) != (extra(tick.world, object, Field::gravity_sign) < 0)) {
        turn_over(tick, object);
    }
}

/// What a tick adds to its vy.
inline Fixed gravity_of(const State& world, const BodyDef& def, const Object& object) {
    return object.extras == 0 ? def.gravity : def.gravity * Fixed{extra(world, object, Field::gravity_scale)};
}

/// Adds a tick of gravity, and keeps the velocity within its limits.
inline void accelerate(const State& world, const BodyDef& def, Object& object, int down) {
    Vec2 velocity = object.velocity;
    if (def.gravity.raw != 0) {
        velocity.y += gravity_of(world, def, object);
    }
    if (def.max_fall.raw > 0) {
        const std::int64_t most = def.max_fall.raw;
        velocity.y = {down > 0 ? std::min(velocity.y.raw, most) : std::max(velocity.y.raw, -most)};
    }
    object.velocity = clamp_either_way(velocity, limits::speed);
}

// These two are *depths*: a y times `down`, so that the greater is nearer to the ground either way up.

constexpr Fixed feet_of(const Box& box, int down) {
    return down > 0 ? box.max.y : -box.min.y;
}

constexpr Fixed top_of(const Box& box, int down) {
    return down > 0 ? box.min.y : -box.max.y;
}

/// One axis of a flight, in a tick that has added `gravity` to `speed`. Positive is the same way for all three.
struct Flight {
    Fixed speed;
    Fixed gravity;

    /// Its speed after it meets a surface, `moved` into this tick, that gives back the share `bounce` of its true
    /// speed.
    Fixed rebound(const Game& game, Fixed moved, Fixed bounce) const;

    /// Whether to leave the ground at this speed would be more than a jitter.
    bool is_worth_a_bounce(const Game& game, Fixed rebound_speed, Fixed bounce) const;

    /// How far it could rise on the speed that it ends the tick with.
    Fixed height_in_speed() const;

    /// Its speed after it has paid for being lifted by `rise`.
    Fixed after_lift(Fixed rise) const;
};

/// A body's flight along y, in depths, so that falling is positive.
Flight flight_of(const TickView& view, const Object& object, int down);

} // namespace tactus::sim
