#include "sim/physics/gravity.h"

#include "sim/game/rules.h"
#include "sim/math/trig.h"
#include "sim/physics/movement.h"

namespace tactus::sim {

bool can_be_upside_down(const Game& game, const BodyDef& def) {
    return !def.top_down && !rules_1::ground_is_always_below(game);
}

Cell next_gravity_sign(const TickView& view, const Object& object) {
    const Fixed scale = {extra(view.world, object, Field::gravity_scale)};
    if (scale.raw == 0 || rules_1::ground_is_always_below(view.game)) {
        return extra(view.world, object, Field::gravity_sign);
    }
    return sign(scale);
}

void turn_over(const Tick& tick, Object& object) {
    const Cell next = next_gravity_sign(tick, object);
    if (next != extra(tick.world, object, Field::gravity_sign)) {
        set_extra(tick.world, object, Field::gravity_sign, next);
        if (!tick.type_of(object).body.top_down) {
            leave_ground(tick.world, object);
        }
    }
}

Flight flight_of(const TickView& view, const Object& object, int down) {
    const BodyDef& def = view.type_of(object).body;
    const Fixed gravity = rules_1::bounces_lose_height(view.game) ? def.gravity : gravity_of(view.world, def, object);
    return {object.velocity.y * down, gravity * down};
}

// A tick's speed is the mean over that tick, so the true speed is half a tick of gravity less at its start, and as much
// more at its end. It is the true speed whose square follows the height.

Fixed Flight::rebound(const Game& game, Fixed moved, Fixed bounce) const {
    if (gravity.raw == 0 || bounce.raw == 0 || rules_1::bounces_lose_height(game)) {
        return -speed * bounce;
    }
    const Fixed pull = clamp_either_way(gravity, limits::speed);
    const Fixed at_start = speed - pull / 2;
    const Fixed flown = moved * sign(speed) > abs(speed) ? speed : moved; // Keeping to a hill is no fall.
    const Fixed at_impact = sqrt(at_start * at_start + pull * flown * 2);
    return at_impact * bounce * -sign(speed) - pull / 2;
}

bool Flight::is_worth_a_bounce(const Game& game, Fixed rebound_speed, Fixed bounce) const {
    const bool never_fades = bounce >= Fixed::from_int(1) && !rules_1::bounces_lose_height(game);
    return rebound_speed.raw < 0 && -rebound_speed > gravity * (never_fades ? 2 : 4);
}

Fixed Flight::height_in_speed() const {
    const Fixed pull = clamp_either_way(gravity, limits::speed);
    const Fixed at_end = speed + pull / 2;
    return at_end * at_end / (abs(pull) * 2);
}

Fixed Flight::after_lift(Fixed rise) const {
    const Fixed pull = clamp_either_way(gravity, limits::speed);
    const Fixed at_end = speed + pull / 2;
    return sqrt(at_end * at_end - abs(pull) * rise * 2) * sign(at_end) - pull / 2;
}

} // namespace tactus::sim
