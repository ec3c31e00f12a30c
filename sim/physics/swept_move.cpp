#include "sim/physics/mover.h"
#include "sim/physics/own_move.h"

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

class SweptMove {
public:
    SweptMove(const Tick& tick, std::uint32_t slot)
        : tick_(tick), object_(tick.world.objects[slot]), def_(tick.type_of(object_).body), slot_(slot),
          mover_(tick, slot, Mover::Force::own), was_grounded_((object_.contacts & contact::ground) != 0) {}

    void make(Vec2 move) {
        const bool watches_tiles = tick_.type_of(object_).handles(Event::tile);
        if (watches_tiles) {
            mover_.watch_tiles();
        }
        const Vec2 start = object_.position;
        Vec2 left = move;
        for (std::int64_t legs = 1 + std::min(abs(move.x), abs(move.y)).raw / longest_leg.raw; legs > 0; --legs) {
            const Vec2 part = legs == 1 ? left : Vec2{left.x / legs, left.y / legs};
            left = left - part;
            left.x = move_across(part.x) ? left.x : Fixed{};
            left.y = move_down(part.y) ? left.y : Fixed{};
        }
        record_landing(tick_, object_, def_, landing_);
        if (watches_tiles) {
            post_tile_touches(tick_, slot_);
        }
        mover_.carry_riders(object_.position - start);
    }

private:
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
            landing_.contacts |= side < 0 ? contact::left : contact::right;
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
            landing_.contacts |= contact::ceiling;
            object_.velocity.y = rebound(object_.velocity.y, -1, obstacle);
            tick_.post({slot_, Event::ceiling});
        }
        return !obstacle;
    }

    /// Also finds the ground just below, so that a body keeps to it down a slope or a stair.
    bool fall(Fixed distance) {
        const bool is_walking =
            (was_grounded_ || (landing_.contacts & contact::ground) != 0) && object_.velocity.y.raw >= 0;
        const GroundReach reach(def_, is_walking ? last_run_ : Fixed{});
        const Obstacle ground = mover_.collider().sweep<Axis::y>(object_.body_box(), reach.with(distance));
        const bool is_hill = ground.is_shaped || (object_.contacts & contact::slope) != 0;
        if (!ground || (ground.gap > std::max(distance, reach.stair) && !is_hill)) {
            mover_.advance({{}, distance});
            landing_.contacts &= static_cast<std::uint8_t>(~(contact::ground | contact::slope));
            return true;
        }
        mover_.advance({{}, ground.gap});
        mover_.met(ground);
        land(ground);
        return false;
    }

    void land(const Obstacle& ground) {
        Fixed& speed = object_.velocity.y;
        // One that has a height lands along z instead.
        if (!was_grounded_ && !has_landed_ && def_.height.stance == Stance::none) {
            tick_.post({slot_, Event::land, Handler::any, {speed.raw}});
        }
        has_landed_ = true;
        speed = rebound(speed, 1, ground);
        if (speed.raw < 0 && -speed > def_.gravity * 4) {
            return;
        }
        speed = {}; // A bounce this small would only be a jitter.
        landing_.contacts |= ground.is_shaped ? contact::ground | contact::slope : contact::ground;
        landing_.ground_kind = ground.kind;
        landing_.ground_slot = ground.slot;
    }

    const Tick& tick_;
    Object& object_;
    const BodyDef& def_;
    std::uint32_t slot_;
    Mover mover_;
    bool was_grounded_;
    bool has_landed_ = false;
    Landing landing_;
    Fixed last_run_;
};

} // namespace

void make_swept_move(const Tick& tick, std::uint32_t slot, Vec2 move) {
    SweptMove(tick, slot).make(move);
}

void make_watched_move(const Tick& tick, std::uint32_t slot) {
    const Object& object = tick.world.objects[slot];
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

} // namespace tactus::sim
