#pragma once

#include "sim/tick/workspace.h"

namespace tactus::sim {

/// Asserts what holds of every world between two steps, also after a fault or a tick that was too much work. It reads
/// the whole world, so it does nothing in a release build.
void assert_tick_is_complete(const TickView& view);

} // namespace tactus::sim
