#pragma once

#include "content/load/level/color_tiles.h"
#include "content/load/level/level_source.h"
#include "content/load/media/art_builder.h"

namespace tactus::content {

/// Collects the art of one map file's levels.
class MapArtBuilder {
public:
    /// `folder` is where the map's images must be, if anywhere.
    MapArtBuilder(ArtBuilder& builder, const map::Map& map, const GameFolder* folder)
        : builder_(builder), map_(map), folder_(folder) {}

    /// Takes the cells out of `level`. `source` says what a game made of it, and is null for a bare map.
    void add_level(map::Level& level, LevelSource* source);

    /// Adds the tiles that the levels showed.
    void finish();

private:
    std::optional<LayerArt> take_layer(map::Layer& layer, const LevelSource* source);
    void add_filling(AutoLayer filling, LevelArt& art);

    ArtBuilder& builder_;
    const map::Map& map_;
    const GameFolder* folder_;
    std::set<std::uint32_t> tiles_;
    ColorTiles color_tiles_;
};

} // namespace tactus::content
