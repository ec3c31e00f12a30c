#pragma once

#include "content/import/map/builder.h"

namespace tactus::content::map::tiled {

/// Reads a Tiled map, from its XML or JSON, as the builder's one level.
void read_map(tree::Node root, Builder& builder);

} // namespace tactus::content::map::tiled
