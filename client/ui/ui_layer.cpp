#include "client/ui/ui_layer.h"

#include "render/scene/director.h"

namespace tactus::client {

void UiLayer::fit() {
    const render::Viewport& viewport = director()->viewport();
    const render::Vec2 pixels = render::to_float(viewport.area.size());
    const float least_width = pixels.y > pixels.x ? least_upright_width_ : least_size.x;
    const float most = std::min(pixels.x / least_width, pixels.y / least_size.y);
    if (most <= 0) {
        return;
    }
    // On an upright phone, rounding down could take a third off, and its pixels are too small to look uneven.
    const bool is_cramped = most < (viewport.pixels_per_point.x >= 1.5F ? 3.0F : 1.0F);
    const float pixels_per_unit = is_cramped ? most : std::floor(most);
    set_scale(pixels_per_unit / viewport.scale);
    if (content_size() != pixels / pixels_per_unit) {
        set_content_size(pixels / pixels_per_unit);
    }
}

bool is_press(const render::Event& event, render::Key key) {
    const auto* press = std::get_if<render::KeyEvent>(&event);
    return press != nullptr && press->key == key && press->down && !press->repeat;
}

bool is_press(const render::Event& event, render::PadButton button) {
    const auto* press = std::get_if<render::PadButtonEvent>(&event);
    return press != nullptr && press->button == button && press->down;
}

} // namespace tactus::client
