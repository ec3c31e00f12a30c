#include "render/ui/button.h"

namespace tactus::render {

Button::Button(const Theme& theme, std::string_view text, std::function<void()> action)
    : Widget(theme), on_activate(std::move(action)), label_(add<Label>(theme.font, text)),
      value_(add<Label>(theme.font)) {
    grow_to_fit();
}

void Button::set_text(std::string_view text) {
    label_->set_text(text);
    grow_to_fit();
}

void Button::set_value(std::string_view value) {
    value_->set_text(value);
    grow_to_fit();
}

void Button::grow_to_fit() {
    Vec2 needed = label_->content_size() + theme().padding * 2;
    if (!value_->text().empty()) {
        needed.x += theme().padding.x * 2 + value_->content_size().x;
    }
    set_content_size({std::max(content_size().x, std::ceil(needed.x)), std::max(content_size().y, needed.y)});
}

void Button::activate() {
    if (!on_activate) {
        adjust(1);
    } else if (enabled()) {
        std::function<void()>{on_activate}(); // A copy, because it may destroy the button.
    }
}

bool Button::adjust(int step) {
    if (!on_adjust || !enabled()) {
        return false;
    }
    std::function<void(int)>{on_adjust}(step);
    return true;
}

bool Button::on_touch(const TouchEvent& touch) {
    const bool inside = covers(touch.window_position);
    if (touch.phase == TouchPhase::began && inside && !touch_) {
        touch_ = touch.id;
    }
    if (touch_ != touch.id) {
        return inside;
    }
    const bool over = touch.phase == TouchPhase::ended || touch.phase == TouchPhase::cancelled;
    pressed_ = inside && !over;
    if (over) {
        touch_.reset();
    }
    if (touch.phase == TouchPhase::ended && inside && visible()) {
        activate();
    }
    return true;
}

void Button::draw(Renderer& renderer) {
    const WidgetColors& look = colors(pressed_);
    draw_box(renderer, look);
    const Vec2 middle = rounded((content_size() - label_->content_size()) / 2);
    label_->set_position({value_->text().empty() ? middle.x : theme().padding.x, middle.y});
    value_->set_position({content_size().x - theme().padding.x - value_->content_size().x, middle.y});
    label_->set_color(look.text);
    value_->set_color(look.text);
}

} // namespace tactus::render
