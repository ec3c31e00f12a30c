#include "sim/life/levels.h"

#include "sim/game/value_place.h"
#include "sim/life/holding.h"
#include "sim/life/lifecycle.h"
#include "sim/life/memory.h"
#include "sim/physics/movement.h"
#include "sim/world/generated.h"

namespace tactus::sim {
namespace {

/// The slot of each of a level's placed objects that exists already, or no_slot.
std::vector<std::uint32_t> find_wanderers(const State& world, const Level& level) {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> keys;
    for (std::uint32_t slot = 0; slot < world.objects.size(); ++slot) {
        if (world.objects[slot].exists()) {
            keys.emplace_back(world.objects[slot].key, slot);
        }
    }
    std::sort(keys.begin(), keys.end());
    std::vector<std::uint32_t> slots;
    slots.reserve(level.placements.size());
    for (const Placement& placement : level.placements) {
        const auto found = std::lower_bound(keys.begin(), keys.end(), std::pair(placement.key, std::uint32_t{0}));
        slots.push_back(found != keys.end() && found->first == placement.key ? found->second : no_slot);
    }
    return slots;
}

std::uint32_t create_placed(const Tick& tick, const Placement& placement, std::uint16_t level, Vec2 shift,
                            std::uint64_t key) {
    const std::uint32_t slot = create_object(tick, placement.type, level, placement.position + shift, key);
    if (slot == no_slot) {
        tick.report_fault("cannot place all of the objects of level '" + tick.game.levels[level].name +
                          "': " + why_no_room(tick.world, tick.game));
        return no_slot;
    }
    write_field(tick, slot, Field::facing, placement.faces_left ? -1 : 1);
    write_field(tick, slot, Field::rotation, placement.rotation.raw);
    if (Object& object = tick.world.objects[slot]; object.body.empty()) {
        const Fixed half_width = placement.size.x / 2;
        object.body = LocalBox::from(oriented(object, {{-half_width, -placement.size.y}, {half_width, {}}}));
    }
    return slot;
}

/// A client that predicts its way into a level does not know what is saved of its objects, so it waits for those.
std::vector<std::uint64_t> unknown_placements(const Tick& tick, std::uint16_t level) {
    std::vector<std::uint64_t> keys;
    if (tick.world.is_partial) {
        for (const Birthplace& saved : tick.game.saved_objects) {
            if (saved.level == level) {
                keys.push_back(saved.key);
            }
        }
    }
    return keys;
}

/// `slots` are those of all of its map's placements.
void apply_settings(State& world, const Placement& placement, std::uint32_t slot,
                    std::span<const std::uint32_t> slots) {
    for (const Placement::Setting& setting : placement.settings) {
        Cell value = setting.value;
        if (setting.is_reference) {
            const std::uint32_t other = slots[static_cast<std::size_t>(value)];
            value = other == no_slot ? 0 : id_of(world, other).cell();
        }
        world.cells[world.objects[slot].cells + setting.cell] = value;
    }
}

/// Moves the points and paths that a map gave an object, as its room has moved.
void shift_settings(const Tick& tick, const Placement& placement, std::uint32_t slot, Vec2 shift) {
    const std::vector<Variable>& variables = tick.game.types[placement.type].variables;
    const std::span<Cell> cells = std::span(tick.world.cells).subspan(tick.world.objects[slot].cells);
    for (const std::uint32_t cell : placement.places) {
        cells[cell] = wrapping_add(cells[cell], shift.x.raw);
        cells[cell + 1] = wrapping_add(cells[cell + 1], shift.y.raw);
    }
    for (const Placement::Setting& setting : placement.settings) {
        const ValuePlace leaf = ValuePlace(tick.game, variable_at(variables, setting.cell)).leaf_at(setting.cell);
        if (leaf.kind() == ValueKind::path && setting.value != 0) {
            cells[setting.cell] = PathValue{setting.value, shift}.cell();
        }
    }
}

/// Of its map's size, if the limits allow.
void begin_blank_level(const Tick& tick, std::uint16_t level) {
    State& world = tick.world;
    const RoomArea area = area_of(tick.game.levels[level]);
    GeneratedLevel made = {level};
    if (has_room_for_squares(world, level, area.columns, area.rows)) {
        made = {level, area.columns, area.rows};
        made.squares.resize(made.index_of(0, made.rows));
        tick.work.effort.spend(made.squares.size());
    }
    world.generated.insert(std::ranges::lower_bound(world.generated, level, {}, &GeneratedLevel::level),
                           std::move(made));
    tick.work.generation.waiting.push_back(level);
}

} // namespace

bool is_live(const State& world, std::uint16_t level) {
    return std::ranges::binary_search(world.levels, level);
}

bool is_occupied(const State& world, std::uint16_t level) {
    bool has_players = false;
    for (const Player& player : world.players) {
        if (player.is_present && player.level == level) {
            return true;
        }
        has_players |= player.is_present;
    }
    return !has_players && level == world.home;
}

void load_level(const Tick& tick, std::uint16_t level) {
    TACTUS_DEBUG_ASSERT(!is_live(tick.world, level));
    if (tick.work.effort.spend(8 * (tick.world.objects.size() + tick.game.levels[level].placements.size()))) {
        tick.world.levels.insert(std::ranges::lower_bound(tick.world.levels, level), level);
        place_objects(tick, level, unknown_placements(tick, level));
    }
}

void place_objects(const Tick& tick, std::uint16_t level, std::span<const std::uint64_t> skipped) {
    TACTUS_DEBUG_ASSERT(std::ranges::is_sorted(skipped));
    State& world = tick.world;
    const Level& map = tick.game.levels[level];
    if (map.is_generated) {
        if (find_generated(world, level) == nullptr && !world.is_partial) { // Only the server has the seed.
            begin_blank_level(tick, level);
        }
        return;
    }
    std::vector<std::uint32_t> slots = find_wanderers(world, map);
    std::vector<std::size_t> placed;
    for (std::size_t index = 0; index < slots.size(); ++index) {
        if (slots[index] != no_slot || std::ranges::binary_search(skipped, map.placements[index].key)) {
            continue;
        }
        slots[index] = create_placed(tick, map.placements[index], level, {}, map.placements[index].key);
        if (slots[index] == no_slot) {
            break;
        }
        placed.push_back(index);
    }
    for (const std::size_t index : placed) {
        apply_settings(world, map.placements[index], slots[index], slots);
        recall_object(tick, slots[index]);
    }
}

void place_stamped_objects(const Tick& tick, const GeneratedLevel& made) {
    const std::vector<Placement>& placements = tick.game.levels[made.stamps.back().room].placements;
    const Vec2 shift = shift_of(tick.game, made.stamps.back());
    std::vector<std::uint32_t> slots(placements.size(), no_slot);
    for (std::size_t index = 0; index < slots.size(); ++index) {
        const std::uint64_t key = stamped_key(tick.game, placements[index].key, made.level, made.stamps.size() - 1);
        slots[index] = create_placed(tick, placements[index], made.level, shift, key);
        if (slots[index] == no_slot) {
            break;
        }
    }
    for (std::size_t index = 0; index < slots.size() && slots[index] != no_slot; ++index) {
        apply_settings(tick.world, placements[index], slots[index], slots);
        shift_settings(tick, placements[index], slots[index], shift);
    }
}

void unload_level(const Tick& tick, std::uint16_t level) {
    TACTUS_DEBUG_ASSERT(is_live(tick.world, level));
    State& world = tick.world;
    for (std::uint32_t slot = 0; slot < world.objects.size(); ++slot) {
        const Object& object = world.objects[slot];
        if (object.exists() && object.level == level && object.type != tick.game.match_type) {
            remove_now(tick, slot);
        }
    }
    std::erase(world.levels, level);
    std::erase_if(world.tiles, [level](const TileChange& tile) { return tile.level == level; });
    std::erase_if(world.generated, [level](const GeneratedLevel& made) { return made.level == level; });
    tick.work.forget_objects();
}

void replace_levels(const Tick& tick, std::uint16_t home) {
    State& world = tick.world;
    for (std::uint32_t slot = 0; slot < world.objects.size(); ++slot) {
        if (world.objects[slot].exists() && world.objects[slot].type == tick.game.match_type) {
            world.objects[slot].level = home;
        } else if (world.objects[slot].exists()) {
            remove_now(tick, slot);
        }
    }
    for (Player& player : world.players) {
        player.level = player.is_present ? home : std::uint16_t{0};
    }
    world.home = home;
    world.levels.clear();
    world.tiles.clear();
    world.generated.clear();
    world.strikes.clear();
    world.past_boxes.clear();
    tick.work.arrivals.clear();
    tick.work.forget_objects();
    std::ranges::fill(tick.work.budget_spent, 0U);
    load_level(tick, home);
}

void relocate(const Tick& tick, std::uint32_t slot, std::uint16_t level, Vec2 position) {
    TACTUS_DEBUG_ASSERT(level < tick.game.levels.size());
    State& world = tick.world;
    Object& object = world.objects[slot];
    if (level != object.level) {
        tick.work.arrivals.push_back({id_of(world, slot), object.level, level});
        tick.work.forget_objects();
        object.level = level;
        object.is_asleep = tick.work.is_paused && is_paused(world, tick.game, object);
    }
    object.position = clamp_either_way(position, limits::coordinate);
    tick.moved(slot);
    set_extra(world, object, Field::teleports, wrapping_add(extra(world, object, Field::teleports), 1));
    if (!tick.work.effort.spend(world.past_boxes.size())) {
        world.past_boxes.clear();
    }
    std::erase_if(world.past_boxes, [&](const PastBox& past) { return past.object.slot == slot; });
}

void travel(const Tick& tick, std::uint32_t slot, std::uint16_t level, Vec2 position) {
    relocate(tick, slot, level, position);
    place(tick, slot, position);
    set_extra(tick.world, tick.world.objects[slot], Field::ground_object, 0);
    bring_held(tick, slot, Jump::teleport);
}

void bring_held_along(const Tick& tick) {
    // Each pass takes one more link of every chain along.
    for (std::uint32_t pass = 0, before = no_slot; pass < longest_hold && before != tick.work.arrivals.size(); ++pass) {
        before = static_cast<std::uint32_t>(tick.work.arrivals.size());
        for (std::uint32_t slot = 0; slot < tick.world.objects.size(); ++slot) {
            const Object& held = tick.world.objects[slot];
            const Object* holder = find(tick.world, extra_id(tick.world, held, Field::holder));
            if (holder != nullptr && holder->level != held.level && is_active(held) &&
                held.type != tick.game.match_type) {
                travel(tick, slot, holder->level, holder->position);
            }
        }
    }
}

void follow_avatars(State& world) {
    for (Player& player : world.players) {
        if (const Object* avatar = find(world, player.avatar)) {
            player.level = avatar->level;
        }
    }
}

void freeze_empty_levels(const Tick& tick) {
    State& world = tick.world;
    if (world.levels.size() < 2) {
        return;
    }
    std::vector<bool>& is_frozen = tick.work.frozen_levels;
    is_frozen.assign(tick.game.levels.size(), false);
    for (const std::uint16_t level : world.levels) {
        is_frozen[level] = tick.game.levels[level].when_empty != WhenEmpty::run && !is_occupied(world, level);
        tick.work.has_sleepers |= is_frozen[level];
    }
    for (std::size_t slot = 0; slot < world.objects.size() && tick.work.has_sleepers; ++slot) {
        Object& object = world.objects[slot];
        object.is_asleep |= object.exists() && is_frozen[object.level] && object.type != tick.game.match_type;
    }
}

void freeze_absent_levels(const Tick& tick) {
    if (!tick.world.is_partial || !tick.game.generates_levels) {
        return;
    }
    for (Object& object : tick.world.objects) {
        if (object.exists() && tick.game.levels[object.level].is_generated &&
            find_generated(tick.world, object.level) == nullptr) {
            object.is_asleep = tick.work.has_sleepers = true;
        }
    }
}

void wake_all(const Tick& tick) {
    for (std::size_t slot = 0; slot < tick.world.objects.size() && tick.work.has_sleepers; ++slot) {
        tick.world.objects[slot].is_asleep = false;
    }
}

} // namespace tactus::sim
