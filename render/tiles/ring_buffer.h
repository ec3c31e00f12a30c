#pragma once

#include "render/tiles/tile_painter.h"

namespace tactus::render {

/// A texture that holds a window of a layer's cells. Cell (x, y) always lives in slot (x mod columns, y mod rows), so
/// when the window moves, the cells that stay in it stay where they are.
class RingBuffer {
public:
    /// Cells whose tiles have changed.
    void invalidate(const TilePainter& painter, const IRect& cells);
    void invalidate_all();
    /// Gives the texture up.
    void release() { *this = {}; }

    /// Moves the window, and redraws what has been exposed, invalidated or animated since.
    void update(Renderer& renderer, TilePainter& painter, const IRect& window, std::int64_t milliseconds,
                TileStats& stats);
    /// Draws the window, in layer pixels, leaving out empty parts.
    void draw(Renderer& renderer, const TilePainter& painter, TileStats& stats);

private:
    enum class Cover : std::uint8_t { empty, partial, opaque };
    struct Slot {
        Cover cover = Cover::empty;
        bool dirty = false;
    };

    /// Cells of one region that go to the screen as one quad.
    struct Patch {
        IRect cells;
        bool opaque = false;
    };

    IVec2 slot_of(IVec2 cell) const;
    Slot& slot_at(IVec2 slot) {
        const int index = slot.y * window_.width + slot.x;
        return slots_[static_cast<std::size_t>(index)];
    }
    /// Cuts cells of the window where the buffer wraps round.
    std::vector<IRect> split(const IRect& cells) const;
    void mark_stale(const IRect& cells);
    void scroll_to(const IRect& window);
    void advance_animations(const TilePainter& painter, std::int64_t milliseconds);
    void clear_stale(Renderer& renderer, const TilePainter& painter, TileStats& stats);
    void paint(Renderer& renderer, const TilePainter& painter, const TilePainter::Stamp& stamp, TileStats& stats);
    void find_patches(const IRect& region);
    /// Many small patches can cost more than drawing their region whole, empty cells and all.
    void merge_if_cheaper(std::size_t first_patch, const IRect& region, IVec2 cell_size);

    TexturePtr texture_;
    IRect window_;
    Color tint_;
    std::vector<Slot> slots_;
    std::vector<IRect> stale_;                 ///< Cells to redraw.
    std::vector<TilePainter::Stamp> animated_; ///< Every animated tile that can reach the window, as last drawn.
    std::vector<Patch> patches_;
};

} // namespace tactus::render
