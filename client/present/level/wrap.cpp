#include "client/present/level/wrap.h"

#include "render/draw/renderer.h"

namespace tactus::client {

void draw_laps(render::Renderer& renderer, const Wrap& wrap, const std::function<void(render::Vec2 lap)>& paint) {
    constexpr float overhang = 128; // Pixels.
    const render::Rect visible = renderer.visible_rect();
    const render::Rect& level = wrap.bounds;
    const render::Rect box{wrap.x ? level.x - overhang : visible.x, wrap.y ? level.y - overhang : visible.y,
                           wrap.x ? level.width + 2 * overhang : visible.width,
                           wrap.y ? level.height + 2 * overhang : visible.height};
    const render::Transform outer = renderer.state().transform;
    wrap.for_each_lap(box, visible, [&](render::Vec2 lap) {
        renderer.state().transform = outer * render::Transform::translation(lap);
        paint(lap);
    });
    renderer.state().transform = outer;
}

void Repeater::draw(render::Renderer& renderer) {
    draw_laps(renderer, wrap, [&](render::Vec2 lap) {
        if (lap != render::Vec2{}) {
            for (const render::NodePtr& child : children()) {
                child->visit(renderer);
            }
        }
    });
}

} // namespace tactus::client
