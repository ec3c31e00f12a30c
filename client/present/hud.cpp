#include "client/present/hud.h"

#include "client/present/camera_view.h"

namespace tactus::client {

using render::Vec2;

Hud::Hud(std::shared_ptr<const WidgetContext> context, Share share) : context_(std::move(context)) {
    for (const ui::HudItem& item : context_->interface().hud) {
        if (share == Share::all || item.is_personal == (share == Share::personal)) {
            elements_.push_back(add<Element>(context_->interface().widgets[item.widget]));
        }
    }
}

std::optional<Vec2> Hud::pointer_of(const Subject& subject, const CameraView& camera_view) const {
    if (!subject.seat || !context_->shows_pointers) {
        return std::nullopt;
    }
    // The world has the aim a tick late, which would make a crosshair swim behind the mouse.
    if (context_->mouse && !context_->local_seats.empty() && context_->local_seats.front() == subject.seat) {
        return window_to_node(*context_->mouse);
    }
    const sim::Controls& controls = subject.view->current->players[*subject.seat].controls;
    const render::Rect& area = camera_view.area();
    if ((controls.aim_x == 0 && controls.aim_y == 0) || area.empty()) {
        return std::nullopt;
    }
    const Vec2 aim = render::to_float(render::IVec2{controls.aim_x, controls.aim_y});
    return world_to_node(
        camera_view.node_to_world((aim - area.origin()) * (camera_view.content_size().x / area.width)));
}

void Hud::show(const WorldView& view, std::optional<std::uint16_t> seat, const CameraView& camera_view) {
    Subject subject = Subject::of_player(view, *context_, seat);
    subject.level = camera_view.level();
    WidgetPass pass = clock_.start(view);
    for (const auto& element : elements_) {
        element->show(subject, content_size(), pass);
        const Vec2 share = element->anchor_share(ui::Anchor::top_left);
        const std::optional<Vec2> place = element->declared().anchor == ui::Anchor::pointer
                                              ? pointer_of(subject, camera_view)
                                              : content_size() * share;
        element->set_visible(element->visible() && place);
        element->put(place.value_or(Vec2{}), share);
    }
}

void Hud::add_boxes(std::vector<render::Rect>& boxes) const {
    for (const auto& element : elements_) {
        if (element->visible() && element->declared().anchor != ui::Anchor::pointer) {
            boxes.push_back(element->box_in_world());
        }
    }
}

} // namespace tactus::client
