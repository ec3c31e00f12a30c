#include "client/ui/message_feed.h"

#include "client/ui/style.h"
#include "render/motion/actions.h"
#include "render/nodes/shapes.h"

#include <ranges>

namespace tactus::client {

void MessageFeed::post(std::string_view text, render::Color color) {
    namespace actions = render::actions;
    constexpr std::size_t most_shown = 5;
    constexpr render::Vec2 padding{4, 2};
    if (children().size() == most_shown) {
        remove_child(*children().front());
    }
    const auto plate = add<render::Rectangle>(render::Vec2{}, render::ShapeStyle{render::Color::rgb(0x181425, 190)});
    const auto label = style::add_label(*plate, font_, style::shortened(text, 200), color);
    label->set_wrap_width(UiLayer::least_size.x * 0.75F);
    label->set_position(padding);
    plate->set_content_size(label->content_size() + padding * 2);
    const float seconds_to_read = 4 + static_cast<float>(label->text().size()) / 20;
    plate->run_action(
        actions::sequence({actions::delay(seconds_to_read), actions::fade_to(0.5F, 0), actions::remove_self()}));
}

void MessageFeed::update(float /*seconds*/) {
    float y = content_size().y - floor - 4;
    for (const render::NodePtr& plate : children() | std::views::reverse) {
        style::pin(*plate, {4, y}, {0, 1});
        y -= plate->content_size().y + 1;
    }
}

} // namespace tactus::client
