#include "sim/math/trig.h"
#include "sim/physics/height.h"
#include "sim/physics/movement.h"
#include "sim/physics/mover.h"
#include "sim/physics/plain_move.h"

namespace tactus::sim {
namespace {

void post_tile_touches(const Tick& tick, std::uint32_t slot) {
    const bool is_over_them = is_aloft(tick.world, tick.world.objects[slot]);
    for (const TileTouch& touch : tick.work.tile_touches) {
        if (!is_over_them || tick.game.tile_kinds[touch.kind].blocking == Blocking::solid) {
            tick.post({slot, Event::tile, touch.kind, {touch.kind, touch.at.x.raw, touch.at.y.raw}});
        }
    }
}

/// One dynamic body's own move in one tick.
class BodyMove {
public:
    BodyMove(const Tick& tick, std::uint32_t slot, const ObjectType& type)
        : tick_(tick), object_(tick.world.objects[slot]), type_(type), def_(type.body), slot_(slot),
          mover_(tick, slot, Mover::Force::own), was_grounded_((object_.contacts & contact::ground) != 0) {}

    void run() {
        if (type_.handles(Event::tile)) {
            mover_.watch_tiles();
        }
        const Vec2 start = object_.position;
        const Fixed conveyed = apply_floor();
        const Vec2 move = {object_.velocity.x + conveyed, object_.velocity.y};

        // One axis after the other makes an L; short legs keep a fast diagonal move close to its straight line.
        constexpr std::int64_t leg = 8 * Fixed::one_raw;
        const std::int64_t legs = 1 + std::min(abs(move.x), abs(move.y)).raw / leg;
        Vec2 left = move;
        for (std::int64_t legs_left = legs; legs_left > 0; --legs_left) {
            const Vec2 part = {left.x / legs_left, left.y / legs_left};
            left = left - part;
            left.x = move_across(part.x) ? left.x : Fixed{};
            left.y = move_down(part.y) ? left.y : Fixed{};
        }
        finish();
        mover_.carry_riders(object_.position - start);
    }

private:
    /// Then it lands, and is grounded, along z instead.
    bool has_height() const { return def_.height.stance != Stance::none; }

    /// Applies the floor's friction, and returns how far it conveys the body.
    Fixed apply_floor() {
        if (def_.top_down ? is_aloft(tick_.world, object_) : !was_grounded_) {
            return {};
        }
        const TileKind& floor = tick_.game.tile_kinds[object_.ground_tile];
        if (def_.friction.raw != 0) {
            const Fixed loss = std::clamp(def_.friction * floor.friction, Fixed{}, limits::speed);
            Vec2& velocity = object_.velocity;
            velocity = def_.top_down ? with_length(velocity, approach(length(velocity), {}, loss))
                                     : Vec2{approach(velocity.x, {}, loss), velocity.y};
        }
        return floor.conveyor;
    }

    /// What is left of `speed` after meeting an obstacle in `direction`.
    Fixed rebound(Fixed speed, int direction, const Obstacle& obstacle) const {
        if (sign(speed) != direction) {
            return speed;
        }
        return -speed * std::max(def_.bounce, tick_.game.tile_kinds[obstacle.kind].bounce);
    }

    /// False if it was stopped.
    bool move_across(Fixed distance) {
        const Obstacle wall = mover_.slide<Axis::x>(distance);
        last_run_ = abs(distance);
        if (wall) {
            const int side = sign(distance);
            contacts_ |= side < 0 ? contact::left : contact::right;
            object_.velocity.x = rebound(object_.velocity.x, side, wall);
            tick_.post({slot_, Event::wall, Handler::any, {side}});
        }
        return !wall;
    }

    bool move_down(Fixed distance) {
        if (distance.raw >= 0 && !def_.top_down) {
            return fall(distance);
        }
        const Obstacle obstacle = mover_.slide<Axis::y>(distance);
        if (obstacle && distance.raw > 0) {
            land(obstacle);
        } else if (obstacle) {
            contacts_ |= contact::ceiling;
            object_.velocity.y = rebound(object_.velocity.y, -1, obstacle);
            tick_.post({slot_, Event::ceiling});
        }
        return !obstacle;
    }

    /// Also finds the ground just below, so that a body keeps to it down a slope or a stair.
    bool fall(Fixed distance) {
        const bool is_walking = (was_grounded_ || (contacts_ & contact::ground) != 0) && object_.velocity.y.raw >= 0;
        const Fixed stair = Fixed::from_int(is_walking && last_run_.raw != 0 ? def_.step_up : 0);
        const Fixed hill = Fixed::from_int(is_walking ? last_run_.ceil() * def_.max_slope : 0);
        const Fixed reach = std::max({distance, stair, std::min(hill, limits::speed)}) + Fixed{1};
        const Obstacle ground = mover_.collider().sweep<Axis::y>(object_.body_box(), reach);
        const bool is_hill = ground.is_shaped || (object_.contacts & contact::slope) != 0;
        if (!ground || (ground.gap > std::max(distance, stair) && !is_hill)) {
            mover_.advance({{}, distance});
            contacts_ &= static_cast<std::uint8_t>(~(contact::ground | contact::slope));
            return true;
        }
        mover_.advance({{}, ground.gap});
        mover_.met(ground);
        land(ground);
        return false;
    }

