#pragma once

#include "sim/physics/height.h"
#include "sim/physics/tile_grid.h"

// What the two ways of making a dynamic body's own move share.

namespace tactus::sim {

/// What a move ended against.
struct Landing {
    std::uint8_t contacts = 0;
    std::uint16_t ground_kind = 0;
    std::uint32_t ground_slot = no_slot;
    bool is_clear_of_tiles = false; ///< It is known to be in none.
};

/// How far below a walking body the ground may be and still keep it, after it has gone `run` pixels across.
struct GroundReach {
    Fixed stair; ///< Any ground.
    Fixed hill;  ///< A slope.

    GroundReach(const BodyDef& def, Fixed run)
        : stair(Fixed::from_int(run.raw != 0 ? def.step_up : 0)),
          hill{std::min(Fixed::from_int(run.ceil() * def.max_slope).raw, limits::speed.raw)} {}

    /// How far a body that falls by `fall` must look.
    Fixed with(Fixed fall) const { return Fixed{std::max(fall.raw, std::max(stair.raw, hill.raw))} + Fixed{1}; }
};

/// One axis after the other makes an L. A move goes in legs this short, to keep close to its straight line.
inline constexpr Fixed longest_leg = Fixed::from_int(8);

/// The bit of Object::contacts for a body that has gone off a ledge, with a move of `across`.
std::uint8_t off_ledge_contact(const Game& game, Fixed across);

inline void record_landing(const Tick& tick, Object& object, const BodyDef& def, const Landing& landing, Fixed across,
                           int down) {
    const bool is_grounded = (landing.contacts & contact::ground) != 0 && !def.top_down;
    const std::uint8_t before = object.contacts;
    object.contacts = (before & contact::cramped) | landing.contacts;
    object.ground_tile = is_grounded ? landing.ground_kind : std::uint16_t{0};
    if (def.top_down && !landing.is_clear_of_tiles && !is_aloft(tick.world, object)) {
        object.ground_tile = TileGrid(tick, object.level).kind_at(center_of(object), object.facing);
    }
    if (def.height.stance != Stance::none) {
        return; // Its ground is along z.
    }
    if (is_grounded) {
        object.air_time = 0;
    } else if (object.air_time == Object::long_ago || (object.velocity.y * down).raw < 0) {
        object.air_time = Object::long_ago; // Rising spends the grace that walking off a ledge gives.
    } else {
        ++object.air_time;
        object.contacts |= (before & contact::ground) != 0
                               ? off_ledge_contact(tick.game, across)
                               : static_cast<std::uint8_t>(before & (contact::off_left | contact::off_right));
    }
    const bool is_riding = is_grounded && landing.ground_slot != no_slot;
    if (is_riding) {
        set_extra(tick.world, object, Field::ground_object, id_of(tick.world, landing.ground_slot).cell());
    } else if (object.extras != 0 && tick.game.has_blocking_bodies &&
               extra(tick.world, object, Field::ground_object) != 0) {
        set_extra(tick.world, object, Field::ground_object, 0);
    }
}

/// Moves a dynamic body by `move`, against whatever is in its way.
void make_swept_move(const Tick& tick, std::uint32_t slot, Vec2 move);

/// A move that a dynamic body is about to make.
struct PlannedMove {
    std::uint32_t slot = 0;
    Vec2 move;
};

/// Whether it may meet another that is still to move, and so must be made with make_joint_moves().
bool needs_joint_move(const Tick& tick, const PlannedMove& plan);

/// Makes moves together, so that their order decides nothing. They are in slot order.
void make_joint_moves(const Tick& tick, std::span<const PlannedMove> plans);

/// Moves an object that nothing stops by its velocity. Its tile handlers hear of all that it passes.
void make_watched_move(const Tick& tick, std::uint32_t slot);

} // namespace tactus::sim
