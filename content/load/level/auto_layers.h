#pragma once

#include "content/game/auto_tiles.h"
#include "content/load/level/color_tiles.h"
#include "content/load/level/level_source.h"

namespace tactus::content {

/// What fills one of a generated level's layers.
struct PlannedLayer {
    std::size_t position = 0;           ///< In map::Level::layers.
    std::optional<map::Layer> unlisted; ///< If it is set, this goes before that layer, and is what is filled.
    AutoLayer filling;
};

/// A level's IntGrid layers. Those of a generated level say what value each kind has.
std::vector<ValueGrid> value_grids_of(LevelSource& source);

/// A generated level's rules, terrain sets and plain colours, by rising position.
std::vector<PlannedLayer> plan_auto_layers(LevelSource& source, const std::vector<ValueGrid>& grids,
                                           ColorTiles& colors);

} // namespace tactus::content
