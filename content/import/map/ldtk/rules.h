#pragma once

#include "content/import/map/ldtk/layers.h"

namespace tactus::content::map::ldtk {

/// The rules that apply to a layer instance, with its seed and its source. Most games use none, so a number that makes
/// no sense is brought within range without a word.
RuleLayer read_rules(tree::Node instance, tree::Node definition, tree::Node level, const Definitions& definitions,
                     const Definitions::TilesetEntry& tileset, const Map& map);

} // namespace tactus::content::map::ldtk
