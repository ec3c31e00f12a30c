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
    const bool has_shrunk = schemes.size() < players_.size();
    players_.resize(schemes.size());
    if (has_shrunk) {
        forget_newcomers();
    }
    std::set<render::Key> taken;
    for (std::size_t player = schemes.size(); player-- > 0;) {
        const std::set<render::Key> taken_by_later = taken;
        players_[player].controls.clear();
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
    held_.pads.try_emplace(pad);
}

std::optional<std::size_t> LocalInput::owner_of(int pad) const {
    if (const auto kept = kept_pads_.find(pad); kept != kept_pads_.end()) {
        return kept->second < players_.size() ? std::optional(kept->second) : std::nullopt;
    }
    if (players_.size() == 1) {
        return 0;
    }
    std::vector<std::size_t> wanting;
    for (std::size_t player = 0; player < players_.size(); ++player) {
        if (std::ranges::none_of(kept_pads_, [&](const auto& kept) { return kept.second == player; })) {
            wanting.push_back(player);
        }
    }
    std::size_t free_pads = 0;
    std::size_t earlier_pads = 0;
    for (int other = 0; other <= std::max(pad, held_.pads.empty() ? 0 : held_.pads.rbegin()->first); ++other) {
        if (!kept_pads_.contains(other)) {
            ++free_pads;
            earlier_pads += other < pad ? 1U : 0U;
        }
    }
    const std::size_t place = earlier_pads + wanting.size() - std::min(free_pads, wanting.size());
    return place < wanting.size() ? std::optional(wanting[place]) : std::nullopt;
}

std::optional<int> LocalInput::pad_of(std::size_t player) const {
    if (const std::optional<int> last = player < players_.size() ? players_[player].last_pad : std::nullopt;
        last && owner_of(*last) == player) {
        return last;
    }
    for (const auto& [number, pad] : held_.pads) {
        if (owner_of(number) == player) {
            return number;
        }
    }
    return std::nullopt;
}

bool LocalInput::is_spare(int pad) const {
    return !owner_of(pad) ||
           (players_.size() == 1 && players_[0].uses_pad && players_[0].last_pad.value_or(pad) != pad);
}

void LocalInput::keep_for_newcomer(int pad) {
    std::map<int, std::size_t> kept;
    for (std::size_t player = 0; player < players_.size(); ++player) {
        const std::optional<int> own = players_.size() == 1 ? players_[0].last_pad : pad_of(player);
        if (own && own != pad) {
            kept[*own] = player;
        }
    }
    kept[pad] = players_.size();
    kept_pads_ = std::move(kept);
}

void LocalInput::forget_newcomers() {
    std::erase_if(kept_pads_, [&](const auto& kept) { return kept.second >= players_.size(); });
}

bool LocalInput::apply(const render::Event& event) {
    held_.apply(event);
    if (const auto* key = std::get_if<render::KeyEvent>(&event)) {
        return std::ranges::any_of(players_, [&](const Player& player) {
            return std::ranges::any_of(player.controls, [&](const Control& control) {
                return std::ranges::count(control.keys, key->key) > 0;
            });
        });
    }
    if (const auto* press = std::get_if<render::PadButtonEvent>(&event)) {
        const auto owner = owner_of(press->pad);
        if (owner && press->down) {
            players_[*owner].last_pad = press->pad;
        }
        return owner && std::ranges::any_of(players_[*owner].controls, [&](const Control& control) {
                   return std::ranges::count(control.pad, std::optional(press->button), &PadInput::button) > 0;
               });
    }
    if (const auto* plug = std::get_if<render::PadConnectionEvent>(&event)) {
        for (Player& player : players_) {
            player.last_pad = player.last_pad == plug->pad ? std::nullopt : player.last_pad;
        }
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
                player.uses_keys = std::holds_alternative<render::KeyEvent>(event);
                player.uses_pad = !player.uses_keys;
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
    held_.keys.clear();
    for (auto& [number, pad] : held_.pads) {
        pad = {};
    }
    touch_ = {};
    restore_released();
}

void LocalInput::resume(const HeldInputs& actual) {
    held_.keys = actual.keys;
    for (const auto& [number, pad] : actual.pads) {
        held_.pads[number] = pad;
    }
}

void LocalInput::keep_within(const HeldInputs& actual) {
    held_.keep_within(actual);
    restore_released();
}

float LocalInput::strength(std::size_t player, std::size_t control) const {
    const Control& bound = players_[player].controls[control];
    if (std::ranges::any_of(bound.keys, [&](render::Key key) { return held_.keys.contains(key); })) {
        return 1;
    }
    float most = 0;
    for (const auto& [number, pad] : held_.pads) {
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
