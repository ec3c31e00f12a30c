#include "render/ui/menu.h"

#include "render/draw/renderer.h"

#include <utility>

namespace tactus::render {

Menu::Menu(Theme theme, Direction direction) : theme_(std::move(theme)), direction_(direction) {}

std::shared_ptr<Button> Menu::add_button(std::string_view text, std::function<void()> action) {
    auto button = std::make_shared<Button>(theme_, text, std::move(action));
    add_item(button);
    return button;
}

void Menu::add_item(const std::shared_ptr<Widget>& item) {
    items_.push_back(item);
    add_child(item);
    lay_out();
}

void Menu::clear() {
    for (const std::shared_ptr<Widget>& item : std::exchange(items_, {})) {
        remove_child(*item);
    }
    selection_.reset();
    lay_out();
}

void Menu::set_spacing(float spacing) {
    spacing_ = spacing;
    lay_out();
}

void Menu::set_min_item_width(float width) {
    min_item_width_ = width;
    lay_out();
}

void Menu::set_max_shown(std::size_t count) {
    max_shown_ = count;
    lay_out();
}

std::size_t Menu::shown_count() const {
    return max_shown_ == 0 ? items_.size() : std::min(max_shown_, items_.size());
}

void Menu::select(std::size_t index) {
    if (index >= items_.size() || !items_[index]->enabled() || selection_ == index) {
        return;
    }
    selection_ = index;
    for (std::size_t i = 0; i < items_.size(); ++i) {
        items_[i]->set_selected(i == index);
    }
    lay_out();
    if (const auto notify = on_select) {
        notify(index);
    }
}

void Menu::update(float /*seconds*/) {
    lay_out(); // Items may have grown, or been disabled or tapped.
}

std::optional<std::size_t> Menu::selection() const {
    auto chosen = std::ranges::find_if(items_, [](const auto& item) { return item->selected() && item->enabled(); });
    if (chosen == items_.end()) {
        chosen = std::ranges::find_if(items_, &Node::enabled);
    }
    return chosen == items_.end() ? std::nullopt : std::optional(static_cast<std::size_t>(chosen - items_.begin()));
}

void Menu::lay_out() {
    selection_ = selection();
    const std::size_t shown = shown_count();
    first_shown_ = std::min(first_shown_, items_.size() - shown);
    if (selection_) {
        first_shown_ = std::clamp(first_shown_, std::max(*selection_ + 1, shown) - shown, *selection_);
    }
    float width = min_item_width_;
    for (const std::shared_ptr<Widget>& item : items_) {
        width = std::max(width, item->content_size().x);
    }
    Vec2 next;
    Vec2 size;
    for (std::size_t i = 0; i < items_.size(); ++i) {
        Widget& item = *items_[i];
        item.set_selected(selection_ == i);
        item.set_visible(i >= first_shown_ && i < first_shown_ + shown);
        item.set_content_size({width, item.content_size().y});
        if (item.visible()) {
            item.set_position(next + item.anchor_point());
            size = {next.x + width, std::max(size.y, next.y + item.content_size().y)};
            next +=
                direction_ == Direction::row ? Vec2{width + spacing_, 0} : Vec2{0, item.content_size().y + spacing_};
        }
    }
    set_content_size(size);
}

bool Menu::move(int step, bool wrap) {
    if (!selection_) {
        return false;
    }
    const auto count = std::ssize(items_);
    for (std::ptrdiff_t distance = 1; distance < count; ++distance) {
        const std::ptrdiff_t place = static_cast<std::ptrdiff_t>(*selection_) + step * distance;
        const auto index = static_cast<std::size_t>((place + count) % count);
        if ((wrap || (place >= 0 && place < count)) && items_[index]->enabled()) {
            select(index);
            break;
        }
    }
    return true;
}

bool Menu::steer(IVec2 way) {
    const int along = direction_ == Direction::column ? way.y : way.x;
    if (along != 0) {
        return move(along);
    }
    return selection_ && std::shared_ptr(items_[*selection_])->adjust(way.x - way.y);
}

bool Menu::activate() {
    if (!selection_) {
        return false;
    }
    std::shared_ptr(items_[*selection_])->activate(); // Held, because it may clear the menu.
    return true;
}

bool Menu::go_back() {
    const std::function<void()> back = on_back;
    if (back) {
        back();
    }
    return back != nullptr;
}

bool Menu::on_key(const KeyEvent& key) {
    if (!key.down || key.alt || key.ctrl) {
        return false;
    }
    switch (key.key) {
    case Key::up:
    case Key::down:
        return steer({0, key.key == Key::up ? -1 : 1});
    case Key::left:
    case Key::right:
        return steer({key.key == Key::left ? -1 : 1, 0});
    case Key::tab:
        return move(key.shift ? -1 : 1);
    case Key::enter:
    case Key::keypad_enter:
    case Key::space:
        return key.repeat || activate();
    case Key::escape:
        return !key.repeat && go_back();
    default:
        return false;
    }
}

bool Menu::on_pad_button(PadButton button) {
    switch (button) {
    case PadButton::up:
    case PadButton::down:
        return steer({0, button == PadButton::up ? -1 : 1});
    case PadButton::left:
    case PadButton::right:
        return steer({button == PadButton::left ? -1 : 1, 0});
    case PadButton::a:
        return activate();
    case PadButton::b:
        return go_back();
    default:
        return false;
    }
}

bool Menu::on_stick(const PadAxisEvent& stick) {
    if (stick.axis != PadAxis::left_x && stick.axis != PadAxis::left_y) {
        return false;
    }
    // The gap between the two thresholds keeps a trembling stick from stepping twice.
    constexpr float pushed = 0.6F;
    constexpr float let_go = 0.3F;
    int& lean = stick_leans_[{stick.pad, stick.axis}];
    const int way = stick.value < 0 ? -1 : 1;
    if (std::abs(stick.value) < let_go) {
        lean = 0;
    } else if (std::abs(stick.value) > pushed && std::exchange(lean, way) != way) {
        return steer(stick.axis == PadAxis::left_x ? IVec2{way, 0} : IVec2{0, way});
    }
    return false;
}

bool Menu::on_event(const Event& event) {
    lay_out();
    if (const auto* button = std::get_if<PadButtonEvent>(&event)) {
        return button->down && on_pad_button(button->button);
    }
    if (const auto* stick = std::get_if<PadAxisEvent>(&event)) {
        return on_stick(*stick);
    }
    if (const auto* wheel = std::get_if<WheelEvent>(&event); wheel != nullptr && wheel->notches.y != 0) {
        return covers(wheel->window_position) && move(wheel->notches.y < 0 ? -1 : 1, false);
    }
    if (const auto* mouse = std::get_if<MouseMoveEvent>(&event)) {
        const auto under = std::ranges::find_if(
            items_, [&](const auto& item) { return item->visible() && item->covers(mouse->window_position); });
        select(static_cast<std::size_t>(under - items_.begin()));
    }
    return Node::on_event(event);
}

/// Empty unless items are hidden on that side.
Rect Menu::scroll_arrow_box(int step) const {
    if (step < 0 ? first_shown_ == 0 : first_shown_ + shown_count() >= items_.size()) {
        return {};
    }
    const float depth = theme_.font->line_height();
    const auto [width, height] = content_size();
    return direction_ == Direction::column ? Rect{0, step < 0 ? -depth : height, width, depth}
                                           : Rect{step < 0 ? -depth : width, 0, depth, height};
}

bool Menu::on_touch(const TouchEvent& touch) {
    for (const int step : {-1, 1}) {
        if (touch.phase == TouchPhase::began &&
            scroll_arrow_box(step).contains(window_to_node(touch.window_position))) {
            const std::size_t before = first_shown_;
            for (std::size_t i = 0; i < items_.size() && first_shown_ == before; ++i) {
                move(step, false);
            }
            return true;
        }
    }
    return false;
}

void Menu::draw(Renderer& renderer) {
    for (const int step : {-1, 1}) {
        if (const Rect box = scroll_arrow_box(step); !box.empty()) {
            const Vec2 tip = to_float(direction_ == Direction::column ? IVec2{0, step} : IVec2{step, 0}) * 3;
            const Vec2 side{tip.y, tip.x};
            const Vec2 base = box.center() - tip / 2;
            renderer.draw(nullptr, {{{base - side}, {base + tip}, {base + side}, {base}}}, theme_.normal.text);
        }
    }
}

} // namespace tactus::render
