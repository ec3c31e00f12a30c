#pragma once

#include "content/game/art.h"
#include "sim/world.h"

#include <map>
#include <span>

namespace tactus::content {

/// A generated level's own layers and those of the rooms that are stamped in it, as one level with one tileset.
struct StampedArt {
    struct Room {
        std::vector<const LayerArt*> layers;       ///< For each of the level's: the room's on the grid, or null.
        std::vector<const ValueGrid*> value_grids; ///< For each of the level's, likewise.
        std::uint32_t tileset = 0;
    };

    /// Layers on the physics layer's grid have no cells here, as those change. The others have what rooms put there.
    LevelArt level;
    std::vector<const LayerArt*> own_layers; ///< For each layer, the map's own that it is, or null.
    TilesetArt tileset;                      ///< The level's own tiles keep their ids.
    std::map<std::uint16_t, Room> rooms;     ///< By level.
    std::map<std::uint32_t, std::map<std::uint32_t, std::uint32_t>> ids; ///< By index in Art::tilesets, then by id.

    /// One of a room's placed tiles as it is in `tileset`, or 0.
    std::uint32_t adopted(const Room& room, std::uint32_t tile) const;
};

/// Whether a layer has a cell for each of a level's squares.
bool is_on_grid(const LayerArt& layer, const sim::Level& level);

/// `covering` is from sim::covering_stamps(). The result points into `art`.
StampedArt stamp_art(const Art& art, const sim::Game& game, const sim::GeneratedLevel& made,
                     std::span<const std::uint16_t> covering);

} // namespace tactus::content
