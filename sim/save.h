#pragma once

#include "sim/world.h"

// What outlasts a match. A save file holds these cells under their variables' names.

namespace tactus::sim {

/// Sorted: all of the world's saved variables, all of each player's who is or has been here, and those of placed
/// objects that differ from how their map placed them. A variable is there whole or not at all.
std::vector<SavedCell> saved_cells(const State& world, const Game& game);

/// The input that starts the match afresh from these cells. Those that are of no saved variable are ignored.
Input load_input(std::span<const SavedCell> cells);

/// The reverse.
std::vector<SavedCell> cells_to_load(const Input& input);

/// The placed object with this key, if it has saved variables; otherwise null.
const Birthplace* find_saved_object(const Game& game, std::uint64_t key);

/// All of the variables of a cell's owner; none if the game has no such owner.
std::span<const Variable> variables_of_owner(const Game& game, const SavedCell& cell);

/// The saved variable that a cell is part of, or null.
const Variable* saved_variable(const Game& game, const SavedCell& cell);

} // namespace tactus::sim
