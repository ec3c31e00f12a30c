#include "client/present/screens/screen_navigator.h"

#include <cmath>

// What a ScreenNavigator does with touches, the mouse and its wheel.

namespace tactus::client {
namespace {

using render::Vec2;

// Pixels of the screen.
constexpr float drag_slack = 6; // A touch that stays within this is a tap.
constexpr float drag_step = 14; // Where nothing scrolls, a finger moves this far for each button.
constexpr float wheel_notch = 20;
constexpr float arrow_reach = 18; // Before a choice's text, where a tap steps back.

/// The mouse and the touch screen belong to the first player who has a screen up.
std::size_t pointer_of(const ScreenView& screen) {
    return screen.viewers().front().player;
}

Element* list_at(const ScreenView& screen, Vec2 window_position) {
    return screen.find_list([&](const Element& list) { return list.covers(window_position); });
}

/// Whether a point on a button is over or under its slider.
bool is_on_track(const Element* button, Vec2 window_position) {
    const Element* part = button != nullptr ? button->control_part() : nullptr;
    if (part == nullptr || part->declared().control->kind != ui::Control::Kind::slider) {
        return false;
    }
    const float x = part->window_to_node(window_position).x;
    return x > -drag_slack && x < part->content_size().x + drag_slack;
}

} // namespace

std::shared_ptr<ScreenView> ScreenNavigator::screen_at(Vec2 window_position) const {
    const auto found = std::ranges::find_if(front_first_, [&](const auto& screen) {
        const ScreenView* modal = modal_of(pointer_of(*screen));
        return screen->covers(window_position) &&
               (modal == screen.get() || (modal == nullptr && screen->button_at(window_position)));
    });
    return found == front_first_.end() ? nullptr : *found;
}

bool ScreenNavigator::point(const render::Event& event) {
    if (!takes_input()) {
        return false;
    }
    if (edit(event)) {
        return true;
    }
    if (const auto* finger = std::get_if<render::TouchEvent>(&event)) {
        return touch(*finger);
    }
    if (const auto* key = std::get_if<render::KeyEvent>(&event)) {
        return key->key == render::Key::mouse_left && key->down && pointer_;
    }
    if (const auto* wheel = std::get_if<render::WheelEvent>(&event)) {
        return turn_wheel(*wheel);
    }
    const auto* mouse = std::get_if<render::MouseMoveEvent>(&event);
    if (mouse != nullptr && !pointer_ && !is_editing_in_front()) {
        if (const auto screen = screen_at(mouse->window_position)) {
            move_focus(*screen, pointer_of(*screen), screen->button_at(mouse->window_position));
        }
    }
    return false;
}

bool ScreenNavigator::turn_wheel(const render::WheelEvent& wheel) {
    const auto screen = wheel.notches.y != 0 ? screen_at(wheel.window_position) : nullptr;
    if (!screen) {
        return false;
    }
    const std::size_t player = pointer_of(*screen);
    if (Element* list = list_at(*screen, wheel.window_position)) {
        list->scroll_by(Vec2{1, 1} * (wheel.notches.y * wheel_notch));
    } else if (!is_editing_in_front()) {
        move_focus(*screen, player, screen->neighbour(player, {0, std::copysign(1.0F, wheel.notches.y)}, false));
    }
    return true;
}

void ScreenNavigator::slide(ScreenView& screen, PointerDrag& pointer, Vec2 window_position) {
    pointer.job = PointerDrag::Job::slide;
    const std::shared_ptr<Element> button = pointer.button.lock();
    if (const Element* part = button ? button->control_part() : nullptr) {
        const double value = part->value_at(window_position);
        if (std::exchange(pointer.slid_to, value).value_or(part->range().value) != value) {
            press(screen, pointer_of(screen), *button, part->declared().control->change, value);
        }
    }
}

void ScreenNavigator::drag(ScreenView& screen, PointerDrag& pointer, Vec2 window_position) {
    using Job = PointerDrag::Job;
    const Vec2 moved = screen.window_to_node(window_position) - pointer.anchor;
    const bool is_across = std::abs(moved.x) > std::abs(moved.y);
    if (pointer.job == Job::press && length(moved) < drag_slack) {
        return;
    }
    if (pointer.job == Job::slide ||
        (pointer.job == Job::press && is_across && is_on_track(pointer.button.lock().get(), pointer.landed))) {
        slide(screen, pointer, window_position);
    } else if (Element* list = list_at(screen, pointer.landed)) {
        list->scroll_by(-moved);
        pointer.anchor += moved;
        pointer.job = Job::scroll;
    } else if (length(moved) >= drag_step && pointer.touch != render::mouse_touch) {
        const Vec2 way = is_across ? Vec2{std::copysign(1.0F, -moved.x), 0} : Vec2{0, std::copysign(1.0F, -moved.y)};
        pointer.anchor += moved;
        pointer.job = Job::scroll;
        move_focus(screen, pointer_of(screen), screen.neighbour(pointer_of(screen), way, false));
    }
}

void ScreenNavigator::tap(ScreenView& screen, PointerDrag& pointer, Vec2 window_position) {
    const std::size_t player = pointer_of(screen);
    const std::shared_ptr<Element> button = pointer.button.lock();
    if (!button) {
        if (!perform(screen, player, screen.declared().confirm) && !screen.is_on_widget(window_position) &&
            goes_back_beside(screen)) {
            perform(screen, player, screen.declared().back);
        }
        return;
    }
    if (is_on_track(button.get(), window_position)) {
        slide(screen, pointer, window_position);
        return;
    }
    const ui::Button& declared = *button->declared().button;
    if (const Element* part = button->control_part()) {
        const float x = part->window_to_node(window_position).x;
        const bool is_choice = part->declared().control->kind == ui::Control::Kind::choice;
        const int back = x > -arrow_reach && x < part->content_size().x / 4 ? -1 : 0;
        const int way = x > part->content_size().x ? 1 : back;
        if (adjust(screen, player, button, is_choice ? way : 0) || declared.press.empty()) {
            return;
        }
    }
    // A stepper has no press of its own, and goes the way of the side that is touched.
    const bool is_on_left = button->window_to_node(window_position).x < button->content_size().x / 2;
    const ui::Actions& side = is_on_left ? declared.on_left : declared.on_right;
    press(screen, player, *button, declared.press.empty() ? side : declared.press);
}

bool ScreenNavigator::touch(const render::TouchEvent& touch) {
    const Vec2 point = touch.window_position;
    if (touch.phase == render::TouchPhase::began) {
        const auto screen = screen_at(point);
        if (!screen) {
            return false;
        }
        const std::shared_ptr<Element> button = screen->button_at(point);
        pointer_ = PointerDrag{touch.id, screen, button, point, screen->window_to_node(point)};
        move_focus(*screen, pointer_of(*screen), button);
        // A finger may be about to scroll instead.
        if (touch.id == render::mouse_touch && is_on_track(button.get(), point)) {
            slide(*screen, *pointer_, point);
        }
        return true;
    }
    if (!pointer_ || pointer_->touch != touch.id) {
        return false;
    }
    const auto screen = pointer_->screen.lock();
    if (touch.phase == render::TouchPhase::moved) {
        if (screen) {
            drag(*screen, *pointer_, point);
        }
        return true;
    }

    PointerDrag pointer = *pointer_;
    pointer_.reset();
    if (screen && screen == screen_at(point) && touch.phase == render::TouchPhase::ended &&
        pointer.job == PointerDrag::Job::press && pointer.button.lock() == screen->button_at(point) &&
        !screen->finish_revealing()) {
        tap(*screen, pointer, point);
    }
    return true;
}

} // namespace tactus::client
