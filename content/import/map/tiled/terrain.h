#pragma once

#include "content/import/map/map.h"
#include "content/import/tree/tree.h"

namespace tactus::content::map::tiled {

/// Reads a tileset's terrain sets, in today's form and those from before Tiled 1.5. Most games use none, so a part that
/// makes no sense is left out without a word.
void read_terrain_sets(tree::Node node, Tileset& tileset);

/// Of a tile or a colour.
sim::Fixed read_probability(tree::Node owner);

} // namespace tactus::content::map::tiled
