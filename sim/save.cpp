#include "sim/save.h"

#include <tuple>

namespace tactus::sim {
namespace {

constexpr std::size_t cells_in_record = 4;

auto place_of(const SavedCell& cell) {
    return std::tuple(cell.owner, cell.key, cell.cell);
}

} // namespace

std::vector<SavedCell> saved_cells(const State& world, const Game& game) {
    std::vector<SavedCell> cells = world.memories;
    for_each_saved_cell(game.world_variables, [&](std::uint32_t cell) {
        cells.push_back({SavedCell::Owner::world, 0, cell, world.world_cells[cell]});
    });
    for (std::size_t seat = 0; seat < world.players.size(); ++seat) {
        if (world.players[seat].is_present) {
            list_saved_cells(world, game, seat, cells);
        }
    }
    for (std::size_t slot = 0; slot < world.objects.size() && !game.saved_objects.empty(); ++slot) {
        if (world.objects[slot].exists()) {
            list_saved_cells(world, game, world.objects[slot], cells);
        }
    }
    keep_last_of_each(cells);
    return cells;
}

Input load_input(std::span<const SavedCell> cells) {
    Input input = {.kind = Input::Kind::load};
    input.cells.reserve(cells.size() * cells_in_record);
    for (const SavedCell& cell : cells) {
        input.cells.insert(input.cells.end(),
                           {static_cast<Cell>(cell.owner), static_cast<Cell>(cell.key), cell.cell, cell.value});
    }
    return input;
}

Input recall_input(std::span<const SavedCell> cells) {
    Input input = load_input(cells);
    input.kind = Input::Kind::recall;
    return input;
}

std::vector<SavedCell> cells_to_load(const Input& input) {
    std::vector<SavedCell> cells;
    for (std::size_t at = 0; at + cells_in_record <= input.cells.size(); at += cells_in_record) {
        cells.push_back({static_cast<SavedCell::Owner>(input.cells[at]),
                         static_cast<std::uint64_t>(input.cells[at + 1]),
                         static_cast<std::uint32_t>(input.cells[at + 2]), input.cells[at + 3]});
    }
    return cells;
}

void list_saved_cells(const State& world, const Game& game, std::size_t seat, std::vector<SavedCell>& cells) {
    for_each_saved_cell(game.player_variables, [&](std::uint32_t cell) {
        cells.push_back(
            {SavedCell::Owner::player, world.players[seat].identity, cell, cells_of_player(world, game, seat)[cell]});
    });
}

std::vector<Cell> cells_as_placed(const Game& game, const Placement& placement) {
    std::vector<Cell> cells = game.types[placement.type].initial_cells;
    for (const Placement::Setting& setting : placement.settings) {
        cells[setting.cell] = setting.value;
    }
    return cells;
}

const Birthplace* find_saved_object(const Game& game, std::uint64_t key) {
    const auto found = std::ranges::lower_bound(game.saved_objects, key, {}, &Birthplace::key);
    return found != game.saved_objects.end() && found->key == key ? &*found : nullptr;
}

std::span<const Variable> variables_of_owner(const Game& game, const SavedCell& cell) {
    if (cell.owner == SavedCell::Owner::player) {
        return game.player_variables;
    }
    if (cell.owner == SavedCell::Owner::world) {
        return cell.key == 0 ? std::span(game.world_variables) : std::span<const Variable>();
    }
    const Birthplace* place = cell.owner == SavedCell::Owner::object ? find_saved_object(game, cell.key) : nullptr;
    if (place == nullptr) {
        return {};
    }
    return game.types[game.levels[place->level].placements[place->placement].type].variables;
}

const Variable* saved_variable(const Game& game, const SavedCell& cell) {
    const std::span<const Variable> variables = variables_of_owner(game, cell);
    const auto after = std::ranges::upper_bound(variables, cell.cell, {}, &Variable::cell);
    if (after == variables.begin()) {
        return nullptr;
    }
    const Variable& variable = *(after - 1);
    return variable.is_saved && cell.cell - variable.cell < variable.cells() ? &variable : nullptr;
}

std::span<const SavedCell> cells_of_first_variable(const Game& game, std::span<const SavedCell> cells) {
    const SavedCell first = cells.front();
    const Variable* variable = saved_variable(game, first);
    std::size_t count = 1;
    while (variable != nullptr && count < cells.size() && cells[count].owner == first.owner &&
           cells[count].key == first.key && cells[count].cell - variable->cell < variable->cells()) {
        ++count;
    }
    return cells.first(count);
}

std::vector<Cell> first_cells_of_owner(const Game& game, const SavedCell& cell) {
    if (cell.owner != SavedCell::Owner::object) {
        return cell.owner == SavedCell::Owner::world ? game.world_cells : game.player_cells;
    }
    const Birthplace& place = *find_saved_object(game, cell.key);
    return cells_as_placed(game, game.levels[place.level].placements[place.placement]);
}

const Placement* saved_placement(const Game& game, const Object& object) {
    const Birthplace* place =
        game.types[object.type].has_saved_variables ? find_saved_object(game, object.key) : nullptr;
    const Placement* placement = place == nullptr ? nullptr : &game.levels[place->level].placements[place->placement];
    return placement != nullptr && placement->type == object.type ? placement : nullptr;
}

void list_saved_cells(const State& world, const Game& game, const Object& object, std::vector<SavedCell>& cells) {
    const Placement* placement = saved_placement(game, object);
    if (placement == nullptr) {
        return;
    }
    const std::vector<Cell> as_placed = cells_as_placed(game, *placement);
    for (const Variable& variable : game.types[object.type].variables) {
        const std::size_t before = cells.size();
        bool differs = false;
        for_each_saved_cell({&variable, 1}, [&](std::uint32_t cell) {
            cells.push_back({SavedCell::Owner::object, object.key, cell, world.cells[object.cells + cell]});
            differs |= cells.back().value != as_placed[cell];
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

} // namespace tactus::sim
