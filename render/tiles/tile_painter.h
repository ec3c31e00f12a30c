#pragma once

#include "render/draw/renderer.h"
#include "render/tiles/tile_layer.h"

#include <span>

namespace tactus::render {

/// Division that rounds down, so that negative cells behave like positive ones.
inline int floor_div(int value, int divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/// Turns cells into quads, in drawing order. It knows the source, the tile set and how far tiles reach.
class TilePainter {
public:
    /// One tile, as it looks now.
    struct Stamp {
        Tile tile;
        IVec2 cell;
        Quad quad;   ///< In layer pixels, with no texture while there is nothing to see.
        IRect cells; ///< Those that it touches.
        bool opaque = false;
        TileSet::Period period;
    };

    TilePainter(std::shared_ptr<const TileSource> source, std::shared_ptr<const TileSet> tiles, IVec2 cell_size);

    IVec2 cell_size() const { return cell_size_; }
    Rect pixels_of(const IRect& cells) const;
    void set_order(RenderOrder order) { order_ = order; }

    /// Catches up with the tile set. True if it has changed since the last call.
    bool refresh();
    /// The cells that tiles in `cells` can touch.
    IRect touched_by(const IRect& cells) const;

    /// Every tile that can touch any of the areas, once, in drawing order.
    void for_each_stamp(std::span<const IRect> areas, std::int64_t milliseconds,
                        const std::function<void(const Stamp&)>& visit);

    Stamp stamp_of(const Tile& tile, IVec2 cell, std::int64_t milliseconds) const;

private:
    std::shared_ptr<const TileSource> source_;
    std::shared_ptr<const TileSet> tiles_;
    IVec2 cell_size_;
    RenderOrder order_ = RenderOrder::right_down;
    std::optional<std::pair<std::uint32_t, int>> measured_; ///< The revision and max_offset that reach_ is for.
    TileSet::Overhang reach_;                               ///< In cells.
    std::vector<Tile> stack_;
};

} // namespace tactus::render
