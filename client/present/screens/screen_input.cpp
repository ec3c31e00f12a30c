#include "client/present/screens/screen_input.h"

#include "client/ui/ui_layer.h"

namespace tactus::client {
namespace {

using render::Key;

constexpr std::size_t moving_directions = first_button / 2;

} // namespace

bool ScreenInput::follow(const render::Event* event) {
    const std::vector<LocalInput::Press> presses = input_.take_presses();
    bool is_taken = false;
    for (const LocalInput::Press press : presses) {
        is_taken |= follow_press(press, event);
    }
    if (const auto gesture = presses.empty() && event != nullptr ? usual_gesture(*event) : std::nullopt) {
        const std::optional<std::size_t> player = presser_of(*event);
        is_taken = player && screens_.steer(*player, *gesture);
    }
    withhold_modal_presses();
    return is_taken;
}

bool ScreenInput::follow_press(LocalInput::Press press, const render::Event* event) {
    const auto [player, control] = press;
    if (control < moving_directions) {
        const bool is_taken = screens_.steer(player, static_cast<Gesture>(control));
        if (is_taken) {
            repeats_[player] = {control, first_repeat_seconds};
        }
        return is_taken;
    }
    // A click has already been a touch.
    if (event != nullptr && is_press(*event, Key::mouse_left) && screens_.modal_of(player) != nullptr) {
        return true;
    }
    if (control >= first_button && screens_.press_button(player, control - first_button)) {
        input_.withhold(player, control);
        return true;
    }
    std::optional<Gesture> gesture = event != nullptr ? usual_gesture(*event) : std::nullopt;
    if (!gesture && (control == first_button || control == first_button + 1)) {
        gesture = control == first_button ? Gesture::confirm : Gesture::back;
    }
    return gesture && screens_.steer(player, *gesture);
}

std::optional<std::size_t> ScreenInput::presser_of(const render::Event& event) const {
    if (const auto* button = std::get_if<render::PadButtonEvent>(&event)) {
        return input_.owner_of(button->pad);
    }
    for (std::size_t player = 0; player < input_.player_count(); ++player) {
        if (screens_.modal_of(player) != nullptr) {
            return player;
        }
    }
    return std::nullopt;
}

void ScreenInput::withhold_modal_presses() {
    for (std::size_t player = 0; player < input_.player_count(); ++player) {
        if (screens_.modal_of(player) != nullptr) {
            input_.withhold(player);
        }
    }
}

void ScreenInput::update(float seconds) {
    withhold_modal_presses();
    std::erase_if(repeats_, [&](const auto& entry) {
        return screens_.modal_of(entry.first) == nullptr || !input_.is_held(entry.first, entry.second.control);
    });
    for (auto& [player, repeat] : repeats_) {
        repeat.seconds_left -= seconds;
        if (repeat.seconds_left <= 0) {
            repeat.seconds_left = repeat_seconds;
            screens_.steer(player, static_cast<Gesture>(repeat.control));
        }
    }
}

} // namespace tactus::client
