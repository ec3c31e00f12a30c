#pragma once

#include "content/import/map/builder.h"

namespace tactus::content::map::tiled {

/// A map holds only the values that differ from their class's, and in JSON not their types. This fills in the rest from
/// the nearest `.tiled-project` file, if there is one.
void apply_classes(tree::Node root, Builder& builder);

} // namespace tactus::content::map::tiled
