#include "render/scene/transition.h"

#include "render/draw/renderer.h"
#include "render/scene/easing.h"
#include "render/scene/node.h"

namespace tactus::render {
namespace {

Vec2 slide_direction(Transition::Kind kind) {
    using enum Transition::Kind;
    return {kind == slide_left    ? -1.0F
            : kind == slide_right ? 1.0F
                                  : 0.0F,
            kind == slide_up     ? -1.0F
            : kind == slide_down ? 1.0F
                                 : 0.0F};
}

} // namespace

void draw_transition(Renderer& renderer, const Transition& transition, float progress, Node& from, Node& to,
                     Color background, TexturePtr& picture) {
    const Rect view = renderer.visible_rect();
    const auto capture = [&](Node& scene) {
        renderer.capture(picture, renderer.depth_test(), [&] {
            renderer.fill_rect(view, background);
            scene.visit(renderer);
        });
    };
    const auto draw_cover = [&](const Quad& quad) {
        renderer.state().depth = max_vertex_depth;
        renderer.draw(quad);
        renderer.state().depth = 0;
    };

    if (transition.kind == Transition::Kind::fade) {
        (progress < 0.5F ? from : to).visit(renderer);
        const Color veil{.a = to_channel(255 * (1 - std::abs(2 * progress - 1)))};
        draw_cover({.destination = view, .color = transition.color * veil});
    } else if (transition.kind == Transition::Kind::cross_fade) {
        from.visit(renderer);
        capture(to);
        draw_cover({picture.get(), picture->bounds(), view, {}, Color{.a = to_channel(255 * progress)}});
    } else {
        // Through a picture, so that what lies beyond a scene's edge does not slide in with it.
        const Vec2 travel = slide_direction(transition.kind) * view.size();
        const Vec2 origin = view.origin() + travel * eased(Easing::sine_in_out, progress);
        capture(from);
        draw_cover({picture.get(), picture->bounds(), make_rect(origin, view.size())});
        capture(to);
        draw_cover({picture.get(), picture->bounds(), make_rect(origin - travel, view.size())});
    }
}

} // namespace tactus::render
