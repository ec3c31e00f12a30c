#include "client/present/screens/screen_navigator.h"

#include "client/present/audio/unplayable.h"
#include "client/ui/ui_layer.h"

#include <cmath>

namespace tactus::client {
namespace {

constexpr std::array<render::Vec2, 4> ways{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
constexpr float line_scroll = 24; // Pixels that one press scrolls a list with no buttons by.
constexpr int buttons_a_page = 8;

bool is_plain_list(const Element& list) {
    return !list.has_buttons();
}

} // namespace

std::optional<Gesture> usual_gesture(const render::Event& event) {
    using render::Key;
    using render::PadButton;
    constexpr auto keys = std::to_array<std::pair<Key, Gesture>>({
        {Key::left, Gesture::left},
        {Key::right, Gesture::right},
        {Key::up, Gesture::up},
        {Key::down, Gesture::down},
        {Key::enter, Gesture::confirm},
        {Key::keypad_enter, Gesture::confirm},
        {Key::space, Gesture::confirm},
        {Key::escape, Gesture::back},
        {Key::backspace, Gesture::back},
        {Key::mouse_right, Gesture::back},
        {Key::page_up, Gesture::page_up},
        {Key::page_down, Gesture::page_down},
    });
    constexpr auto buttons = std::to_array<std::pair<PadButton, Gesture>>({
        {PadButton::left, Gesture::left},
        {PadButton::right, Gesture::right},
        {PadButton::up, Gesture::up},
        {PadButton::down, Gesture::down},
        {PadButton::a, Gesture::confirm},
        {PadButton::b, Gesture::back},
        {PadButton::left_shoulder, Gesture::page_up},
        {PadButton::right_shoulder, Gesture::page_down},
    });
    for (const auto& [key, gesture] : keys) {
        if (is_press(event, key)) {
            return gesture;
        }
    }
    for (const auto& [button, gesture] : buttons) {
        if (is_press(event, button)) {
            return gesture;
        }
    }
    return std::nullopt;
}

void ScreenNavigator::load_sounds(const content::LoadedGame& game, const ui::Interface& interface) {
    sounds_.clear();
    for (const std::string& name : interface.sounds) {
        auto& [decoded, playback] = sounds_.emplace_back();
        const std::vector<content::Sound>& known = game.sounds->sounds;
        if (const auto sound = std::ranges::find(known, name, &content::Sound::name); sound != known.end()) {
            const Result<Sound> result = audio_.decode(sound->bytes);
            if (!result) {
                warn_of_unplayable(*sound, result.error());
            }
            decoded = result ? *result : nullptr;
            playback.volume = static_cast<float>(sound->volume) / 100;
        }
    }
    begin_frame();
}

void ScreenNavigator::begin_frame() {
    was_played_.assign(sounds_.size(), false);
    if (edit_) {
        edit_->skips_text = false;
    }
}

void ScreenNavigator::play(ui::Ref sound) {
    if (sound < sounds_.size() && !was_played_[sound]) {
        was_played_[sound] = true;
        audio_.play(sounds_[sound].first, sounds_[sound].second);
    }
}

ScreenView* ScreenNavigator::modal_of(std::size_t player) const {
    const auto found = std::ranges::find_if(
        front_first_, [&](const auto& copy) { return copy->declared().is_modal && copy->is_seen_by(player); });
    return found == front_first_.end() || !takes_input() ? nullptr : found->get();
}

bool ScreenNavigator::has_modal() const {
    return takes_input() &&
           std::ranges::any_of(front_first_, [](const auto& copy) { return copy->declared().is_modal; });
}

bool ScreenNavigator::perform(ScreenView& screen, std::size_t player, const ui::Actions& actions, const Element* button,
                              std::optional<double> value) {
    using Kind = ui::Action::Kind;
    Subject subject = screen.subject_of(player, button);
    if (const Element* part = value && button != nullptr ? button->control_part() : nullptr) {
        const bool is_fixed = subject.term(part->declared().value).type.kind == sim::ValueKind::fixed;
        subject.locals[part->declared().control->slot] = std::llround(*value * (is_fixed ? sim::Fixed::one_raw : 1.0));
    }
    std::vector<PendingAction> queued;
    for (const ui::Action& action : actions) {
        PendingAction& pending =
            queued.emplace_back(PendingAction{player, action.kind, action.target, {}, action.name, &screen.context()});
        for (const ui::Ref argument : action.arguments) {
            const std::optional<sim::Cell> cell = read(argument, subject);
            if (!cell) {
                return false;
            }
            pending.arguments.push_back(*cell);
        }
        if (action.kind == Kind::send && !sim::accepts_command(*subject.view->game, action.target, pending.arguments)) {
            return false;
        }
    }
    for (PendingAction& pending : queued) {
        if (pending.kind == Kind::open || pending.kind == Kind::close) {
            open_or_close(screen, pending);
        } else {
            defer(std::move(pending));
        }
    }
    return !actions.empty();
}

void ScreenNavigator::press(ScreenView& screen, std::size_t player, const Element& button, const ui::Actions& actions,
                            std::optional<double> value) {
    const bool is_done = holds(button.declared().button->enabled, screen.subject_of(player, &button)) &&
                         perform(screen, player, actions, &button, value);
    play(button.look().ref(is_done ? ui::Property::press_sound : ui::Property::denied_sound));
}

bool ScreenNavigator::adjust(ScreenView& screen, std::size_t player, const std::shared_ptr<Element>& button, int way) {
    using Kind = ui::Control::Kind;
    const Element* part = button ? button->control_part() : nullptr;
    if (part == nullptr) {
        return false;
    }
    const ui::Control& control = *part->declared().control;
    if (control.kind == Kind::field) {
        if (way == 0) {
            begin_edit(screen, player, button);
        }
        return way == 0;
    }
    if (way == 0 && (control.kind == Kind::slider || !button->declared().button->press.empty())) {
        return false;
    }
    const auto [value, min, max, stride] = part->range();
    double wanted = value + (way < 0 ? -stride : stride);
    if (control.kind == Kind::slider) {
        wanted = std::clamp(wanted, min, max);
    } else if (wanted < min || wanted > max) {
        wanted = wanted < min ? max : min;
    }
    if (wanted != value) {
        press(screen, player, *button, control.change, wanted);
    }
    return true;
}

void ScreenNavigator::move_focus(ScreenView& screen, std::size_t player, const std::shared_ptr<Element>& button) {
    if (button && button != screen.focus_of(player)) {
        screen.set_focus(player, button);
        play(button->look().ref(ui::Property::focus_sound));
        perform(screen, player, button->declared().button->on_focus, button.get());
    }
}

void ScreenNavigator::step(ScreenView& screen, std::size_t player, render::Vec2 way) {
    // Past the last button, there may be more to read.
    Element* list = screen.neighbour(player, way, false) ? nullptr : screen.find_list(is_plain_list);
    if (list == nullptr || !list->scroll_by(way * line_scroll)) {
        move_focus(screen, player, screen.neighbour(player, way, true));
    }
}

void ScreenNavigator::turn_page(ScreenView& screen, std::size_t player, float way) {
    if (Element* list = screen.find_list(is_plain_list)) {
        list->scroll_by(list->content_size() * (0.8F * way));
    } else if (!edit_ && screen.find_list(std::not_fn(is_plain_list)) != nullptr) {
        std::shared_ptr<Element> reached = screen.focus_of(player);
        for (int passed = 0; passed < buttons_a_page; ++passed) {
            const std::shared_ptr<Element> further = screen.neighbour_of(reached, {0, way}, false);
            reached = further ? further : reached;
        }
        move_focus(screen, player, reached);
    }
}

bool ScreenNavigator::steer(std::size_t player, Gesture gesture) {
    ScreenView* screen = modal_of(player);
    if (screen == nullptr) {
        return false;
    }
    if (is_editing_in_front() && edit_->player == player) {
        return true;
    }
    if (gesture == Gesture::back) {
        return perform(*screen, player, screen->declared().back);
    }
    if (gesture == Gesture::page_up || gesture == Gesture::page_down) {
        turn_page(*screen, player, gesture == Gesture::page_up ? -1 : 1);
        return true;
    }
    if (gesture == Gesture::next || gesture == Gesture::previous) {
        move_focus(*screen, player, screen->next(player, gesture == Gesture::previous));
        return true;
    }
    if (gesture == Gesture::confirm && screen->finish_revealing()) {
        return true;
    }
    const std::shared_ptr<Element> focus = screen->focus_of(player);
    const render::Vec2 way = gesture == Gesture::confirm ? render::Vec2{} : ways[static_cast<std::size_t>(gesture)];
    if (way.y == 0 && adjust(*screen, player, focus, static_cast<int>(way.x))) {
        return true;
    }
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
        step(*screen, player, way);
    }
    return true;
}

bool ScreenNavigator::press_button(std::size_t player, std::size_t button) {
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

} // namespace tactus::client
