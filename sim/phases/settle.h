#pragma once

#include "sim/script/machine.h"

// Runs the scripts of whatever has come, gone or been sent, until nothing is left waiting.

namespace tactus::sim {

/// Starts new objects and delivers queued events, and then whatever those bring about.
void settle(const Tick& tick, Machine& machine);

void tell_match(const Tick& tick, Machine& machine, Event event, Cell argument);

/// Settles, tells the destroyed, and removes them.
void sweep_up(const Tick& tick, Machine& machine);

/// After sweep_up(): changes the level if that was asked for, and loads those that objects have entered.
void enter_levels(const Tick& tick, Machine& machine);

/// Unloads the empty levels that reset. The home level is loaded again at once, if it has only just emptied.
void reset_empty_levels(const Tick& tick, Machine& machine, bool was_home_occupied);

/// Makes the match and its first level, in a world with no objects.
void start_match(const Tick& tick, Machine& machine);

} // namespace tactus::sim
