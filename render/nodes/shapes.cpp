#include "render/nodes/shapes.h"

#include "render/draw/renderer.h"

namespace tactus::render {

void Rectangle::draw(Renderer& renderer) {
    renderer.fill_rect(own_box(), style.fill);
    renderer.stroke_rect(own_box(), style.outline, style.thickness);
}

void Circle::draw(Renderer& renderer) {
    renderer.draw_ring(own_box().center(), 0, radius(), style.fill);
    renderer.draw_ring(own_box().center(), std::max(radius() - style.thickness, 0.0F), radius(), style.outline);
}

void Line::draw(Renderer& renderer) {
    for (std::size_t i = 1; i < points.size(); ++i) {
        renderer.draw_line(points[i - 1], points[i], white, thickness);
        if (i + 1 < points.size()) {
            renderer.draw_ring(points[i], 0, thickness / 2, white); // Fills the notch at a bend.
        }
    }
}

} // namespace tactus::render
