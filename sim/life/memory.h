#pragma once

#include "sim/tick/workspace.h"

// Saved variables, while their owners are away: State::memories.

namespace tactus::sim {

template <typename Visit>
void for_each_saved_cell(std::span<const Variable> variables, Visit visit) {
    for (const Variable& variable : variables) {
        for (std::uint32_t offset = 0; variable.is_saved && offset < variable.cells(); ++offset) {
            visit(variable.cell + offset);
        }
    }
}

// These two append what a save would hold of a player, or an object.
void list_saved_cells(const State& world, const Game& game, std::size_t seat, std::vector<SavedCell>& cells);
void list_saved_cells(const State& world, const Game& game, const Object& object, std::vector<SavedCell>& cells);

/// Sorts. Of several values for one cell, the last in the list stays.
void keep_last_of_each(std::vector<SavedCell>& cells);

// Each keeps the saved variables of one who is about to go.
void remember_player(const Tick& tick, std::size_t seat);
void remember_object(const Tick& tick, std::uint32_t slot);

// Each gives them back to one who has just come.
void recall_player(const Tick& tick, std::size_t seat);
void recall_object(const Tick& tick, std::uint32_t slot);

/// Replaces the memories, and sets the world's saved variables. Nobody is in the world.
void take_in_save(const Tick& tick, std::vector<SavedCell> cells);

/// Gives every saved variable its first value, and forgets those who are away.
void erase_save(const Tick& tick);

} // namespace tactus::sim
