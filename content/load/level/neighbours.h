#pragma once

#include "content/load/level/level_source.h"

#include <span>

namespace tactus::content {

/// Gives each level its origin, and as neighbours those of its world and depth that come within a cell of it.
void link_neighbours(std::span<LevelSource> levels);

} // namespace tactus::content
