#pragma once

#include "sim/tick/workspace.h"

namespace tactus::sim {

/// Objects that hold each other, in a row.
inline constexpr std::uint32_t longest_hold = 16;

/// Brings grabbed objects to their holders, as far as walls allow.
void move_held(const Tick& tick);

} // namespace tactus::sim
