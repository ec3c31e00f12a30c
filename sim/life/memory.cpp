#include "sim/life/memory.h"

#include "sim/save.h"

#include <tuple>

namespace tactus::sim {
namespace {

using Owner = SavedCell::Owner;

auto place_of(const SavedCell& cell) {
    return std::tuple(cell.owner, cell.key, cell.cell);
}

auto memories_of(State& world, Owner owner, std::uint64_t key) {
    return std::ranges::equal_range(world.memories, std::tuple(owner, key), {},
                                    [](const SavedCell& cell) { return std::tuple(cell.owner, cell.key); });
}

/// Null unless a map placed it, and it has saved variables.
const Placement* saved_placement(const Game& game, const Object& object) {
    const Birthplace* place =
        game.types[object.type].has_saved_variables ? find_saved_object(game, object.key) : nullptr;
    const Placement* placement = place == nullptr ? nullptr : &game.levels[place->level].placements[place->placement];
    return placement != nullptr && placement->type == object.type ? placement : nullptr;
}

Cell value_as_placed(const Game& game, const Placement& placement, std::uint32_t cell) {
    Cell value = game.types[placement.type].initial_cells[cell];
    for (const Placement::Setting& setting : placement.settings) {
        value = setting.cell == cell ? setting.value : value;
    }
    return value;
}

/// Whether the tick can afford to compare an object's variables with how it was placed, and to move the memories.
bool may_handle(const Tick& tick, const Placement& placement) {
    const std::uint64_t cells = tick.game.types[placement.type].initial_cells.size();
    return tick.work.saving_effort.spend(cells * (1 + placement.settings.size() / 4)) &&
           tick.work.saving_effort.spend_on_moving(tick.world.memories.size());
}

/// Stores Workspace::saved, which is all of one owner's.
void remember(const Tick& tick, Owner owner, std::uint64_t key) {
    std::vector<SavedCell>& memories = tick.world.memories;
    const auto earlier = memories_of(tick.world, owner, key);
    const auto place = memories.erase(earlier.begin(), earlier.end());
    if (memories.size() + tick.work.saved.size() <= limits::saved_cells) {
        memories.insert(place, tick.work.saved.begin(), tick.work.saved.end());
    } else {
        tick.report_fault("the save is full: it holds 262144 values of absent players and objects");
    }
}

void recall(State& world, Owner owner, std::uint64_t key, std::span<Cell> cells) {
    const auto found = memories_of(world, owner, key);
    for (const SavedCell& memory : found) {
        cells[memory.cell] = memory.value;
    }
    world.memories.erase(found.begin(), found.end());
}

std::span<Cell> player_variables(const Tick& tick, std::size_t seat) {
    const std::size_t count = tick.game.player_cells.size();
    return std::span(tick.world.player_cells).subspan(seat * count, count);
}

} // namespace

void list_saved_cells(const State& world, const Game& game, std::size_t seat, std::vector<SavedCell>& cells) {
    for_each_saved_cell(game.player_variables, [&](std::uint32_t cell) {
        cells.push_back({Owner::player, world.players[seat].identity, cell, cells_of_player(world, game, seat)[cell]});
    });
}

void list_saved_cells(const State& world, const Game& game, const Object& object, std::vector<SavedCell>& cells) {
    const Placement* placement = saved_placement(game, object);
    if (placement == nullptr) {
        return;
    }
    for (const Variable& variable : game.types[object.type].variables) {
        const std::size_t before = cells.size();
        bool differs = false;
        for_each_saved_cell({&variable, 1}, [&](std::uint32_t cell) {
            cells.push_back({Owner::object, object.key, cell, world.cells[object.cells + cell]});
            differs |= cells.back().value != value_as_placed(game, *placement, cell);
        });
        cells.resize(differs ? cells.size() : before);
    }
}

void keep_last_of_each(std::vector<SavedCell>& cells) {
    std::ranges::reverse(cells);
    std::ranges::stable_sort(cells, {}, place_of);
    const auto rest = std::ranges::unique(cells, {}, place_of);
    cells.erase(rest.begin(), rest.end());
}

void remember_player(const Tick& tick, std::size_t seat) {
    tick.work.saved.clear();
    list_saved_cells(tick.world, tick.game, seat, tick.work.saved);
    remember(tick, Owner::player, tick.world.players[seat].identity);
}

void remember_object(const Tick& tick, std::uint32_t slot) {
    const Object& object = tick.world.objects[slot];
    if (const Placement* placement = saved_placement(tick.game, object);
        placement != nullptr && may_handle(tick, *placement)) {
        tick.work.saved.clear();
        list_saved_cells(tick.world, tick.game, object, tick.work.saved);
        remember(tick, Owner::object, object.key);
    }
}

void recall_player(const Tick& tick, std::size_t seat) {
    recall(tick.world, Owner::player, tick.world.players[seat].identity, player_variables(tick, seat));
}

void recall_object(const Tick& tick, std::uint32_t slot) {
    const Object& object = tick.world.objects[slot];
    if (const Placement* placement = saved_placement(tick.game, object);
        placement != nullptr && may_handle(tick, *placement)) {
        recall(tick.world, Owner::object, object.key, std::span(tick.world.cells).subspan(object.cells));
    }
}

void take_in_save(const Tick& tick, std::vector<SavedCell> cells) {
    std::erase_if(cells, [&](const SavedCell& cell) { return saved_variable(tick.game, cell) == nullptr; });
    keep_last_of_each(cells);
    tick.world.memories = std::move(cells);
    recall(tick.world, Owner::world, 0, tick.world.world_cells);
    if (tick.world.memories.size() > limits::saved_cells) {
        tick.world.memories.clear();
        tick.report_fault("the save holds over 262144 values of players and objects");
    }
}

void erase_save(const Tick& tick) {
    State& world = tick.world;
    const Game& game = tick.game;
    tick.work.effort.spend(world.world_cells.size() + world.player_cells.size());
    world.memories.clear();
    for_each_saved_cell(game.world_variables,
                        [&](std::uint32_t cell) { world.world_cells[cell] = game.world_cells[cell]; });
    for (std::size_t seat = 0; seat < world.players.size(); ++seat) {
        if (world.players[seat].is_present) {
            for_each_saved_cell(game.player_variables, [&](std::uint32_t cell) {
                player_variables(tick, seat)[cell] = game.player_cells[cell];
            });
        }
    }
    for (const Object& object : world.objects) {
        if (const Placement* placement = object.exists() ? saved_placement(game, object) : nullptr;
            placement != nullptr && may_handle(tick, *placement)) {
            for_each_saved_cell(game.types[object.type].variables, [&](std::uint32_t cell) {
                world.cells[object.cells + cell] = value_as_placed(game, *placement, cell);
            });
        }
    }
}

} // namespace tactus::sim
