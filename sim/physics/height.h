#pragma once

#include "sim/tick/workspace.h"

namespace tactus::sim {

inline bool heights_overlap(const Prism& a, const Prism& b) {
    return a.low < b.high && b.low < a.high;
}

/// Whether it has left the ground plane, and so feels no tile but those that block it.
inline bool is_aloft(const State& world, const Object& object) {
    return extra(world, object, Field::z) > 0;
}

/// Whether their bodies share a height. One with no z is at all of them.
bool heights_overlap(const TickView& view, const Object& a, const Object& b);

/// Moves each body that has a z along it, and lands those that reach the ground.
void move_heights(const Tick& tick);

} // namespace tactus::sim
