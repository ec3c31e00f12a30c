#include "sim/math/trig.h"
#include "sim/physics/gravity.h"
#include "sim/physics/move_events.h"
#include "sim/physics/move_path.h"
#include "sim/physics/movement.h"
#include "sim/physics/one_way.h"
#include "sim/physics/plain_move.h"

namespace tactus::sim {
namespace {

/// Applies the floor's friction, and returns how far it conveys the body.
Fixed apply_floor(const Tick& tick, const BodyDef& def, Object& object) {
    if (def.top_down ? extra(tick.world, object, Field::z) > extra(tick.world, object, Field::ground_z)
                     : (object.contacts & contact::ground) == 0) {
        return {};
    }
    const TileKind& floor = tick.game.tile_kinds[object.ground_tile];
    if (def.friction.raw != 0) {
        const Fixed loss = std::clamp(def.friction * floor.friction, Fixed{}, limits::speed);
        Vec2& velocity = object.velocity;
        velocity = def.top_down ? with_length(velocity, approach(length(velocity), {}, loss))
                                : Vec2{approach(velocity.x, {}, loss), velocity.y};
    }
    return floor.conveyor;
}

/// Lists it for move_held() if its holder is still there, and else lets it go.
[[gnu::noinline]] bool stays_held(const Tick& tick, std::uint32_t slot, Object& object) {
    if (find(tick.world, extra_id(tick.world, object, Field::holder)) != nullptr) {
        tick.work.held.push_back({0, slot});
        return true;
    }
    set_extra(tick.world, object, Field::holder, 0);
    note_new_overlaps(tick, slot);
    return false;
}

void note_travel(const Tick& tick, std::uint32_t slot, const Object& object, const BodyDef& def, Vec2 start) {
    tick.work.travel[slot] = clamp_either_way(object.position - start, limits::speed * 2);
    note_moved(tick, slot, def);
}

/// A move that is not plain is made now, or else listed in `joint`.
[[gnu::noinline]] void sweep_or_put_off(const Tick& tick, const PlannedMove& plan, std::vector<PlannedMove>& joint) {
    const Object& object = tick.world.objects[plan.slot];
    TileGrid(tick, object.level).prefetch(object.body_box());
    if (tick.game.has_dynamic_blockers && needs_joint_move(tick, plan)) {
        return joint.push_back(plan);
    }
    const Vec2 start = object.position;
    make_swept_move(tick, plan.slot, plan.move);
    note_own_move(tick, plan.slot, start, plan.move);
    note_travel(tick, plan.slot, object, tick.type_of(object).body, start);
}

/// For an object that nothing stops.
[[gnu::noinline]] void move_freely(const Tick& tick, std::uint32_t slot, Object& object, const ObjectType& type) {
    const Vec2 start = object.position;
    if (type.handles(Event::tile) && !object.body.empty() && !is_scanned_for_tiles(tick.work, object)) {
        make_watched_move(tick, slot);
    } else {
        object.position = clamp_either_way(object.position + object.velocity, limits::coordinate);
    }
    note_travel(tick, slot, object, type.body, start);
}

} // namespace

[[gnu::flatten]] void move_bodies(const Tick& tick) {
    const std::span<Object> objects = tick.world.objects;
    const std::span<const ObjectType> types = tick.game.types;
    const std::span<const StopMap> maps = *tick.game.stop_maps;
    TACTUS_DEBUG_ASSERT(tick.work.travel.size() == objects.size());
    std::vector<PlannedMove> joint;
    if (tick.game.has_dynamic_blockers) {
        // Builds the index now. Its rooms decide who moves jointly, so they must not depend on who asks first.
        tick.work.blockers.may_hold_any(tick.world, tick.game, 0, {});
    }
    const bool has_many_extras = tick.world.extras.size() > 64;
    for (std::size_t index = 0; index < objects.size(); ++index) {
        if (constexpr std::size_t ahead = 8; index + ahead < objects.size()) {
            const Object& coming = objects[index + ahead];
            maps[coming.level].prefetch(coming.position + coming.body.box().min);
        }
        if (has_many_extras) {
            prefetch_extras_after<Field::gravity_scale, Field::paused_for, Field::holder, Field::gravity_sign,
                                  Field::is_buried>(tick.world, index);
        }
        const auto slot = static_cast<std::uint32_t>(index);
        Object& object = objects[index];
        if (!is_awake(object)) {
            continue;
        }
        Cell gravity_sign = 1;
        if (object.extras != 0) {
            follow_gravity(tick, object);
            if (extra(tick.world, object, Field::is_buried) != 0) {
                set_extra(tick.world, object, Field::is_buried, 0);
                note_new_overlaps(tick, slot);
            }
            if ((extra(tick.world, object, Field::holder) != 0 && stays_held(tick, slot, object)) ||
                is_frozen(tick.world, object)) {
                continue;
            }
            gravity_sign = extra(tick.world, object, Field::gravity_sign);
        }
        const ObjectType& type = types[object.type];
        if (type.body.motion == Motion::kinematic || tick.work.effort.is_spent()) {
            continue;
        }
        const int down = down_of(tick.game, type.body, gravity_sign);
        accelerate(tick.world, type.body, object, down);
        if (type.body.motion != Motion::dynamic || object.body.empty()) {
            move_freely(tick, slot, object, type);
            continue;
        }
        const Vec2 start = object.position;
        const Fixed conveyed = apply_floor(tick, type.body, object);
        const Vec2 move = {object.velocity.x + conveyed, object.velocity.y};
        if (down > 0 && !is_dropping(tick.world, object) &&
            PlainMove(tick, slot, object, type, stop_map_of(tick, object.level)).make(move)) [[likely]] {
            note_travel(tick, slot, object, type.body, start);
        } else {
            sweep_or_put_off(tick, {slot, move}, joint);
        }
    }
    make_joint_moves(tick, joint);
    step_heights(tick);
}

} // namespace tactus::sim
