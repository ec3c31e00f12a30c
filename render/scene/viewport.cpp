#include "render/scene/viewport.h"

namespace tactus::render {

Viewport Viewport::make(IVec2 window_size, IVec2 pixel_size, IVec2 design_size, ScaleMode mode) {
    // A minimised window may report no size at all.
    const IRect whole{0, 0, std::max(pixel_size.x, 1), std::max(pixel_size.y, 1)};
    const Vec2 pixels = to_float(whole.size());
    const Vec2 points = to_float(IVec2{std::max(window_size.x, 1), std::max(window_size.y, 1)});
    const Vec2 density{pixels.x / points.x, pixels.y / points.y};
    if (design_size.x <= 0 || design_size.y <= 0) {
        return {pixels / density.x, whole, density.x, density};
    }

    const Vec2 design = to_float(design_size);
    float scale = std::min(pixels.x / design.x, pixels.y / design.y);
    if (mode != ScaleMode::fit && scale >= 1) {
        scale = std::floor(scale);
    }
    if (mode == ScaleMode::expand) {
        return {pixels / scale, whole, scale, density};
    }
    const Vec2 covered = rounded(design * scale);
    const int width = std::max(static_cast<int>(covered.x), 1);
    const int height = std::max(static_cast<int>(covered.y), 1);
    return {design, {(whole.width - width) / 2, (whole.height - height) / 2, width, height}, scale, density};
}

Transform Viewport::world_to_pixels() const {
    return Transform::translation(to_float(area.origin())) * Transform::scaling({scale, scale});
}

Vec2 Viewport::window_to_world(Vec2 point) const {
    return (point * pixels_per_point - to_float(area.origin())) / scale;
}

Vec2 Viewport::world_to_window(Vec2 point) const {
    const Vec2 pixel = world_to_pixels().apply(point);
    return {pixel.x / pixels_per_point.x, pixel.y / pixels_per_point.y};
}

} // namespace tactus::render
