#include "client/present/even_pixels.h"

#include "render/draw/renderer.h"
#include "render/scene/director.h"

#include <algorithm>
#include <cmath>

namespace tactus::client {

void EvenPixels::draw_subtree(render::Renderer& renderer) {
    const float scale = renderer.state().transform.a;
    const float whole = std::ceil(scale);
    const render::Vec2 size = rounded(content_size() * whole);
    // On a dense screen the odd pixel cannot be seen, and the second pass would cost the most.
    const bool is_dense = running() && director()->viewport().pixels_per_point.x >= 2 && scale >= 3;
    const bool is_blank = std::ranges::none_of(children(), &Node::visible);
    if (is_blank || scale < 1 || std::abs(scale - std::round(scale)) < 0.001F || is_dense ||
        std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > static_cast<float>(renderer.max_texture_side())) {
        picture_ = nullptr;
        Node::draw_subtree(renderer);
        return;
    }
    if (const render::IVec2 pixels{static_cast<int>(size.x), static_cast<int>(size.y)};
        !picture_ || picture_->size() != pixels) {
        picture_ = std::make_shared<render::Texture>(pixels, render::Filter::linear);
    }
    renderer.push_target(*picture_, true);
    renderer.state().transform = render::Transform::scaling({whole, whole});
    Node::draw_subtree(renderer);
    renderer.pop_target();
    renderer.draw({.texture = picture_.get(), .source = picture_->bounds(), .destination = own_box()});
}

} // namespace tactus::client
