#pragma once

#include "content/load/level/auto_layers.h"

namespace tactus::content {

/// Which of a generated level's layers Tiled's terrain sets fill, and with which colour for each kind.
std::vector<PlannedLayer> plan_terrain_layers(LevelSource& source);

} // namespace tactus::content
