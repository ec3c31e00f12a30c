#pragma once

#include "content/load/level/level_source.h"

namespace tactus::content {

/// Gives a level its cell size and chunks, from its tiles, its IntGrid values and the objects that spawn nothing.
void build_physics_layer(LevelSource& source);

} // namespace tactus::content
