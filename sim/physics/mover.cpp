#include "sim/physics/mover.h"

#include "sim/game/rules.h"
#include "sim/physics/pushes.h"

#include <tuple>

namespace tactus::sim {

void Mover::follow_cause(Mover& cause) {
    cause_ = &cause;
    root_ = cause.root_;
    depth_ = cause.depth_ + 1;
    if (!rules_1::carries_one_at_a_time(tick_.game)) {
        collider_.ignore_as(cause.collider_);
    }
}

bool Mover::is_shot() const {
    const std::vector<AttackDef>& attacks = tick_.type_of(object_).attacks;
    return force_ == Force::own && def_.step_up == 0 && !rules_1::ignores_path_order(tick_.game) &&
           tick_.work.effort.spend(attacks.size()) &&
           std::ranges::find(attacks, AttackDef::body_box, &AttackDef::box) != attacks.end();
}

bool Mover::may_move_another() {
    // A longer row of crates, or a taller stack, acts as a wall.
    const bool is_short = rules_1::carries_one_at_a_time(tick_.game);
    const int deepest = is_short ? 16 : tallest_stack;
    const int most = is_short ? 512 : 8192;
    return depth_ < deepest && ++root_->others_moved_ <= most;
}

bool Mover::may_lift(const Obstacle& obstacle, int direction) const {
    if (obstacle.slot == no_slot || force_ == Force::carried || rules_1::carries_one_at_a_time(tick_.game)) {
        return false;
    }
    const Object& body = tick_.world.objects[obstacle.slot];
    if (!is_movable(tick_, body) || tick_.type_of(body).body.top_down || direction != -down_of(tick_, body)) {
        return false;
    }
    // By its own strength it lifts only what rests on it. That may be across two bodies, and count the other as ground.
    const bool rests_on_it = obstacle.gap.raw == 0 && (body.contacts & contact::ground) != 0 &&
                             ((object_.contacts & contact::ground) != 0 ||
                              extra_id(tick_.world, body, Field::ground_object) == id_of(tick_.world, slot_));
    return force_ != Force::own || rests_on_it;
}

bool Mover::may_push(Axis axis, const Obstacle& obstacle, int direction) const {
    const Object& body = tick_.world.objects[obstacle.slot];
    const BodyDef& def = tick_.type_of(body).body;
    const bool is_walking = force_ == Force::own && def.pushable && (axis == Axis::x || def_.top_down);
    return def.motion == Motion::dynamic && is_active(body) &&
           (is_walking || force_ == Force::shoved || (axis == Axis::y && may_lift(obstacle, direction)));
}

/// Tries to clear a body out of the way. True if that changed anything.
template <Axis axis>
bool Mover::push(const Obstacle& obstacle, Fixed distance) {
    if (obstacle.slot == no_slot || !may_push(axis, obstacle, sign(distance)) || !may_move_another()) {
        return false;
    }
    const Object& body = tick_.world.objects[obstacle.slot];
    const Vec2 start = body.position;
    bool was_stopped = false;
    {
        const bool is_lifted = axis == Axis::y && may_lift(obstacle, sign(distance));
        Mover pushed(tick_, obstacle.slot, is_lifted && force_ == Force::own ? Force::riding : force_, this);
        if (rules_1::carries_one_at_a_time(tick_.game)) {
            was_stopped = static_cast<bool>(pushed.slide<axis>(distance));
            pushed.carry_riders_in_turn(body.position - start);
        } else if (is_lifted && blocking_of(tick_, body) != Blocking::one_way) {
            was_stopped = static_cast<bool>(pushed.slide<axis>(distance)); // Its load is in its way, and so is lifted.
        } else {
            was_stopped = static_cast<bool>(pushed.haul<axis>(distance));
        }
    }
    if (was_stopped && force_ == Force::shoved && blocking_of(tick_, body) != Blocking::solid) {
        tick_.post({obstacle.slot, Event::crush, object_.type, {id_of(tick_.world, slot_).cell()}});
        collider_.ignore(obstacle.slot);
        return true;
    }
    return body.position != start;
}

/// Whether a corner `height` above its feet, in `direction`, may be that of the ledge that it has just gone off.
bool Mover::is_turning_back_to_ledge(int direction, Fixed height) const {
    if ((object_.contacts & (direction < 0 ? contact::off_right : contact::off_left)) == 0) {
        return false;
    }
    const Fixed least_fallen = abs(object_.velocity.y) * object_.air_time / 2;
    const Fixed to_slope = (Fixed::from_int(def_.max_slope) + Fixed{1}) * collider_.down();
    return least_fallen <= height && !collider_.sweep<Axis::y>(object_.body_box(), to_slope);
}

/// Pixels that it may move to `side` (-1 or 1) to get round an obstacle.
template <Axis axis>
Fixed Mover::sidestep_allowance(const Obstacle& obstacle, int direction, int side) const {
    const int up = -collider_.down();
    const bool goes_against_itself = sign(along(other(axis), object_.velocity)) == -side;
    const std::int32_t slope = obstacle.is_shaped ? def_.max_slope : 0;
    if (def_.top_down) {
        return Fixed::from_int(goes_against_itself ? 0 : std::max(slope, def_.corner_correction));
    }
    if (axis == Axis::y) {
        return Fixed::from_int(direction == up && !goes_against_itself ? def_.corner_correction : 0);
    }
    if ((object_.contacts & contact::ground) != 0 && sign(object_.velocity.y) != up && !flies_level()) {
        return Fixed::from_int(side == up ? std::max(def_.max_slope, def_.step_up) : 0);
    }
    if (def_.gravity.raw == 0) {
        return Fixed::from_int(def_.corner_correction); // A bullet does not climb hills.
    }
    if (side != up) {
        return Fixed::from_int(slope);
    }
    const Fixed rise = Fixed::from_int(std::max(def_.max_slope, def_.corner_correction));
    return is_turning_back_to_ledge(direction, rise) ? Fixed{} : std::clamp(rise_left_, {}, rise);
}

/// The least move to one side that lets it go on by some of `step`: out by the allowance, ahead, and back.
template <Axis axis>
std::optional<Mover::Sidestep> Mover::find_sidestep(const Obstacle& obstacle, Fixed step) {
    constexpr Axis across = other(axis);
    const int preferred = axis == Axis::x ? -collider_.down() : object_.facing;
    std::optional<Sidestep> best;
    for (const int side : {preferred, -preferred}) {
        const Fixed allowance = sidestep_allowance<axis>(obstacle, sign(step), side);
        if (allowance.raw == 0) {
            continue;
        }
        Box box = object_.body_box();
        const std::size_t ignored = tick_.work.ignored.size();
        Obstacle limit = collider_.sweep<across>(box, allowance * side);
        while (axis == Axis::x && limit && may_lift(limit, side)) {
            collider_.ignore(limit.slot);
            limit = collider_.sweep<across>(box, allowance * side);
        }
        const Fixed out = limit.gap;
        box = box.moved(on_axis(across, out * side));
        const Fixed ahead = out.raw == 0 ? Fixed{} : collider_.sweep<axis>(box, step).gap * sign(step);
        if (ahead.raw != 0) {
            const Fixed aside = out - collider_.sweep<across>(box.moved(on_axis(axis, ahead)), out * -side).gap;
            if (!best || aside < abs(best->aside)) {
                best = {aside * side, ahead, tick_.work.ignored.size() > ignored};
            }
        }
        tick_.work.ignored.resize(ignored);
    }
    return best;
}

/// Lifts what is on it, so that it can move by `rise` itself. False if something will not go.
bool Mover::make_headroom(Fixed rise) {
    while (const Obstacle above = collider_.sweep<Axis::y>(object_.body_box(), rise)) {
        if (!push<Axis::y>(above, rise - above.gap * sign(rise))) {
            return false;
        }
    }
    return true;
}

template <Axis axis>
Obstacle Mover::slide(Fixed distance) {
    const int direction = sign(distance);
    for (std::int64_t turns_left = 2 * abs(distance).ceil() + 8; distance.raw != 0; --turns_left) {
        const Obstacle obstacle = collider_.sweep<axis>(object_.body_box(), distance);
        TACTUS_DEBUG_ASSERT(obstacle.gap.raw >= 0 && obstacle.gap <= abs(distance));
        advance(on_axis(axis, obstacle.gap * direction));
        distance -= obstacle.gap * direction;
        if (!obstacle || turns_left == 0) {
            return obstacle;
        }
        if (push<axis>(obstacle, distance)) {
            turns_left += rules_1::carries_one_at_a_time(tick_.game) ? 0 : 1; // Pushes have a limit of their own.
            continue;
        }
        const auto sidestep = find_sidestep<axis>(obstacle, clamp_either_way(distance, Fixed::from_int(1)));
        if (!sidestep || (sidestep->lifts && !make_headroom(sidestep->aside))) {
            met(obstacle);
            return obstacle;
        }
        if (def_.top_down && obstacle.is_shaped && !rules_1::ignores_path_order(tick_.game)) {
            met(obstacle); // It slides along a slanted wall.
        }
        note_detour();
        advance(on_axis(other(axis), sidestep->aside) + on_axis(axis, sidestep->ahead));
        note_detour();
        distance -= sidestep->ahead;
        rise_left_ += axis == Axis::x ? sidestep->aside * collider_.down() : Fixed{};
    }
    return {};
}

template Obstacle Mover::slide<Axis::x>(Fixed distance);
template Obstacle Mover::slide<Axis::y>(Fixed distance);

/// A one-way body is not stopped by those that it rises under, so it picks them up afterwards.
void Mover::pick_up_passed(Fixed rise) {
    if (rise.raw == 0 || blocking_of(tick_, object_) != Blocking::one_way ||
        rules_1::carries_one_at_a_time(tick_.game)) {
        return;
    }
    std::vector<Push> pushes;
    list_pushes(tick_, slot_, Axis::y, Shape(def_, object_, {{}, -rise}), rise, pushes);
    if (!pushes.empty() && may_move_another()) {
        make_pushes(tick_, Axis::y, pushes, this);
    }
}

void Mover::met(const Obstacle& obstacle) {
    if (touches_ == nullptr || obstacle.slot != no_slot) {
        return;
    }
    note_tile(obstacle.kind, obstacle.square_x, obstacle.square_y);
    if (rules_1::keeps_one_kind_in_a_cell(tick_.game)) {
        return;
    }
    const Box reach = object_.body_box().grown(Fixed{1});
    collider_.tiles().for_each_part(obstacle.square_x, obstacle.square_y, [&](const Tile& tile, const Box& square) {
        bool is_against = false;
        if (tile.kind != obstacle.kind && is_felt_from_outside(tick_.game.tile_kinds[tile.kind])) {
            TileGrid::for_each_block(tile, square, reach,
                                     [&](const Box& block) { is_against |= overlap(block, reach); });
        }
        if (is_against) {
            note_tile(tile.kind, obstacle.square_x, obstacle.square_y);
        }
    });
}

void Mover::watch_path(Vec2 offset) {
    // A sidestep's corner cuts through what it went round, so only its end counts.
    const Box end = object_.body_box().moved(offset);
    const Box path = offset.x.raw != 0 && offset.y.raw != 0 ? end : hull(object_.body_box(), end);
    if (!tick_.work.effort.spend(2 * collider_.tiles().effort_in(path))) {
        return;
    }
    collider_.tiles().for_each_overlap(
        path, [this](std::uint16_t kind, std::int32_t x, std::int32_t y) { note_tile(kind, x, y); });
}

/// Keeps, for each kind, the square nearest to the body.
void Mover::note_tile(std::uint16_t kind, std::int32_t x, std::int32_t y) {
    std::vector<TileTouch>& touches = *touches_;
    const Vec2 at = collider_.tiles().square_center(x, y);
    const auto rank = [this](Vec2 square) {
        const Vec2 away = square - center_of(object_);
        return std::tuple(abs(away.x) + abs(away.y), away.y * collider_.down(), away.x * -object_.facing);
    };
    const auto place = std::ranges::lower_bound(touches, kind, {}, &TileTouch::kind);
    if (place == touches.end() || place->kind != kind) {
        touches.insert(place, {kind, at});
    } else if (rank(at) < rank(place->at)) {
        place->at = at;
    }
}

} // namespace tactus::sim
