#pragma once

#include "render/tiles/parallax_layer.h"
#include "render/tiles/tile_source.h"

namespace tactus::render {

class RingBuffer;
class TilePainter;

/// Which way the cells of a row, and then the rows, are drawn. It matters where tiles overlap.
enum class RenderOrder : std::uint8_t { right_down, right_up, left_down, left_up };

/// What the last frame took.
struct TileStats {
    int cells_redrawn = 0; ///< Empty ones too.
    int tiles_drawn = 0;
    IVec2 buffer_cells;        ///< {0, 0} if the layer was drawn tile by tile.
    std::vector<Rect> regions; ///< The 1, 2 or 4 pieces in which the buffer reached the screen, in layer pixels.
};

/// A grid of tiles, with cell (0, 0) at the node's origin, drawn through a ring buffer one cell larger than the view.
/// As in Tiled, tint and opacity apply tile by tile; changing them redraws the view.
class TileLayer : public ParallaxLayer {
public:
    TileLayer(std::shared_ptr<const TileSource> source, std::shared_ptr<const TileSet> tiles, IVec2 cell_size);
    ~TileLayer() override;

    void set_render_order(RenderOrder order);
    /// Call when cells of the source have changed.
    void invalidate(IVec2 cell) { invalidate(IRect{cell.x, cell.y, 1, 1}); }
    void invalidate(const IRect& cells);
    void invalidate_all();

    /// When off, tiles go straight to the screen every frame, as they do for a view too large to buffer.
    void set_buffered(bool buffered) { buffered_ = buffered; }
    /// Outlines the buffer's regions, for debugging.
    void set_show_seams(bool show) { show_seams_ = show; }
    const TileStats& stats() const { return stats_; }

protected:
    void draw_scenery(Renderer& renderer) override;

private:
    std::unique_ptr<TilePainter> painter_;
    std::unique_ptr<RingBuffer> buffer_;
    TileStats stats_;
    bool buffered_ = true;
    bool show_seams_ = false;
};

} // namespace tactus::render
