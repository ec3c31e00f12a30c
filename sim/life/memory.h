#pragma once

#include "sim/save.h"
#include "sim/tick/workspace.h"

// Saved variables, while their owners are away: State::memories.

namespace tactus::sim {

// Each keeps the saved variables of one who is about to go.
void remember_player(const Tick& tick, std::size_t seat);
void remember_object(const Tick& tick, std::uint32_t slot);

// Each gives them back to one who has just come.
void recall_player(const Tick& tick, std::size_t seat);
void recall_object(const Tick& tick, std::uint32_t slot);

/// Replaces the memories, and sets the world's saved variables. Nobody is in the world.
void take_in_save(const Tick& tick, std::vector<SavedCell> cells);

// What the inputs `recall` and `forget` do.
void take_in_players(const Tick& tick, std::vector<SavedCell> cells);
void forget_leavers(const Tick& tick);

// Each gives saved variables their first values, and tells the host in Report::erased.
void erase_player(const Tick& tick, std::size_t seat);
void erase_world(const Tick& tick); ///< The world's and the objects'.
void erase_save(const Tick& tick);  ///< All of them.

/// Call at the end of a tick. Puts Workspace::memory_changes into State::memories.
void commit_memories(const Tick& tick);

} // namespace tactus::sim
