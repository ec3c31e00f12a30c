#include "render/ui/widget.h"

#include "render/draw/renderer.h"

namespace tactus::render {

const WidgetColors& Widget::colors(bool pressed) const {
    if (!enabled()) {
        return theme_.disabled;
    }
    if (pressed) {
        return theme_.pressed;
    }
    return selected() ? theme_.selected : theme_.normal;
}

void Widget::draw_box(Renderer& renderer, const WidgetColors& colors) const {
    const auto [width, height] = content_size();
    renderer.fill_rect({1, 1, width - 2, height - 2}, colors.fill);
    // The corner pixels are left out, which rounds the box.
    for (const Rect& edge : {Rect{1, 0, width - 2, 1}, Rect{1, height - 1, width - 2, 1}, Rect{0, 1, 1, height - 2},
                             Rect{width - 1, 1, 1, height - 2}}) {
        renderer.fill_rect(edge, colors.outline);
    }
}

} // namespace tactus::render
