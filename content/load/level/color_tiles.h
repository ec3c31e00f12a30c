#pragma once

#include "content/import/map/map.h"
#include "content/load/media/art_builder.h"

#include <array>
#include <map>
#include <utility>

namespace tactus::content {

/// Tiles of one plain colour, which draw the IntGrid layers of a map file that have no tileset.
class ColorTiles {
public:
    /// A layer's values as such tiles. Their ids come after any of the map's own.
    LayerGrid tiles_for(const map::Layer& layer);
    std::map<std::uint32_t, std::uint32_t> tiles_by_value(const map::Layer& layer);

    void add_to_last_tileset(ArtBuilder& builder) const;

private:
    /// By the side of a cell, and red, green and blue.
    std::map<std::pair<std::int32_t, std::array<std::uint8_t, 3>>, std::uint32_t> indices_;
};

} // namespace tactus::content
