#include "client/hud/hud.h"

#include "client/present/stage.h"

namespace tactus::client {

using render::Vec2;

Hud::Hud(std::shared_ptr<const Kit> kit, Share share) : kit_(std::move(kit)) {
    for (const ui::HudItem& item : kit_->interface().hud) {
        if (share == Share::all || item.is_personal == (share == Share::personal)) {
            elements_.push_back(add<Element>(kit_->interface().widgets[item.widget]));
        }
    }
}

std::optional<Vec2> Hud::pointer_of(const Subject& subject, const Stage& stage) const {
    if (!subject.seat || !kit_->shows_pointers) {
        return std::nullopt;
    }
    // The world has the aim a tick late, which would make a crosshair swim behind the mouse.
    if (kit_->mouse && !kit_->local_seats.empty() && kit_->local_seats.front() == subject.seat) {
        return window_to_node(*kit_->mouse);
    }
    const sim::Controls& controls = subject.view->current->players[*subject.seat].controls;
    const render::Rect& area = stage.area();
    if ((controls.aim_x == 0 && controls.aim_y == 0) || area.empty()) {
        return std::nullopt;
    }
    const Vec2 aim = render::to_float(render::IVec2{controls.aim_x, controls.aim_y});
    return world_to_node(stage.node_to_world((aim - area.origin()) * (stage.content_size().x / area.width)));
}

void Hud::show(const View& view, std::optional<std::uint16_t> seat, const Stage& stage) {
    Subject subject = Subject::of_player(view, *kit_, seat);
    subject.level = stage.level();
    Pass pass = clock_.start(view);
    for (const auto& element : elements_) {
        element->show(subject, content_size(), pass);
        const Vec2 share = element->anchor_share(ui::Anchor::top_left);
        const std::optional<Vec2> place =
            element->declared().anchor == ui::Anchor::pointer ? pointer_of(subject, stage) : content_size() * share;
        element->set_visible(element->visible() && place);
        element->put(place.value_or(Vec2{}), share);
    }
}

void Nameplates::show(const View& view, std::span<const sim::Object* const> objects, const sim::Object* own) {
    constexpr std::size_t most_shown = 1024; // More could not be read.
    constexpr Vec2 room{256, 256};
    const ui::Interface& interface = kit_->interface();
    auto earlier = std::exchange(elements_, {});
    Pass pass = clock_.start(view);
    for (std::size_t index = 0; index < interface.nameplates.size(); ++index) {
        const ui::Nameplate& plate = interface.nameplates[index];
        for (const sim::Object* object : objects) {
            const Key key{index, object->key};
            if (elements_.size() == most_shown || !sim::derives_from(*view.game, object->type, plate.type) ||
                (object == own && !plate.show_own) || elements_.contains(key)) {
                continue;
            }
            auto known = earlier.extract(key);
            const auto element = known ? known.mapped() : add<Element>(interface.widgets[plate.widget]);
            elements_.emplace(key, element);
            element->show(Subject::of_object(view, *kit_, *object), room, pass);

            // It stands on whole pixels of its own, but moves as smoothly as its object does.
            const render::Rect body = view.body_of(*object);
            element->put({}, {0.5F, 1});
            element->set_position(element->position() + body.origin() +
                                  body.size() * element->anchor_share(ui::Anchor::top));
        }
    }
    for (const auto& [key, gone] : earlier) {
        gone->remove_from_parent();
    }
}

} // namespace tactus::client
