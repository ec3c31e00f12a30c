#pragma once

#include "render/tiles/tile_set.h"

#include <vector>

namespace tactus::render {

/// One tile in a cell.
struct Tile {
    TileId id = 0;
    Flip flip;
    std::uint8_t alpha = 255;
    IVec2 offset; ///< Pixels off the grid, within the source's max_offset.
    /// Tiles with a rank are drawn after those with none, by rising rank, whatever cells they are in.
    std::uint32_t rank = 0;
};

/// Where a TileLayer reads its cells. It asks only for cells near the view, and only when it must redraw them.
class TileSource {
public:
    virtual ~TileSource() = default;

    /// In cells, which may be negative. No cell outside is asked for.
    virtual IRect bounds() const = 0;
    /// Appends the cell's tiles, lowest first.
    virtual void read_cell(IVec2 cell, std::vector<Tile>& tiles) const = 0;
    /// The most pixels by which any Tile::offset moves a tile, on either axis.
    virtual int max_offset() const { return 0; }
};

} // namespace tactus::render
