#pragma once

#include "sim/world.h"

// What outlasts a match. A save file holds these cells under their variables' names.

namespace tactus::sim {

/// Sorted: all of the world's saved variables, all of each player's who is here or remembered, and those of placed
/// objects that differ from how their map placed them. A variable is there whole or not at all.
std::vector<SavedCell> saved_cells(const State& world, const Game& game);

/// The input that starts the match afresh from these cells. Those that are of no saved variable are ignored.
Input load_input(std::span<const SavedCell> cells);

/// The input that gives players these cells: at once to one who is here, and to any other when they join.
Input recall_input(std::span<const SavedCell> cells);

/// The reverse of either.
std::vector<SavedCell> cells_to_load(const Input& input);

/// Appends all of the saved cells of the player in a seat.
void list_saved_cells(const State& world, const Game& game, std::size_t seat, std::vector<SavedCell>& cells);

/// Appends what a save would hold of an object.
void list_saved_cells(const State& world, const Game& game, const Object& object, std::vector<SavedCell>& cells);

/// Sorts. Of several values for one cell, the last in the list stays.
void keep_last_of_each(std::vector<SavedCell>& cells);

template <typename Visit>
void for_each_saved_cell(std::span<const Variable> variables, Visit visit) {
    for (const Variable& variable : variables) {
        for (std::uint32_t offset = 0; variable.is_saved && offset < variable.cells(); ++offset) {
            visit(variable.cell + offset);
        }
    }
}

/// The cells that an object starts with where a map placed it, but for references to other objects.
std::vector<Cell> cells_as_placed(const Game& game, const Placement& placement);

/// The placed object with this key, if it has saved variables; otherwise null.
const Birthplace* find_saved_object(const Game& game, std::uint64_t key);

/// All of the variables of a cell's owner; none if the game has no such owner.
std::span<const Variable> variables_of_owner(const Game& game, const SavedCell& cell);

/// The saved variable that a cell is part of, or null.
const Variable* saved_variable(const Game& game, const SavedCell& cell);

/// Those at the start of `cells` that are of the same saved variable as the first; or if that is of none, it alone.
std::span<const SavedCell> cells_of_first_variable(const Game& game, std::span<const SavedCell> cells);

/// The first values of all of the variables of a cell's owner, which the game must have.
std::vector<Cell> first_cells_of_owner(const Game& game, const SavedCell& cell);

/// Null unless a map placed it, and it has saved variables.
const Placement* saved_placement(const Game& game, const Object& object);

} // namespace tactus::sim
