#pragma once

#include "sim/tick/workspace.h"

// A state of the match that pauses the world. What it keeps still is asleep, as in a frozen level.

namespace tactus::sim {

/// Puts to sleep what the match's state pauses. Call it before the inputs and after them: the tick in which a command
/// ends a pause is still part of it, so the press that chose the command does not reach the game.
void apply_pause(const Tick& tick);

/// At the end of a paused tick, keeps it from counting against those that slept through it.
void finish_paused_tick(const Tick& tick);

} // namespace tactus::sim
