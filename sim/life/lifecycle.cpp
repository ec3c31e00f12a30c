#include "sim/life/lifecycle.h"

#include "sim/life/animate.h"
#include "sim/life/holding.h"
#include "sim/life/memory.h"
#include "sim/math/hashing.h"
#include "sim/math/random.h"
#include "sim/physics/movement.h"

namespace tactus::sim {
namespace {

void set_facing(const Tick& tick, std::uint32_t slot, int facing) {
    Object& object = tick.world.objects[slot];
    if (facing != 0 && facing != object.facing) {
        object.facing = static_cast<std::int8_t>(facing);
        fit_body(tick, slot);
        if (tick.type_of(object).body.slope.raw != 0) {
            note_new_overlaps(tick, slot);
        }
    }
}

void set_position(const Tick& tick, std::uint32_t slot, Vec2 position) {
    place(tick, slot, position);
    bring_held(tick, slot, Jump::quiet);
}

/// Only new objects are held to the cap. A reload that lowers it loses none, and a client takes all that it is sent.
bool is_at_cap(const State& world, const Game& game) {
    return world.object_count >= game.max_objects + (game.match_type == no_index ? 0U : 1U);
}

} // namespace

std::string why_no_room(const State& world, const Game& game) {
    if (world.object_count >= limits::objects) {
        return "the world has " + std::to_string(limits::objects) + " objects, which is the most that any game can";
    }
    if (is_at_cap(world, game)) {
        return "the game is at its cap of " + std::to_string(game.max_objects) +
               " objects; destroy those that are done with, or raise 'max_objects' in game.toml";
    }
    return "the variables of all objects together hold up to " + std::to_string(limits::cells_in_world) + " values";
}

std::uint32_t create_object(const Tick& tick, std::uint16_t type, std::uint16_t level, Vec2 position,
                            std::uint64_t key) {
    TACTUS_DEBUG_ASSERT(tick.game.types[type].role != Role::bot && level < tick.game.levels.size());
    State& world = tick.world;
    if (is_at_cap(world, tick.game) || !has_room_for(world, tick.game, type)) {
        return no_slot;
    }
    const std::uint32_t slot = next_free_slot(world);
    world.last_generation = std::max(world.last_generation + 1, 1U);
    Object& object = occupy(world, tick.game, {slot, world.last_generation}, type);
    object.position = clamp_either_way(position, limits::coordinate);
    object.level = level;
    object.key = key;
    object.turn = turn_of(tick.game, key);
    object.random = random_stream(world.seed, key);
    object.lacks_secrets = world.is_partial;
    object.is_new = true;
    object.is_asleep = tick.work.is_paused && is_paused(world, tick.game, object);
    object.action = tick.game.types[type].animation == no_index ? no_index : std::uint16_t{0};
    find_frame(tick.game, object);
    fit_body(tick, slot);

    tick.work.budget_spent.resize(world.objects.size());
    tick.work.spawned.push_back(slot);
    tick.work.displaced.push_back(slot);
    if (tick.game.types[type].role == Role::object) {
        tick.work.types.add(world, tick.game, slot);
    }
    tick.moved(slot);
    return slot;
}

std::uint32_t spawn_child(const Tick& tick, std::uint32_t parent, std::uint16_t type, Vec2 position) {
    TACTUS_DEBUG_ASSERT(tick.world.objects[parent].exists());
    State& world = tick.world;
    const Object origin = world.objects[parent];
    const Cell spawns = extra(world, origin, Field::spawns);
    const std::uint32_t slot =
        create_object(tick, type, origin.level, position, hash_pair(origin.key, static_cast<std::uint64_t>(spawns)));
    if (slot == no_slot) {
        return no_slot;
    }
    set_extra(world, world.objects[parent], Field::spawns, wrapping_add(spawns, 1));
    if (tick.type_of(origin).role == Role::object) {
        Object& child = world.objects[slot];
        child.player = origin.player;
        child.lacks_secrets = origin.lacks_secrets;
        set_extra(world, child, Field::owner, id_of(world, parent).cell());
        set_extra(world, child, Field::team, extra(world, origin, Field::team));
        set_facing(tick, slot, origin.facing);
        write_field(tick, slot, Field::z, extra(world, origin, Field::z));
    }
    return slot;
}

void destroy_object(const Tick& tick, std::uint32_t slot) {
    Object& object = tick.world.objects[slot];
    if (is_active(object) && tick.type_of(object).role == Role::object) {
        object.is_destroyed = true;
        tick.work.destroyed.push_back(slot);
        tick.work.types.remove(tick.world, tick.game, slot);
    }
}

void remove_now(const Tick& tick, std::uint32_t slot) {
    remember_object(tick, slot);
    vacate(tick.world, tick.game, slot);
}

void remove_destroyed(const Tick& tick) {
    if (!tick.work.destroyed.empty()) {
        for (const std::uint32_t slot : tick.work.destroyed) {
            TACTUS_DEBUG_ASSERT(tick.world.objects[slot].is_destroyed);
            remove_now(tick, slot);
        }
        tick.work.destroyed.clear();
        tick.work.forget_objects();
    }
}

bool has_match(const TickView& view) {
    const std::vector<Object>& objects = view.world.objects;
    return !objects.empty() && is_active(objects[0]) && objects[0].type == view.game.match_type;
}

void place(const Tick& tick, std::uint32_t slot, Vec2 position) {
    TACTUS_DEBUG_ASSERT(tick.world.objects[slot].exists());
    tick.world.objects[slot].position = clamp_either_way(position, limits::coordinate);
    if (tick.work.displaced.empty() || tick.work.displaced.back() != slot) {
        tick.work.displaced.push_back(slot);
    }
    tick.moved(slot);
}

void write_field(const Tick& tick, std::uint32_t slot, Field field, Cell value) {
    Object& object = tick.world.objects[slot];
    switch (field) {
    case Field::x: return set_position(tick, slot, {{value}, object.position.y});
    case Field::y: return set_position(tick, slot, {object.position.x, {value}});
    case Field::vx: object.velocity.x = {value}; return;
    case Field::vy: object.velocity.y = {value}; return;
    case Field::facing: return set_facing(tick, slot, sign({value}));
    case Field::z:
        if (tick.type_of(object).body.height.stance != Stance::none) {
            set_extra(tick.world, object, field, std::clamp<Cell>(value, 0, limits::reach.raw));
            if (tick.game.has_raised_ground && extra(tick.world, object, Field::holder) == 0) {
                note_new_overlaps(tick, slot);
            }
        }
        return;
    case Field::passable:
    case Field::ignored_layers:
        if ((extra(tick.world, object, field) & ~value) != 0) {
            note_new_overlaps(tick, slot);
        }
        return set_extra(tick.world, object, field, value);
    case Field::dropping:
    case Field::pause:
    case Field::stun:
    case Field::invulnerable: return set_extra(tick.world, object, field, std::max<Cell>(value, 0));
    default: return set_extra(tick.world, object, field, value);
    }
}

} // namespace tactus::sim
