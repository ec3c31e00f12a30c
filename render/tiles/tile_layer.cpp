#include "render/tiles/tile_layer.h"

#include "render/tiles/ring_buffer.h"

namespace tactus::render {
namespace {

/// 64 MiB. A view that needs more is zoomed so far out that a buffer would save nothing.
constexpr float max_buffer_pixels = 4096 * 4096;

/// The cells under a view, and a spare row and column. Its size depends on the view's size alone, so that scrolling
/// never remakes the buffer.
IRect window_over(const Rect& view, Vec2 cell) {
    const auto whole = [](float cells) { return static_cast<int>(std::fmin(std::fmax(cells, -5e8F), 5e8F)); };
    constexpr float slack = 1e-4F; // Cells. Rounding must not add a column to a view that is a whole number wide.
    return {whole(std::floor(view.x / cell.x)), whole(std::floor(view.y / cell.y)),
            whole(std::ceil(view.width / cell.x - slack)) + 1, whole(std::ceil(view.height / cell.y - slack)) + 1};
}

} // namespace

TileLayer::TileLayer(std::shared_ptr<const TileSource> source, std::shared_ptr<const TileSet> tiles, IVec2 cell_size)
    : painter_(std::make_unique<TilePainter>(std::move(source), std::move(tiles), cell_size)),
      buffer_(std::make_unique<RingBuffer>()) {}

TileLayer::~TileLayer() = default;

void TileLayer::set_render_order(RenderOrder order) {
    painter_->set_order(order);
    invalidate_all();
}

void TileLayer::invalidate(const IRect& cells) {
    buffer_->invalidate(*painter_, cells);
}

void TileLayer::invalidate_all() {
    buffer_->invalidate_all();
}

void TileLayer::draw_scenery(Renderer& renderer) {
    stats_ = {};
    if (painter_->refresh()) {
        invalidate_all();
    }
    const std::int64_t milliseconds = std::llround(time() * 1000);
    const IRect window = window_over(renderer.visible_rect(), to_float(painter_->cell_size()));
    const Vec2 pixels = painter_->pixels_of(window).size();
    if (buffered_ && pixels.x * pixels.y <= max_buffer_pixels &&
        std::max(pixels.x, pixels.y) <= static_cast<float>(renderer.max_texture_side())) {
        buffer_->update(renderer, *painter_, window, milliseconds, stats_);
        buffer_->draw(renderer, *painter_, stats_);
    } else {
        buffer_->release();
        painter_->for_each_stamp({&window, 1}, milliseconds, [&](const TilePainter::Stamp& stamp) {
            if (stamp.quad.texture != nullptr) {
                renderer.draw(stamp.quad);
                ++stats_.tiles_drawn;
            }
        });
    }
    if (show_seams_) {
        const float screen_pixel = 1 / length({renderer.state().transform.a, renderer.state().transform.b});
        for (const Rect& region : stats_.regions) {
            renderer.stroke_rect(region, Color::rgb(0xFF00FF), screen_pixel);
        }
    }
}

} // namespace tactus::render
