#include "sim/world/storage.h"

namespace tactus::sim {
namespace {

constexpr std::uint32_t no_block = 0xFFFFFFFF;

std::uint32_t cell_count(const Game& game, std::uint16_t type) {
    return static_cast<std::uint32_t>(game.types[type].initial_cells.size());
}

} // namespace

World empty_world(const Game& game) {
    TACTUS_ASSERT(game.is_prepared);
    World world;
    world.world_cells = game.world_cells;
    world.players.resize(game.max_players);
    world.player_cells.resize(game.max_players * game.player_cells.size());
    world.free_cells.assign(game.types.size(), no_block);
    Extras& initial = world.extras.emplace_back();
    for (std::size_t field = first_extra; field < field_count; ++field) {
        initial.cells[field - first_extra] = fields()[field].initial;
    }
    return world;
}

std::uint32_t next_free_slot(State& world) {
    while (world.first_free_slot < world.objects.size() && world.objects[world.first_free_slot].exists()) {
        ++world.first_free_slot;
    }
    return world.first_free_slot;
}

bool has_room_for(const State& world, const Game& game, std::uint16_t type) {
    return world.object_count < limits::objects &&
           world.cells_in_use + cell_count(game, type) <= limits::cells_in_world;
}

Object& occupy(State& world, const Game& game, ObjectId id, std::uint16_t type) {
    if (id.slot >= world.objects.size()) {
        world.objects.resize(std::size_t{id.slot} + 1);
    }
    Object& object = world.objects[id.slot];
    TACTUS_DEBUG_ASSERT(!object.exists() && id.generation != 0);
    object = {.generation = id.generation, .type = type};
    ++world.object_count;

    const std::vector<Cell>& initial = game.types[type].initial_cells;
    world.cells_in_use += cell_count(game, type);
    std::uint32_t& free = world.free_cells[type];
    if (free != no_block) {
        object.cells = free;
        free = static_cast<std::uint32_t>(world.cells[free]);
        std::ranges::copy(initial, &world.cells[object.cells]);
    } else if (!initial.empty()) {
        object.cells = static_cast<std::uint32_t>(world.cells.size());
        world.cells.insert(world.cells.end(), initial.begin(), initial.end());
    }
    return object;
}

void vacate(State& world, const Game& game, std::uint32_t slot) {
    TACTUS_DEBUG_ASSERT(world.objects[slot].exists() && world.object_count > 0);
    Object& object = world.objects[slot];
    if (const std::uint32_t count = cell_count(game, object.type); count != 0) {
        world.cells[object.cells] = world.free_cells[object.type];
        world.free_cells[object.type] = object.cells;
        world.cells_in_use -= count;
    }
    if (object.extras != 0) {
        world.extras[object.extras] = world.extras[0];
        world.free_extras.push_back(object.extras);
    }
    object = {};
    --world.object_count;
    world.first_free_slot = std::min(world.first_free_slot, slot);
}

void drop_trailing_slots(State& world) {
    while (!world.objects.empty() && !world.objects.back().exists()) {
        world.objects.pop_back();
    }
    world.first_free_slot = std::min(world.first_free_slot, static_cast<std::uint32_t>(world.objects.size()));
}

void set_extra(State& world, Object& object, Field field, Cell value) {
    TACTUS_DEBUG_ASSERT(static_cast<std::size_t>(field) >= first_extra && object.extras < world.extras.size());
    if (extra(world, object, field) == value) {
        return;
    }
    if (object.extras == 0 && world.free_extras.empty()) {
        object.extras = static_cast<std::uint32_t>(world.extras.size());
        world.extras.push_back(Extras(world.extras[0]));
    } else if (object.extras == 0) {
        object.extras = world.free_extras.back();
        world.free_extras.pop_back();
    }
    world.extras[object.extras][field] = value;
}

} // namespace tactus::sim
