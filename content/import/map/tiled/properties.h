#pragma once

#include "content/import/map/map.h"
#include "content/import/tree/tree.h"

namespace tactus::content::map::tiled {

/// The custom properties of a map, layer, tileset, tile or object.
Properties read_properties(tree::Node owner);

Properties read_property_list(const std::vector<tree::Node>& nodes);

/// Tiled's JSON before 1.2 had one object of values and one of their types.
Properties read_old_properties(tree::Node values, tree::Node types);

/// `class`, which all versions but 1.9 call `type` on tiles and objects.
std::string read_class(tree::Node owner);

/// Adds what `own` does not set itself.
void inherit(Properties& own, const Properties& inherited);

/// About how much memory a copy takes.
std::size_t bytes_in(const Properties& properties);

} // namespace tactus::content::map::tiled