    void land(const Obstacle& ground) {
        Fixed& speed = object_.velocity.y;
        if (!was_grounded_ && !has_landed_ && !has_height()) {
            tick_.post({slot_, Event::land, Handler::any, {speed.raw}});
        }
        has_landed_ = true;
        speed = rebound(speed, 1, ground);
        if (speed.raw < 0 && -speed > def_.gravity * 4) {
            return;
        }
        speed = {}; // A bounce this small would only be a jitter.
        contacts_ |= ground.is_shaped ? contact::ground | contact::slope : contact::ground;
        ground_kind_ = ground.kind;
        ground_slot_ = ground.slot;
    }

    void finish() {
        const bool is_grounded = (contacts_ & contact::ground) != 0 && !def_.top_down;
        object_.contacts = (object_.contacts & contact::cramped) | contacts_;
        object_.ground_tile = is_grounded ? ground_kind_ : std::uint16_t{0};
        if (def_.top_down && !is_aloft(tick_.world, object_)) {
            const TileGrid& tiles = mover_.collider().tiles();
            const Vec2 center = center_of(object_);
            object_.ground_tile =
                tick_.game.tiles[tiles.at(tiles.column(center.x, object_.facing), tiles.row(center.y))].kind;
        }
        if (!has_height()) {
            object_.air_time = is_grounded ? std::uint8_t{0} : air_time_after_flight(object_);
        }
        const bool is_riding = is_grounded && ground_slot_ != no_slot;
        if (is_riding || (object_.extras != 0 && tick_.game.has_blocking_bodies)) {
            set_extra(tick_.world, object_, Field::ground_object,
                      is_riding ? id_of(tick_.world, ground_slot_).cell() : 0);
        }
        if (type_.handles(Event::tile)) {
            post_tile_touches(tick_, slot_);
        }
    }

    const Tick& tick_;
    Object& object_;
    const ObjectType& type_;
    const BodyDef& def_;
    std::uint32_t slot_;
    Mover mover_;
    bool was_grounded_;
    bool has_landed_ = false;
    std::uint8_t contacts_ = 0;
    std::uint16_t ground_kind_ = 0;
    std::uint32_t ground_slot_ = no_slot;
    Fixed last_run_;
};

/// Kept out of line, so that it does not crowd the loop over plain moves.
[[gnu::noinline]] void move_generally(const Tick& tick, std::uint32_t slot, const ObjectType& type) {
    BodyMove(tick, slot, type).run();
}

/// Moves an object that nothing stops. Its tile handlers hear of all that it passes.
[[gnu::noinline]] void move_freely(const Tick& tick, std::uint32_t slot, const ObjectType& type) {
    Object& object = tick.world.objects[slot];
    if (!type.handles(Event::tile) || object.body.empty()) {
        object.position = clamp_either_way(object.position + object.velocity, limits::coordinate);
        return;
    }
    Mover mover(tick, slot, Mover::Force::carried);
    mover.watch_tiles();
    const Vec2 size = object.body.box().size();
    const Fixed stride = std::max(std::min(size.x, size.y), Fixed::from_int(1));
    Vec2 left = object.velocity;
    for (std::int64_t legs = 1 + std::min(abs(left.x), abs(left.y)).raw / stride.raw; legs > 0; --legs) {
        const Vec2 part = {left.x / legs, left.y / legs};
        mover.advance({part.x, {}});
        mover.advance({{}, part.y});
        left = left - part;
    }
    post_tile_touches(tick, slot);
}

} // namespace

[[gnu::flatten]] void move_bodies(const Tick& tick) {
    for (std::uint32_t slot = 0; slot < tick.world.objects.size(); ++slot) {
        Object& object = tick.world.objects[slot];
        if (!is_awake(object)) {
            continue;
        }
        const ObjectType& type = tick.type_of(object);
        if (object.extras != 0 && extra(tick.world, object, Field::holder) != 0) {
            if (find(tick.world, extra_id(tick.world, object, Field::holder)) != nullptr) {
                tick.work.held.push_back({0, slot});
                continue;
            }
            set_extra(tick.world, object, Field::holder, 0);
        }
        if (type.body.motion == Motion::kinematic || is_frozen(tick.world, object) || tick.work.effort.is_spent()) {
            continue;
        }
        const Vec2 start = object.position;
        accelerate(tick.world, type.body, object);
        if (type.body.motion != Motion::dynamic || object.body.empty()) {
            move_freely(tick, slot, type);
        } else if (!PlainMove(tick, object, type).run()) {
            move_generally(tick, slot, type);
        }
        tick.moved(slot);
        tick.work.travel[slot] = clamp_either_way(object.position - start, limits::speed * 2);
    }
}

} // namespace tactus::sim
