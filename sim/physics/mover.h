#pragma once

#include "sim/physics/load.h"
#include "sim/physics/movement.h"
#include "sim/physics/sweep.h"

namespace tactus::sim {

/// Moves one dynamic body without ever putting it inside anything. It runs no script.
class Mover {
public:
    enum class Force : std::uint8_t {
        own,     ///< It pushes what is pushable, and lifts what rests on it.
        carried, ///< It pushes nothing.
        riding,  ///< What it stands on is moving it: it lifts any dynamic body, and pushes none aside.
        shoved,  ///< A moving solid is behind it: it pushes any dynamic body, and crushes one that cannot yield.
    };

    /// `cause` is the move that set this one off, if any.
    Mover(const Tick& tick, std::uint32_t slot, Force force, Mover* cause = nullptr)
        : tick_(tick), object_(tick.world.objects[slot]), def_(tick.type_of(object_).body), slot_(slot), force_(force),
          collider_(tick, object_, slot) {
        if (cause != nullptr) {
            follow_cause(*cause);
        }
    }

    Collider& collider() { return collider_; }
    const Collider& collider() const { return collider_; }

    /// From now on, lists in `touches` the kinds that it crosses or is stopped by.
    void watch_tiles(std::vector<TileTouch>& touches) { touches_ = &touches; }

    /// Pixels that slopes and corners may lift it in all, while it is in the air.
    void limit_rise(Fixed rise) { rise_left_ = rise; }

    /// Goes as far as it can along an axis, up slopes and steps and round corners. Returns what stopped it.
    template <Axis axis>
    Obstacle slide(Fixed distance);

    /// Calls `move()`, which moves this body and returns an Obstacle, and then brings along all that stands on it.
    template <typename Move>
    Obstacle with_load(Move move) {
        if (def_.blocking == Blocking::none && !tick_.game.has_dynamic_blockers) {
            return move();
        }
        Load load(tick_);
        load.add(slot_, this);
        const Vec2 start = object_.position;
        const Obstacle obstacle = move();
        if (object_.position != start || obstacle) {
            pick_up_passed(object_.position.y - start.y);
            load.follow(this);
        }
        return obstacle;
    }

    /// Slides with its load.
    template <Axis axis>
    Obstacle haul(Fixed distance) {
        return with_load([&] { return slide<axis>(distance); });
    }

    /// Moves by `offset`, which a sweep has found to be clear.
    void advance(Vec2 offset) {
        if (touches_ != nullptr) {
            watch_path(offset);
        }
        object_.position = clamp_either_way(object_.position + offset, limits::coordinate);
        note_moved(tick_, slot_, def_);
    }

    /// Notes that its own move leaves the straight line here.
    void note_detour() {
        if (force_ == Force::own && depth_ == 0) {
            tick_.work.detour.push_back(object_.position);
        }
    }

    /// Whether it is a shot on a level course. Such a body may skim a floor, but does not walk on it.
    bool flies_level() const { return def_.gravity.raw == 0 && object_.velocity.y.raw == 0 && is_shot(); }

    /// Notes a tile that stopped it, if it is watching.
    void met(const Obstacle& obstacle);

    /// Whether this move, or one that led to it, is that body's.
    bool is_moving(std::uint32_t slot) const { return slot == slot_ || (cause_ != nullptr && cause_->is_moving(slot)); }

    /// Whether it would move the body that is `obstacle` on, when going in `direction`.
    bool may_push(Axis axis, const Obstacle& obstacle, int direction) const;

    /// For rules_1::carries_one_at_a_time(): takes those who stand on it along, after it has moved by `offset`.
    void carry_riders_in_turn(Vec2 offset);

private:
    struct Sidestep {
        Fixed aside;
        Fixed ahead;
        bool lifts = false; ///< Bodies that it can lift may be in the way.
    };

    void follow_cause(Mover& cause);
    bool is_shot() const;
    bool may_move_another();
    bool may_lift(const Obstacle& obstacle, int direction) const;
    template <Axis axis>
    bool push(const Obstacle& obstacle, Fixed distance);
    bool make_headroom(Fixed rise);
    void pick_up_passed(Fixed rise);
    bool is_turning_back_to_ledge(int direction, Fixed height) const;
    template <Axis axis>
    Fixed sidestep_allowance(const Obstacle& obstacle, int direction, int side) const;
    template <Axis axis>
    std::optional<Sidestep> find_sidestep(const Obstacle& obstacle, Fixed step);
    void watch_path(Vec2 offset);
    void note_tile(std::uint16_t kind, std::int32_t x, std::int32_t y);

    const Tick& tick_;
    Object& object_;
    const BodyDef& def_;
    std::uint32_t slot_;
    Force force_;
    Collider collider_;
    const Mover* cause_ = nullptr;
    Mover* root_ = this; ///< The first of the moves that set each other off.
    int depth_ = 0;
    int others_moved_ = 0;
    Fixed rise_left_ = limits::coordinate;
    std::vector<TileTouch>* touches_ = nullptr;
};

} // namespace tactus::sim
