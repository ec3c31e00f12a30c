#include "render/tiles/ring_buffer.h"

#include <tuple>
#include <utility>

namespace tactus::render {

IVec2 RingBuffer::slot_of(IVec2 cell) const {
    return {cell.x - floor_div(cell.x, window_.width) * window_.width,
            cell.y - floor_div(cell.y, window_.height) * window_.height};
}

std::vector<IRect> RingBuffer::split(const IRect& cells) const {
    const IVec2 slot = slot_of(cells.origin());
    const int left = std::min(cells.width, window_.width - slot.x);
    const int top = std::min(cells.height, window_.height - slot.y);
    std::vector<IRect> pieces = {{cells.x, cells.y, left, top},
                                 {cells.x + left, cells.y, cells.width - left, top},
                                 {cells.x, cells.y + top, left, cells.height - top},
                                 {cells.x + left, cells.y + top, cells.width - left, cells.height - top}};
    std::erase_if(pieces, [](const IRect& piece) { return piece.empty(); });
    return pieces;
}

void RingBuffer::invalidate(const TilePainter& painter, const IRect& cells) {
    std::erase_if(animated_, [&](const TilePainter::Stamp& stamp) { return cells.contains(stamp.cell); });
    mark_stale(painter.touched_by(cells));
}

void RingBuffer::invalidate_all() {
    animated_.clear();
    stale_ = {window_};
}

void RingBuffer::mark_stale(const IRect& cells) {
    if (const IRect inside = cells.intersection(window_); !inside.empty()) {
        stale_.push_back(inside);
    }
    if (stale_.size() > slots_.size()) { // Keeps the list bounded while the layer is hidden.
        stale_ = {window_};
    }
}

void RingBuffer::scroll_to(const IRect& window) {
    const IRect kept = window.intersection(window_);
    window_ = window;
    if (kept.empty()) {
        invalidate_all();
        return;
    }
    mark_stale({window.x, kept.y > window.y ? window.y : kept.bottom(), window.width, window.height - kept.height});
    mark_stale({kept.x > window.x ? window.x : kept.right(), kept.y, window.width - kept.width, kept.height});
}

void RingBuffer::advance_animations(const TilePainter& painter, std::int64_t milliseconds) {
    std::erase_if(animated_, [&](const TilePainter::Stamp& stamp) {
        return painter.touched_by({stamp.cell.x, stamp.cell.y, 1, 1}).intersection(window_).empty();
    });
    for (TilePainter::Stamp& stamp : animated_) {
        if (!stamp.period.contains(milliseconds)) {
            const IRect before = stamp.cells;
            stamp = painter.stamp_of(stamp.tile, stamp.cell, milliseconds);
            mark_stale(before);
            if (stamp.cells != before) {
                mark_stale(stamp.cells);
            }
        }
    }
}

void RingBuffer::update(Renderer& renderer, TilePainter& painter, const IRect& window, std::int64_t milliseconds,
                        TileStats& stats) {
    const bool resized = !texture_ || window.size() != window_.size();
    if (resized) {
        release();
        texture_ = std::make_shared<Texture>(
            IVec2{window.width * painter.cell_size().x, window.height * painter.cell_size().y});
        slots_.resize(static_cast<std::size_t>(window.width) * static_cast<std::size_t>(window.height));
    }
    scroll_to(window);
    const bool lost = !renderer.holds(*texture_);
    if (std::exchange(tint_, renderer.state().tint) != renderer.state().tint || lost) {
        invalidate_all();
    }
    advance_animations(painter, milliseconds);
    if (stale_.empty()) {
        return;
    }

    for (IRect& cells : stale_) {
        cells = cells.intersection(window_);
    }
    std::erase_if(stale_, [](const IRect& cells) { return cells.empty(); });
    renderer.push_target(*texture_, lost);
    clear_stale(renderer, painter, stats);
    renderer.state().tint = tint_;
    painter.for_each_stamp(stale_, milliseconds,
                           [&](const TilePainter::Stamp& stamp) { paint(renderer, painter, stamp, stats); });
    renderer.pop_target();

    stale_.clear();
    for (Slot& slot : slots_) {
        slot.dirty = false;
    }
    // A tile near what was redrawn may have been listed before.
    const auto key = [](const TilePainter::Stamp& stamp) {
        const Tile& tile = stamp.tile;
        return std::tuple(stamp.cell.y, stamp.cell.x, tile.id, tile.flip.diagonal, tile.offset.x, tile.offset.y);
    };
    std::ranges::sort(animated_, {}, key);
    animated_.erase(std::ranges::unique(animated_, {}, key).begin(), animated_.end());

    patches_.clear();
    for (const IRect& region : split(window_)) {
        const std::size_t first = patches_.size();
        find_patches(region);
        merge_if_cheaper(first, region, painter.cell_size());
    }
    std::ranges::partition(patches_, &Patch::opaque);
}

void RingBuffer::clear_stale(Renderer& renderer, const TilePainter& painter, TileStats& stats) {
    for (const IRect& cells : stale_) {
        for (const IRect& piece : split(cells)) {
            const IVec2 first = slot_of(piece.origin());
            bool painted = false;
            for (int y = 0; y < piece.height; ++y) {
                for (int x = 0; x < piece.width; ++x) {
                    const Slot old = std::exchange(slot_at({first.x + x, first.y + y}), {.dirty = true});
                    painted = painted || old.cover != Cover::empty;
                    stats.cells_redrawn += old.dirty ? 0 : 1;
                }
            }
            if (painted) {
                renderer.draw({.destination = painter.pixels_of({first.x, first.y, piece.width, piece.height}),
                               .color = transparent,
                               .blend = blend_replace});
            }
        }
    }
}

void RingBuffer::paint(Renderer& renderer, const TilePainter& painter, const TilePainter::Stamp& stamp,
                       TileStats& stats) {
    if (stamp.period.until != TileSet::Period().until) {
        animated_.push_back(stamp);
    }
    if (stamp.quad.texture == nullptr) {
        return;
    }
    bool drawn = false;
    const IRect cells = stamp.cells.intersection(window_);
    for (int y = cells.y; y < cells.bottom(); ++y) {
        for (int x = cells.x; x < cells.right(); ++x) {
            const IVec2 place = slot_of({x, y});
            Slot& slot = slot_at(place);
            if (!slot.dirty) {
                continue;
            }
            const Rect box = painter.pixels_of({place.x, place.y, 1, 1});
            Quad quad = stamp.quad;
            quad.destination =
                make_rect(quad.destination.origin() - painter.pixels_of({x, y, 1, 1}).origin() + box.origin(),
                          quad.destination.size());
            quad.clip = box;
            renderer.draw(quad);
            const bool fills = stamp.opaque && tint_.a == 255 && quad.destination.intersection(box) == box;
            slot.cover = std::max(slot.cover, fills ? Cover::opaque : Cover::partial);
            drawn = true;
        }
    }
    stats.tiles_drawn += drawn ? 1 : 0;
}

void RingBuffer::find_patches(const IRect& region) {
    const IVec2 first = slot_of(region.origin());
    // By the column where it starts, the patch that ends on the row above, so that equal runs merge downwards.
    std::vector<std::optional<std::size_t>> open(static_cast<std::size_t>(region.width));
    for (int y = 0; y < region.height; ++y) {
        const Slot* row = &slot_at({first.x, first.y + y});
        for (int x = 0; x < region.width;) {
            if (row[x].cover == Cover::empty) {
                ++x;
                continue;
            }
            Patch run{{region.x + x, region.y + y, 0, 1}, true};
            std::optional<std::size_t>& above = open[static_cast<std::size_t>(x)];
            for (; x < region.width && row[x].cover != Cover::empty; ++x) {
                ++run.cells.width;
                run.opaque = run.opaque && row[x].cover == Cover::opaque;
            }
            Patch* patch = above ? &patches_[*above] : nullptr;
            if (patch != nullptr && patch->cells.bottom() == run.cells.y && patch->cells.width == run.cells.width &&
                patch->opaque == run.opaque) {
                ++patch->cells.height;
            } else {
                above = patches_.size();
                patches_.push_back(run);
            }
        }
    }
}

void RingBuffer::merge_if_cheaper(std::size_t first_patch, const IRect& region, IVec2 cell_size) {
    constexpr std::int64_t quad_pixels = 1500; // Setting a quad up costs about as much as blending this many.
    const auto cost = [&](const IRect& cells) {
        return quad_pixels + std::int64_t{cells.width} * cells.height * cell_size.x * cell_size.y;
    };
    std::int64_t apart = 0;
    for (const Patch& patch : std::span(patches_).subspan(first_patch)) {
        apart += cost(patch.cells);
    }
    if (apart > cost(region)) {
        patches_.resize(first_patch);
        patches_.push_back({region});
    }
}

void RingBuffer::draw(Renderer& renderer, const TilePainter& painter, TileStats& stats) {
    const auto blit = [&](const IRect& cells, Blend blend) {
        const IVec2 slot = slot_of(cells.origin());
        renderer.draw({.texture = texture_.get(),
                       .source = painter.pixels_of({slot.x, slot.y, cells.width, cells.height}),
                       .destination = painter.pixels_of(cells),
                       .blend = blend});
    };
    const Color outer_tint = std::exchange(renderer.state().tint, white); // It is in the buffer already.
    // Turned patches would meet in T-junctions, which can crack. Whole regions share their corners.
    const bool turned = renderer.state().transform.b != 0 || renderer.state().transform.c != 0;
    for (const IRect& region : split(window_)) {
        stats.regions.push_back(painter.pixels_of(region));
        if (turned) {
            blit(region, blend_normal);
        }
    }
    for (const Patch& patch : turned ? std::span<Patch>() : patches_) {
        blit(patch.cells, patch.opaque ? blend_replace : blend_normal);
    }
    renderer.state().tint = outer_tint;
    stats.buffer_cells = window_.size();
}

} // namespace tactus::render
