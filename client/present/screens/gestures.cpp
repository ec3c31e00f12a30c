#include "client/present/screens/game_screens.h"

// What GameScreens does with presses, touches and the mouse.

namespace tactus::client {
namespace {

using Kind = ui::Action::Kind;
using render::Vec2;

constexpr float drag_step = 14; // Pixels of the view that a finger moves for each button that it scrolls by.
constexpr std::array<Vec2, 4> ways{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

/// The mouse and the touch screen belong to the first player who has a screen up.
std::size_t pointer_of(const ScreenView& screen) {
    return screen.viewers().front().player;
}

} // namespace

bool GameScreens::perform(ScreenView& screen, std::size_t player, const ui::Actions& actions, const Element* button) {
    const Subject subject = screen.subject_of(player, button);
    std::vector<PendingAction> queued;
    for (const ui::Action& action : actions) {
        PendingAction& pending = queued.emplace_back(PendingAction{player, action.kind, action.target});
        for (const ui::Ref argument : action.arguments) {
            const std::optional<sim::Cell> cell = read(argument, subject);
            if (!cell) {
                return false;
            }
            pending.arguments.push_back(*cell);
        }
        if (action.kind == Kind::send && !sim::accepts_command(game_, action.target, pending.arguments)) {
            return false;
        }
    }
    const auto own = static_cast<std::size_t>(&screen.declared() - context_->interface().screens.data());
    for (PendingAction& pending : queued) {
        if (pending.kind != Kind::open && pending.kind != Kind::close) {
            pending_actions_.push_back(std::move(pending));
            continue;
        }
        // Those who share a menu move through it together.
        for (const ScreenView::Viewer& viewer : screen.viewers()) {
            if (viewer.player == player || screen.declared().is_modal) {
                states_[viewer.player][pending.target != ui::none ? pending.target : own].is_open =
                    pending.kind == Kind::open;
            }
        }
    }
    return !actions.empty();
}

void GameScreens::press(ScreenView& screen, std::size_t player, const Element& button, const ui::Actions& actions) {
    const bool is_done = holds(button.declared().button->enabled, screen.subject_of(player, &button)) &&
                         perform(screen, player, actions, &button);
    play(button.look().ref(is_done ? ui::Property::press_sound : ui::Property::denied_sound));
}

void GameScreens::move_focus(ScreenView& screen, std::size_t player, const std::shared_ptr<Element>& button) {
    if (button && button != screen.focus_of(player)) {
        screen.set_focus(player, button);
        play(button->look().ref(ui::Property::focus_sound));
        perform(screen, player, button->declared().button->on_focus, button.get());
    }
}

bool GameScreens::steer(std::size_t player, Gesture gesture) {
    ScreenView* screen = modal_of(player);
    if (screen == nullptr) {
        return false;
    }
    if (gesture == Gesture::back) {
        return perform(*screen, player, screen->declared().back);
    }
    if (gesture == Gesture::confirm && screen->finish_revealing()) {
        return true;
    }
    const std::shared_ptr<Element> focus = screen->focus_of(player);
    const ui::Button idle;
    const ui::Button& button = focus ? *focus->declared().button : idle;
    const ui::Actions& actions = gesture == Gesture::confirm ? button.press
                                 : gesture == Gesture::left  ? button.on_left
                                 : gesture == Gesture::right ? button.on_right
                                                             : idle.press;
    if (!actions.empty()) {
        press(*screen, player, *focus, actions);
    } else if (gesture == Gesture::confirm) {
        perform(*screen, player, screen->declared().confirm);
    } else {
        move_focus(*screen, player, screen->neighbour(player, ways[static_cast<std::size_t>(gesture)], true));
    }
    return true;
}

bool GameScreens::press_button(std::size_t player, std::size_t button) {
    const ScreenView* modal = modal_of(player);
    for (const auto& screen : front_first_) {
        const std::vector<ui::Screen::Shortcut>& shortcuts = screen->declared().shortcuts;
        const auto found = std::ranges::find(shortcuts, button, &ui::Screen::Shortcut::button);
        if (found != shortcuts.end() && screen->is_seen_by(player) && (modal == nullptr || modal == screen.get())) {
            perform(*screen, player, found->actions);
            return true;
        }
    }
    return false;
}

std::shared_ptr<ScreenView> GameScreens::screen_at(Vec2 window_position) const {
    const auto found = std::ranges::find_if(front_first_, [&](const auto& screen) {
        const ScreenView* modal = modal_of(pointer_of(*screen));
        return screen->covers(window_position) &&
               (modal == screen.get() || (modal == nullptr && screen->button_at(window_position)));
    });
    return found == front_first_.end() ? nullptr : *found;
}

bool GameScreens::point(const render::Event& event) {
    if (context_->local_seats.empty()) {
        return false;
    }
    if (const auto* finger = std::get_if<render::TouchEvent>(&event)) {
        return touch(*finger);
    }
    if (const auto* key = std::get_if<render::KeyEvent>(&event)) {
        return key->key == render::Key::mouse_left && key->down && pointer_;
    }
    if (const auto* mouse = std::get_if<render::MouseMoveEvent>(&event); mouse != nullptr && !pointer_) {
        if (const auto screen = screen_at(mouse->window_position)) {
            move_focus(*screen, pointer_of(*screen), screen->button_at(mouse->window_position));
        }
    } else if (const auto* wheel = std::get_if<render::WheelEvent>(&event); wheel != nullptr && wheel->notches.y != 0) {
        if (const auto screen = screen_at(wheel->window_position)) {
            const std::size_t player = pointer_of(*screen);
            move_focus(*screen, player, screen->neighbour(player, {0, std::copysign(1.0F, wheel->notches.y)}, false));
            return true;
        }
    }
    return false;
}

void GameScreens::drag(ScreenView& screen, PointerDrag& pointer, Vec2 window_position) {
    const Vec2 moved = screen.window_to_node(window_position) - pointer.anchor;
    if (length(moved) >= drag_step && pointer.touch != render::mouse_touch) {
        const Vec2 way = std::abs(moved.x) > std::abs(moved.y) ? Vec2{std::copysign(1.0F, -moved.x), 0}
                                                               : Vec2{0, std::copysign(1.0F, -moved.y)};
        pointer.anchor += moved;
        pointer.has_scrolled = true;
        move_focus(screen, pointer_of(screen), screen.neighbour(pointer_of(screen), way, false));
    }
}

bool GameScreens::touch(const render::TouchEvent& touch) {
    const Vec2 point = touch.window_position;
    if (touch.phase == render::TouchPhase::began) {
        const auto screen = screen_at(point);
        if (screen) {
            pointer_ = PointerDrag{touch.id, screen, screen->button_at(point), screen->window_to_node(point)};
            move_focus(*screen, pointer_of(*screen), pointer_->button.lock());
        }
        return screen != nullptr;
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

    const PointerDrag pointer = *pointer_;
    pointer_.reset();
    const auto button = pointer.button.lock();
    if (!screen || screen != screen_at(point) || touch.phase == render::TouchPhase::cancelled || pointer.has_scrolled ||
        button != screen->button_at(point) || screen->finish_revealing()) {
        return true;
    }
    const std::size_t player = pointer_of(*screen);
    if (button) {
        // A stepper has no press of its own, and goes the way of the side that is touched.
        const ui::Button& declared = *button->declared().button;
        const bool is_on_left = button->window_to_node(point).x < button->content_size().x / 2;
        press(*screen, player, *button,
              !declared.press.empty() ? declared.press
              : is_on_left            ? declared.on_left
                                      : declared.on_right);
    } else if (!perform(*screen, player, screen->declared().confirm) && !screen->is_on_widget(point)) {
        perform(*screen, player, screen->declared().back);
    }
    return true;
}

} // namespace tactus::client
