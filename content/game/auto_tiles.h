#pragma once

#include "content/game/layer_grid.h"
#include "sim/fixed.h"

#include <cstdint>
#include <string>
#include <vector>

// How a generated level gets its pictures: by LDtk's auto-layer rules, or from one of Tiled's terrain sets.

namespace tactus::content {

/// One of LDtk's rules: where the IntGrid values around a cell match a pattern, it draws tiles there.
struct AutoRule {
    static constexpr std::int32_t max_size = 9;
    static constexpr std::int32_t anything = 1'000'001; ///< In a pattern: any value but 0.
    static constexpr std::int32_t first_group = 1000;   ///< And any value of group n is this times n + 1.
    static constexpr std::int32_t reach = 4096;         ///< Of its tiles from their cell, in pixels.
    static constexpr std::int32_t max_octaves = 8;

    /// The numbers are stored in packs.
    enum class Checker : std::uint8_t { none, horizontal, vertical };

    struct Tile {
        std::uint32_t tile = 0;
        std::int32_t x = 0; ///< Pixels from its cell. A flip of the rule mirrors them.
        std::int32_t y = 0;
        bool is_opaque = false; ///< Then no later rule draws in its cell.
    };
    struct Output {
        std::vector<Tile> tiles;
    };

    std::int32_t uid = 0;              ///< Part of the seed of its choices.
    std::int32_t size = 1;             ///< Odd.
    std::vector<std::int32_t> pattern; ///< Row by row. 0 asks nothing, and a negative number asks for the opposite.
    std::int32_t outside_value = -1;   ///< What lies outside the level. At -1, a pattern that asks there fails.
    std::vector<Output> outputs;       ///< One is chosen for each cell.
    std::uint8_t alpha = 255;
    std::uint8_t percent = 100; ///< Of the cells that match.
    bool breaks_on_match = true;
    bool flips_x = false;
    bool flips_y = false;
    Rect spacing{0, 0, 1, 1}; ///< It applies from this cell, once in so many columns and rows.
    Checker checker = Checker::none;
    Rect scatter{0, 0, 1, 1}; ///< Its tiles are moved by one of these pixels.
    sim::Fixed noise_scale;   ///< Unless it is 0, the rule applies only in patches about 1 / this many cells across.
    std::int32_t noise_seed = 0;
    std::int32_t noise_octaves = 1;
};

/// A tile of a terrain set, under one of the flips that its tileset allows.
struct TerrainTile {
    std::uint32_t tile = 0;
    std::uint64_t colors = 0; ///< A byte for each edge and corner, clockwise from the top in the lowest. 0 is none.
    std::uint32_t weight = 1; ///< Against the others that fit as well.
};

/// What fills one tile layer. It has rules or terrain.
struct AutoLayer {
    static constexpr std::size_t max_rules = 4096;
    static constexpr std::size_t max_terrain_tiles = 1U << 16U;

    std::uint32_t layer = 0; ///< Index in LevelArt::layers.

    std::vector<AutoRule> rules; ///< The first is tried first, and drawn on top.
    std::uint32_t grid = 0;      ///< Index in LevelArt::value_grids.
    std::int32_t seed = 0;
    std::string hidden_by; ///< The name of a tile layer. No rule draws where that has a tile.

    std::vector<TerrainTile> terrain;
    std::vector<std::uint8_t> kind_colors; ///< For each of Game::tile_kinds, or 0.
    std::vector<std::uint8_t> color_ranks; ///< From colour 0. Where cells meet, the lowest has the edge or corner.
};

/// An LDtk IntGrid layer, which rules read.
struct ValueGrid {
    struct Membership {
        std::int32_t value = 0;
        std::int32_t group = 0;
    };

    std::string name;
    std::int32_t cell_size = 0; ///< Pixels.
    LayerGrid cells;
    std::vector<std::int32_t> kind_values; ///< For each of Game::tile_kinds, or 0. Only in a generated level.
    std::vector<Membership> groups;        ///< By rising value. Likewise.
};

} // namespace tactus::content
