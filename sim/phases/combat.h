#pragma once

#include "sim/script/machine.h"

namespace tactus::sim {

/// Fills Workspace::hits with every attack that reaches a target, in id order. It changes nothing.
void find_hits(const Tick& tick);

/// Drops the hits that a script vetoes.
void veto_hits(const Tick& tick, Machine& machine);

/// Counts down stun, invulnerability and dropping, but for objects in hit pause.
void count_down_timers(const Tick& tick);

/// Applies every hit's knockback and timers, and only then runs their handlers.
void apply_hits(const Tick& tick, Machine& machine);

/// Forgets the strikes of swings that are over.
void forget_old_strikes(State& world);

} // namespace tactus::sim
