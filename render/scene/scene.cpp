#include "render/scene/scene.h"

#include "render/draw/renderer.h"

namespace tactus::render {
namespace {

void place_like_a_sheet(Node& node) {
    node.set_anchor({0.5F, 0.5F});
    node.set_position_relative_to_anchor(false);
}

/// Calls a copy, because a handler may replace itself.
template <typename Kind>
bool handled_by(const std::function<bool(const Kind&)>& handler, const Kind* event) {
    return handler && event != nullptr && std::function<bool(const Kind&)>(handler)(*event);
}

} // namespace

Scene::Scene() {
    place_like_a_sheet(*this);
}

Layer::Layer(Color background) : background_(background) {
    place_like_a_sheet(*this);
}

bool Layer::on_event(const Event& event) {
    return handled_by(key_handler, std::get_if<KeyEvent>(&event)) ||
           handled_by(touch_handler, std::get_if<TouchEvent>(&event)) || handled_by(event_handler, &event) ||
           Node::on_event(event);
}

void Layer::draw(Renderer& renderer) {
    // Under its own camera, the layer's box is no longer what shows.
    renderer.fill_rect(camera() ? renderer.visible_rect() : own_box(), background_);
}

} // namespace tactus::render
