#include "sim/game/rules.h"
#include "sim/physics/load.h"
#include "sim/physics/movement.h"
#include "sim/physics/pushes.h"
#include "sim/physics/rules_1_movement.h"

namespace tactus::sim {
namespace {

/// All solids move before any body does, so that their order cannot matter.
void move_solids_along(const Tick& tick, Axis axis, std::vector<Push>& pushes) {
    pushes.clear();
    Load load(tick);
    for (const std::uint32_t slot : tick.work.kinematic) {
        const Object& solid = tick.world.objects[slot];
        if (const Fixed distance = along(axis, solid.velocity); distance.raw != 0) {
            list_pushes(tick, slot, axis, Shape(tick.type_of(solid).body, solid), distance, pushes);
            load.add(slot);
        }
    }
    for (const std::uint32_t slot : tick.work.kinematic) {
        Object& solid = tick.world.objects[slot];
        solid.position =
            clamp_either_way(solid.position + on_axis(axis, along(axis, solid.velocity)), limits::coordinate);
        tick.moved(slot);
    }
    make_pushes(tick, axis, pushes, nullptr);
    load.follow(nullptr);
    lift_onto_slopes(tick, pushes);
}

void list_rider(const Tick& tick, std::uint32_t slot) {
    const Object& object = tick.world.objects[slot];
    const ObjectId ground = extra_id(tick.world, object, Field::ground_object);
    if (find(tick.world, ground) != nullptr && is_movable(tick, object)) {
        tick.work.riders.push_back({ground.slot, slot});
    }
}

} // namespace

void begin_movement(const Tick& tick) {
    Workspace& work = tick.work;
    work.blockers.forget(); // Scripts have changed the velocities that it leaves room for.
    free_displaced(tick);
    work.kinematic.clear();
    work.riders.clear();
    work.held.clear();
    work.travel.assign(tick.world.objects.size(), {});
    const auto is_kinematic = [](const ObjectType& type) { return type.body.motion == Motion::kinematic; };
    if (!tick.game.has_blocking_bodies && std::ranges::none_of(tick.game.types, is_kinematic)) {
        return;
    }
    const std::span<Object> objects = tick.world.objects;
    for (std::uint32_t slot = 0; slot < objects.size(); ++slot) {
        prefetch_extras_after<Field::ground_object, Field::gravity_scale, Field::gravity_sign>(tick.world, slot);
        Object& object = objects[slot];
        if (!is_awake(object)) {
            continue;
        }
        if (object.extras != 0) {
            follow_gravity(tick, object);
            list_rider(tick, slot);
        }
        const BodyDef& def = tick.type_of(object).body;
        if (def.motion == Motion::kinematic && !is_frozen(tick.world, object) &&
            extra(tick.world, object, Field::holder) == 0) {
            accelerate(tick.world, def, object, down_of(tick, object));
            work.travel[slot] = object.velocity;
            work.kinematic.push_back(slot);
        }
    }
    // Only now have all turned over, and one that has is no longer standing on its own rider.
    if (!rules_1::carries_one_at_a_time(tick.game)) {
        std::erase_if(work.riders, [&](Pair ride) { return carrier_of(tick, ride.second) == no_slot; });
    }
    std::sort(work.riders.begin(), work.riders.end());
}

void move_solids(const Tick& tick) {
    if (rules_1::carries_one_at_a_time(tick.game)) {
        return rules_1::move_solids(tick);
    }
    std::vector<Push> pushes;
    move_solids_along(tick, Axis::y, pushes);
    move_solids_along(tick, Axis::x, pushes);
}

} // namespace tactus::sim
