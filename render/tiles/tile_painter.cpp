#include "render/tiles/tile_painter.h"

#include <utility>

namespace tactus::render {
namespace {

/// Part of one row of cells, counted along the drawing order.
struct Run {
    int row = 0;
    int first = 0;
    int last = 0;
    friend auto operator<=>(const Run&, const Run&) = default;
};

} // namespace

TilePainter::TilePainter(std::shared_ptr<const TileSource> source, std::shared_ptr<const TileSet> tiles,
                         IVec2 cell_size)
    : source_(std::move(source)), tiles_(std::move(tiles)), cell_size_(cell_size) {
    TACTUS_ASSERT(source_ && tiles_ && cell_size.x > 0 && cell_size.y > 0);
}

Rect TilePainter::pixels_of(const IRect& cells) const {
    const Vec2 size = to_float(cell_size_);
    return make_rect(to_float(cells.origin()) * size, to_float(cells.size()) * size);
}

bool TilePainter::refresh() {
    const int offset = source_->max_offset();
    const std::pair current(tiles_->revision(), offset);
    if (std::exchange(measured_, current) == current) {
        return false;
    }
    const TileSet::Overhang pixels = tiles_->overhang(cell_size_);
    const auto cells = [offset](int overhang, int cell) { return (overhang + offset + cell - 1) / cell; };
    reach_ = {cells(pixels.left, cell_size_.x), cells(pixels.top, cell_size_.y), cells(pixels.right, cell_size_.x),
              cells(pixels.bottom, cell_size_.y)};
    return true;
}

IRect TilePainter::touched_by(const IRect& cells) const {
    return {cells.x - reach_.left, cells.y - reach_.top, cells.width + reach_.left + reach_.right,
            cells.height + reach_.top + reach_.bottom};
}

TilePainter::Stamp TilePainter::stamp_of(const Tile& tile, IVec2 cell, std::int64_t milliseconds) const {
    const auto [image, opaque, period] = tiles_->appearance(tile.id, milliseconds);
    if (image == nullptr) {
        return {.tile = tile, .cell = cell, .period = period};
    }
    const IVec2 size = tile.flip.diagonal ? IVec2{image->size.y, image->size.x} : image->size;
    const IRect within{image->offset.x + tile.offset.x, image->offset.y + tile.offset.y + cell_size_.y - size.y, size.x,
                       size.y};
    const IVec2 first{floor_div(within.x, cell_size_.x), floor_div(within.y, cell_size_.y)};
    const IVec2 last{floor_div(within.right() - 1, cell_size_.x), floor_div(within.bottom() - 1, cell_size_.y)};
    return {.tile = tile,
            .cell = cell,
            .quad = {.texture = image->texture.get(),
                     .source = to_float(image->source),
                     .destination =
                         make_rect(to_float(cell) * to_float(cell_size_) + to_float(within.origin()), to_float(size)),
                     .flip = tile.flip,
                     .color = {.a = tile.alpha}},
            .cells = {cell.x + first.x, cell.y + first.y, last.x - first.x + 1, last.y - first.y + 1},
            .opaque = opaque && tile.alpha == 255,
            .period = period};
}

void TilePainter::for_each_stamp(std::span<const IRect> areas, std::int64_t milliseconds,
                                 const std::function<void(const Stamp&)>& visit) {
    const int across = order_ == RenderOrder::right_down || order_ == RenderOrder::right_up ? 1 : -1;
    const int down = order_ == RenderOrder::right_down || order_ == RenderOrder::left_down ? 1 : -1;
    const IRect bounds = source_->bounds();
    std::vector<Run> runs;
    for (const IRect& area : areas) {
        const IVec2 size = touched_by(area).size();
        const IRect near = IRect{area.x - reach_.right, area.y - reach_.bottom, size.x, size.y}.intersection(bounds);
        for (int y = near.y; y < near.bottom() && !near.empty(); ++y) {
            const int one_end = near.x * across;
            const int other_end = (near.right() - 1) * across;
            runs.push_back({y * down, std::min(one_end, other_end), std::max(one_end, other_end)});
        }
    }
    std::ranges::sort(runs);

    std::optional<Run> done;
    std::vector<std::pair<Tile, IVec2>> ranked;
    for (const Run& run : runs) {
        int x = done && done->row == run.row ? std::max(run.first, done->last + 1) : run.first;
        for (; x <= run.last; ++x) {
            const IVec2 cell{x * across, run.row * down};
            stack_.clear();
            source_->read_cell(cell, stack_);
            for (const Tile& tile : stack_) {
                if (tile.rank == 0) {
                    visit(stamp_of(tile, cell, milliseconds));
                } else {
                    ranked.emplace_back(tile, cell);
                }
            }
        }
        done = {run.row, run.first, x - 1};
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first.rank; });
    for (const auto& [tile, cell] : ranked) {
        visit(stamp_of(tile, cell, milliseconds));
    }
}

} // namespace tactus::render
