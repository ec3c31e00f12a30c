#pragma once

#include "content/import/map/builder.h"

namespace tactus::content::map::ldtk {

/// What a project defines for all of its levels, by uid.
struct Definitions {
    struct TilesetEntry {
        std::size_t index = 0;         ///< In Map::tilesets.
        bool has_file = false;         ///< LDtk's built-in icons have none.
        std::string_view opaque_tiles; ///< A 1 or a 0 for each tile.
    };

    std::map<std::int32_t, tree::Node> layers;
    std::map<std::int32_t, TilesetEntry> tilesets;
    /// Those that have been read, by the group's uid and the index of the tileset, which a level can override.
    mutable std::map<std::pair<std::int64_t, std::size_t>, std::shared_ptr<const std::vector<AutoRule>>> rule_groups;
};

std::int32_t read_uid(tree::Node node);

/// The two numbers of an array such as `px`.
sim::Vec2 read_pair(tree::Node node);

/// The fields of a level or an entity. A point counts in the cells of `layer`.
Properties read_fields(tree::Node owner, const Layer& layer);

/// Adds a layer instance to the level: as none, one or two layers.
void read_layer(tree::Node node, tree::Node level_node, const Definitions& definitions, Level& level, Builder& builder);

/// Counts a layer's cells and entities toward the limits, and stores nothing. False past one.
bool count_layer(tree::Node node, Builder& builder);

} // namespace tactus::content::map::ldtk
