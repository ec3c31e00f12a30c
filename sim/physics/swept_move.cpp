#include "sim/physics/swept_move.h"

#include "sim/game/rules.h"
#include "sim/math/segment.h"

namespace tactus::sim {
namespace {

void post_tile_touches(const Tick& tick, std::uint32_t slot, std::span<const TileTouch> touches) {
    for (const TileTouch& touch : touches) {
        if (feels_tile(tick.world, tick.world.objects[slot], tick.game.tile_kinds[touch.kind])) {
            tick.post({slot, Event::tile, touch.kind, {touch.kind, touch.at.x.raw, touch.at.y.raw}});
        }
    }
}

} // namespace

std::uint8_t off_ledge_contact(const Game& game, Fixed across) {
    if (across.raw == 0 || rules_1::steps_back_onto_ledges(game)) {
        return 0;
    }
    return across.raw < 0 ? contact::off_left : contact::off_right;
}

MoveProgress::MoveProgress(const Tick& tick, const PlannedMove& planned)
    : plan(planned), left(planned.move), legs_left(1 + std::min(abs(left.x), abs(left.y)).raw / longest_leg.raw),
      was_grounded((tick.world.objects[planned.slot].contacts & contact::ground) != 0) {}

bool MoveProgress::next_leg() {
    if (legs_left == 0) {
        return false;
    }
    leg = legs_left == 1 ? left : Vec2{left.x / legs_left, left.y / legs_left};
    left = left - leg;
    --legs_left;
    return true;
}

SweptMove::SweptMove(const Tick& tick, MoveProgress& progress, std::vector<TileTouch>& touches)
    : tick_(tick), progress_(progress), touches_(touches), slot_(progress.plan.slot),
      object_(tick.world.objects[slot_]), def_(tick.type_of(object_).body), mover_(tick, slot_, Mover::Force::own),
      down_(mover_.collider().down()) {
    if (tick.type_of(object_).handles(Event::tile)) {
        mover_.watch_tiles(touches);
        if (touches.empty()) {
            mover_.advance({}); // What it starts in.
        }
    }
}

/// Whether this leg's step along y looks for the ground.
bool SweptMove::is_falling() const {
    return sign(progress_.leg.y) != -down_ && !def_.top_down;
}

Flight SweptMove::flight() const {
    return flight_of(tick_, object_, down_);
}

/// A body that bounces would keep any height that it was given, and so climb for ever.
bool SweptMove::pays_for_lifts() const {
    return def_.bounce.raw > 0 && !progress_.was_grounded && !def_.top_down && flight().gravity.raw > 0 &&
           !rules_1::bounces_lose_height(tick_.game);
}

Fixed SweptMove::bounce_off(const Obstacle& obstacle) const {
    return std::max(def_.bounce, tick_.game.tile_kinds[obstacle.kind].bounce);
}

template <Axis axis>
Obstacle SweptMove::go(Fixed distance) {
    if (axis == Axis::x && distance.raw == 0) {
        return {};
    }
    if (axis == Axis::x && pays_for_lifts()) {
        mover_.limit_rise(flight().height_in_speed() - progress_.lifted);
    }
    const Vec2 start = object_.position;
    const Obstacle obstacle = mover_.with_load(
        [&] { return axis == Axis::y && is_falling() ? fall(distance) : mover_.slide<axis>(distance); });
    progress_.travel += object_.position - start;
    if (axis == Axis::x) {
        progress_.lifted += (start.y - object_.position.y) * down_;
        follow_dropped_floor(tick_, object_, abs(distance));
    }
    return obstacle;
}

/// Whether it has flown level, fast and with no weight, and so may have passed over a floor at no distance.
bool SweptMove::may_skim() const {
    return progress_.plan.move.y.raw == 0 && progress_.travel.y.raw == 0 && !progress_.was_grounded &&
           !progress_.has_landed && abs(progress_.travel.x) > tick_.work.slow_move && flight().gravity.raw == 0 &&
           !rules_1::ignores_path_order(tick_.game);
}

/// Lands it where it first came over such a floor, as it would have at a low speed. False if there was none.
bool SweptMove::skim() {
    const Fixed run = progress_.travel.x;
    const Box start = object_.body_box().moved({-run, {}});
    const auto floor_within = [&](Fixed way) {
        return mover_.collider().sweep<Axis::y>(hull(start, start.moved({way * sign(run), {}})), Fixed{1} * down_);
    };
    if (!floor_within(abs(run))) {
        return false;
    }
    if (floor_within({})) {
        return true; // It was put there, and lands only if it stays.
    }
    Fixed clear;
    Fixed over = abs(run);
    while ((over - clear).raw > 1) {
        const Fixed middle = (clear + over) / 2;
        (floor_within(middle) ? over : clear) = middle;
    }
    mover_.met(floor_within(over));
    tick_.post({slot_, Event::land, Handler::any, {0}});
    progress_.has_landed = true;
    const std::int64_t length = abs(progress_.plan.move.x).raw;
    tick_.work.stops.push_back({slot_, Segment::whole, (clear.raw * Segment::whole + length - 1) / length});
    return true;
}

/// Whether ground that is `gap` below is reached by a hill, and not by a drop that a fast step has passed over.
bool SweptMove::has_run_down_to(Fixed gap) const {
    constexpr Fixed stride = Fixed::from_int(4);
    const GroundReach reach(def_, stride);
    const Fixed most = std::max(reach.stair, reach.hill);
    const Fixed run = abs(progress_.leg.x);
    if (run <= stride || rules_1::steps_back_onto_ledges(tick_.game)) {
        return true;
    }
    for (Fixed back = stride; gap > most; back += stride) {
        const Box box = object_.body_box().moved({back * -sign(progress_.leg.x), {}});
        const Fixed before = mover_.collider().sweep<Axis::y>(box, (gap + most) * down_).gap;
        if (back >= run + stride || gap - before > most || before >= gap + most) {
            return false;
        }
        gap = before;
    }
    return true;
}

/// Also finds the ground just below, so that a body keeps to it down a slope or a stair.
Obstacle SweptMove::fall(Fixed distance) {
    if (may_skim() && !skim()) {
        return {};
    }
    const bool is_walking = (progress_.was_grounded || (progress_.landing.contacts & contact::ground) != 0) &&
                            sign(object_.velocity.y) != -down_ && !is_dropping(tick_.world, object_) &&
                            !mover_.flies_level();
    const GroundReach reach(def_, is_walking ? abs(progress_.leg.x) : Fixed{});
    const Obstacle ground = mover_.collider().sweep<Axis::y>(object_.body_box(), reach.with(abs(distance)) * down_);
    const bool is_hill = ground.is_shaped || (object_.contacts & contact::slope) != 0;
    if (!ground || (ground.gap > std::max(abs(distance), reach.stair) && !(is_hill && has_run_down_to(ground.gap)))) {
        mover_.advance({{}, distance});
        return {};
    }
    mover_.advance({{}, ground.gap * down_});
    mover_.met(ground);
    return ground;
}

template <Axis axis>
void SweptMove::end_step(const Obstacle& obstacle) {
    Landing& landing = progress_.landing;
    if (!obstacle) {
        if (axis == Axis::y && is_falling()) {
            landing.contacts &= static_cast<std::uint8_t>(~(contact::ground | contact::slope));
        }
        return;
    }
    const int direction = sign(along(axis, progress_.leg));
    if (axis == Axis::x) {
        progress_.left.x = {};
        landing.contacts |= direction < 0 ? contact::left : contact::right;
        if (sign(object_.velocity.x) == direction) {
            object_.velocity.x = -object_.velocity.x * bounce_off(obstacle);
        }
        tick_.post({slot_, Event::wall, Handler::any, {direction}});
        return;
    }
    progress_.left.y = {};
    if (direction != -down_) {
        return land(obstacle);
    }
    landing.contacts |= contact::ceiling;
    if (sign(object_.velocity.y) == direction) {
        object_.velocity.y = flight().rebound(tick_.game, progress_.travel.y * down_, bounce_off(obstacle)) * down_;
        progress_.lifted = {};
    }
    tick_.post({slot_, Event::ceiling});
}

void SweptMove::land(const Obstacle& ground) {
    const Flight fall = flight();
    // One that has a height lands along z instead.
    if (!progress_.was_grounded && !progress_.has_landed && def_.height.stance == Stance::none) {
        tick_.post({slot_, Event::land, Handler::any, {fall.speed.raw}});
    }
    progress_.has_landed = true;
    Fixed speed = fall.speed;
    if (speed.raw > 0) {
        speed = fall.rebound(tick_.game, progress_.travel.y * down_, bounce_off(ground));
        progress_.lifted = {};
    }
    if (fall.is_worth_a_bounce(tick_.game, speed, bounce_off(ground))) {
        object_.velocity.y = speed * down_;
        return;
    }
    object_.velocity.y = {};
    Landing& landing = progress_.landing;
    landing.contacts |= ground.is_shaped ? contact::ground | contact::slope : contact::ground;
    landing.ground_kind = ground.kind;
    landing.ground_slot = ground.slot;
}

void SweptMove::finish() {
    if (progress_.lifted.raw > 0 && (progress_.landing.contacts & contact::ground) == 0 && pays_for_lifts()) {
        object_.velocity.y = flight().after_lift(progress_.lifted) * down_;
    }
    record_landing(tick_, object_, def_, progress_.landing, progress_.plan.move.x, down_);
    end_finished_drop(tick_, object_);
    post_tile_touches(tick_, slot_, touches_);
}

template Obstacle SweptMove::go<Axis::x>(Fixed distance);
template Obstacle SweptMove::go<Axis::y>(Fixed distance);
template void SweptMove::end_step<Axis::x>(const Obstacle& obstacle);
template void SweptMove::end_step<Axis::y>(const Obstacle& obstacle);

[[gnu::flatten]] void make_swept_move(const Tick& tick, std::uint32_t slot, Vec2 move) {
    MoveProgress progress(tick, {slot, move});
    tick.work.tile_touches.clear();
    SweptMove swept(tick, progress, tick.work.tile_touches);
    while (progress.next_leg()) {
        swept.end_step<Axis::x>(swept.go<Axis::x>(progress.leg.x));
        swept.end_step<Axis::y>(swept.go<Axis::y>(progress.leg.y));
    }
    swept.finish();
    if (rules_1::carries_one_at_a_time(tick.game)) {
        swept.mover().carry_riders_in_turn(progress.travel);
    }
}

void make_watched_move(const Tick& tick, std::uint32_t slot) {
    const Object& object = tick.world.objects[slot];
    Mover mover(tick, slot, Mover::Force::carried);
    tick.work.tile_touches.clear();
    mover.watch_tiles(tick.work.tile_touches);
    mover.advance({});
    const Vec2 size = object.body.box().size();
    const Fixed stride = std::max(std::min(size.x, size.y), Fixed::from_int(1));
    Vec2 left = object.velocity;
    for (std::int64_t legs = 1 + std::min(abs(left.x), abs(left.y)).raw / stride.raw; legs > 0; --legs) {
        const Vec2 part = {left.x / legs, left.y / legs};
        mover.advance({part.x, {}});
        mover.advance({{}, part.y});
        left = left - part;
    }
    post_tile_touches(tick, slot, tick.work.tile_touches);
}

} // namespace tactus::sim
