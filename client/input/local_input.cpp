#include "client/input/local_input.h"

#include <algorithm>

namespace tactus::client {
namespace {

constexpr float press_threshold = 0.3F; // Of what is left past the dead zone.

std::int8_t to_axis(float value) {
    return static_cast<std::int8_t>(std::lround(std::clamp(value, -1.0F, 1.0F) * sim::Controls::axis_max));
}

/// In Controls::buttons; a direction has none.
std::uint16_t bit_of(std::size_t control) {
    return static_cast<std::uint16_t>(control < first_button ? 0 : 1U << (control - first_button));
}

} // namespace

void LocalInput::set_schemes(const std::vector<Scheme>& schemes) {
    players_.assign(schemes.size(), {});
    std::set<render::Key> taken;
    for (std::size_t player = schemes.size(); player-- > 0;) {
        const std::set<render::Key> taken_by_later = taken;
        for (const content::InputBinding& binding : schemes[player]) {
            Control& control = players_[player].controls.emplace_back();
            for (const std::string& name : binding.keys) {
                if (const auto key = render::key_named(name); key && !taken_by_later.contains(*key)) {
                    control.keys.push_back(*key);
                    taken.insert(*key);
                }
            }
            for (const std::string& name : binding.pad) {
                if (const auto input = pad_input_named(name)) {
                    control.pad.push_back(*input);
                }
            }
        }
    }
}

void LocalInput::add_pad(int pad) {
    pads_.try_emplace(pad);
}

std::optional<std::size_t> LocalInput::owner_of(int pad) const {
    if (players_.size() == 1) {
        return 0;
    }
    const auto pads = static_cast<std::size_t>(pads_.empty() ? 0 : pads_.rbegin()->first + 1);
    const std::size_t player = static_cast<std::size_t>(pad) + players_.size() - std::min(pads, players_.size());
    return player < players_.size() ? std::optional(player) : std::nullopt;
}

bool LocalInput::apply(const render::Event& event) {
    if (const auto* key = std::get_if<render::KeyEvent>(&event)) {
        if (!key->down) {
            keys_.erase(key->key);
        } else if (!key->repeat) {
            keys_.insert(key->key);
        }
        return std::ranges::any_of(players_, [&](const Player& player) {
            return std::ranges::any_of(player.controls, [&](const Control& control) {
                return std::ranges::count(control.keys, key->key) > 0;
            });
        });
    }
    if (const auto* press = std::get_if<render::PadButtonEvent>(&event)) {
        pads_[press->pad].buttons[static_cast<std::size_t>(press->button)] = press->down;
        const auto owner = owner_of(press->pad);
        return owner && std::ranges::any_of(players_[*owner].controls, [&](const Control& control) {
                   return std::ranges::count(control.pad, std::optional(press->button), &PadInput::button) > 0;
               });
    }
    if (const auto* move = std::get_if<render::PadAxisEvent>(&event)) {
        pads_[move->pad].axes[static_cast<std::size_t>(move->axis)] = move->value;
    } else if (const auto* plug = std::get_if<render::PadConnectionEvent>(&event)) {
        pads_[plug->pad] = {};
    }
    return false;
}

bool LocalInput::handle(const render::Event& event) {
    const std::vector<bool> before = held();
    const bool is_bound = apply(event);
    const std::vector<bool> after = held();
    std::size_t index = 0;
    presses_.clear();
    for (Player& player : players_) {
        for (std::size_t control = 0; control < player.controls.size(); ++control, ++index) {
            if (after[index] && !before[index]) {
                player.uses_pad = !std::holds_alternative<render::KeyEvent>(event);
                presses_.push_back({static_cast<std::size_t>(&player - players_.data()), control});
            }
        }
    }
    restore_released();
    return is_bound;
}

void LocalInput::set_touch(const TouchControls& touch) {
    const auto pressed = static_cast<std::uint16_t>(touch.buttons & ~touch_.buttons);
    presses_.clear();
    for (std::size_t button = 0; button < sim::limits::buttons && !players_.empty(); ++button) {
        if ((pressed >> button & 1) != 0) {
            presses_.push_back({0, first_button + button});
        }
    }
    touch_ = touch;
    restore_released();
}

bool LocalInput::is_held(std::size_t player, std::size_t control) const {
    const bool is_touched = player == 0 && (touch_.buttons & bit_of(control)) != 0;
    return player < players_.size() && (is_touched || strength(player, control) > press_threshold);
}

void LocalInput::withhold(std::size_t player, std::size_t control) {
    if (is_held(player, control)) {
        players_[player].withheld |= bit_of(control);
    }
}

void LocalInput::withhold(std::size_t player) {
    for (std::size_t control = 0; control < players_[player].controls.size(); ++control) {
        withhold(player, control);
    }
}

void LocalInput::restore_released() {
    for (std::size_t player = 0; player < players_.size(); ++player) {
        for (std::size_t control = first_button; control < players_[player].controls.size(); ++control) {
            if (!is_held(player, control)) {
                players_[player].withheld &= static_cast<std::uint16_t>(~bit_of(control));
            }
        }
    }
}

void LocalInput::release_all() {
    keys_.clear();
    for (auto& [number, pad] : pads_) {
        pad = {};
    }
    touch_ = {};
    restore_released();
}

float LocalInput::strength(std::size_t player, std::size_t control) const {
    const Control& bound = players_[player].controls[control];
    if (std::ranges::any_of(bound.keys, [&](render::Key key) { return keys_.contains(key); })) {
        return 1;
    }
    float most = 0;
    for (const auto& [number, pad] : pads_) {
        if (owner_of(number) != player) {
            continue;
        }
        for (const PadInput& input : bound.pad) {
            const float raw = input.button ? static_cast<float>(pad.buttons[static_cast<std::size_t>(*input.button)])
                                           : pad.axes[static_cast<std::size_t>(input.axis)] * input.sign;
            most = std::max(most, (raw - dead_zone) / (1 - dead_zone));
        }
    }
    return most;
}

std::vector<bool> LocalInput::held() const {
    std::vector<bool> all;
    for (std::size_t player = 0; player < players_.size(); ++player) {
        for (std::size_t control = 0; control < players_[player].controls.size(); ++control) {
            all.push_back(strength(player, control) > press_threshold);
        }
    }
    return all;
}

sim::Controls LocalInput::controls(std::size_t player) const {
    std::array<float, 4> axes{};
    sim::Controls controls;
    if (player == 0) {
        axes = {touch_.stick.x, touch_.stick.y};
        controls.buttons = touch_.buttons;
    }
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        controls.axes[axis] = to_axis(axes[axis] + strength(player, 2 * axis + 1) - strength(player, 2 * axis));
    }
    for (std::size_t control = first_button; control < players_[player].controls.size(); ++control) {
        if (strength(player, control) > press_threshold) {
            controls.buttons |= bit_of(control);
        }
    }
    controls.buttons &= static_cast<std::uint16_t>(~players_[player].withheld);
    return controls;
}

} // namespace tactus::client
