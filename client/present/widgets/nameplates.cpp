#include "client/present/widgets/nameplates.h"

namespace tactus::client {

using render::Vec2;

void Nameplates::show(const WorldView& view, std::span<const sim::Object* const> objects, const sim::Object* own) {
    constexpr std::size_t most_shown = 1024; // More could not be read.
    constexpr Vec2 room{256, 256};
    const ui::Interface& interface = context_->interface();
    auto earlier = std::exchange(elements_, {});
    WidgetPass pass = clock_.start(view);
    start_values(*context_);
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
            element->show(Subject::of_object(view, *context_, *object), room, pass);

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
