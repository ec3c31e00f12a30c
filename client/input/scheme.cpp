#include "client/input/scheme.h"

#include "content/game/art.h"

#include <algorithm>

namespace tactus::client {
namespace {

bool is_trigger(render::PadAxis axis) {
    return axis == render::PadAxis::left_trigger || axis == render::PadAxis::right_trigger;
}

/// A game's own bindings are part of its art, which a pack may lack.
Scheme scheme_without_art() {
    return {
        {{"left", "a"}, {"left", "left_x-"}},
        {{"right", "d"}, {"right", "left_x+"}},
        {{"up", "w"}, {"up", "left_y-"}},
        {{"down", "s"}, {"down", "left_y+"}},
        {{}, {"right_x-"}},
        {{}, {"right_x+"}},
        {{}, {"right_y-"}},
        {{}, {"right_y+"}},
        {{"z", "space"}, {"a"}},
        {{"x"}, {"x"}},
        {{"c"}, {"b"}},
        {{"v"}, {"y"}},
    };
}

Scheme default_scheme(const content::LoadedGame& game, std::size_t player) {
    Scheme scheme = scheme_without_art();
    bool is_declared = player == 0;
    if (game.art) {
        const std::vector<content::ControlScheme>& all = game.art->presentation.controls;
        is_declared = player < all.size();
        const content::ControlScheme& declared = all[is_declared ? player : 0];
        scheme.assign(declared.directions.begin(), declared.directions.end());
        scheme.insert(scheme.end(), declared.buttons.begin(), declared.buttons.end());
    }
    scheme.resize(first_button + game.logic.buttons.size());
    if (!is_declared) {
        for (content::InputBinding& binding : scheme) {
            binding.keys.clear();
        }
    }
    return scheme;
}

} // namespace

std::optional<PadInput> pad_input_named(std::string_view name) {
    if (const auto button = render::pad_button_named(name)) {
        return PadInput{.button = button};
    }
    const bool is_signed = name.ends_with('-') || name.ends_with('+');
    const auto axis = render::pad_axis_named(name.substr(0, name.size() - (is_signed ? 1 : 0)));
    if (!axis || is_signed == is_trigger(*axis)) {
        return std::nullopt;
    }
    return PadInput{.axis = *axis, .sign = name.ends_with('-') ? -1.0F : 1.0F};
}

std::string name_of(const PadInput& input) {
    if (input.button) {
        return std::string(render::name_of(*input.button));
    }
    std::string name(render::name_of(input.axis));
    if (!is_trigger(input.axis)) {
        name += input.sign < 0 ? '-' : '+';
    }
    return name;
}

std::vector<std::string> control_names(const sim::Game& game) {
    std::vector<std::string> names{"move left", "move right", "move up", "move down",
                                   "look left", "look right", "look up", "look down"};
    names.insert(names.end(), game.buttons.begin(), game.buttons.end());
    return names;
}

std::string spelled(std::string name) {
    std::ranges::replace(name, '_', ' ');
    if (!name.empty() && name[0] >= 'a' && name[0] <= 'z') {
        name[0] = static_cast<char>(name[0] - 'a' + 'A');
    }
    return name;
}

Scheme scheme_for(const content::LoadedGame& game, const Rebindings& changes, std::size_t player) {
    Scheme scheme = default_scheme(game, player);
    const std::vector<std::string> names = control_names(game.logic);
    for (std::size_t control = 0; control < scheme.size(); ++control) {
        const auto changed = changes.find({game.logic.name, player, names[control]});
        if (changed != changes.end()) {
            scheme[control] = changed->second;
        }
    }
    return scheme;
}

} // namespace tactus::client
