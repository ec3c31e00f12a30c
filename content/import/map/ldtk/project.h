#pragma once

#include "content/import/map/builder.h"

namespace tactus::content::map::ldtk {

/// Reads every level of every world of an LDtk project.
void read_project(tree::Node root, Builder& builder);

} // namespace tactus::content::map::ldtk
