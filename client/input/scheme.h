#pragma once

#include "content/game/loaded_game.h"
#include "content/game/presentation.h"
#include "render/input/keys.h"

#include <map>

namespace tactus::client {

/// A gamepad's button, trigger, or stick in one direction.
struct PadInput {
    std::optional<render::PadButton> button; ///< Otherwise it is the axis.
    render::PadAxis axis = render::PadAxis::left_x;
    float sign = 1;
};

/// "a", "right_trigger", "left_x-".
std::optional<PadInput> pad_input_named(std::string_view name);
std::string name_of(const PadInput& input);

/// What works each of one player's controls: the eight directions of content::ControlScheme, then the game's buttons.
using Scheme = std::vector<content::InputBinding>;
inline constexpr std::size_t first_button = 8;

/// "move left", ..., "look down", then the buttons' own names.
std::vector<std::string> control_names(const sim::Game& game);

/// "left_shift" as "Left shift".
std::string spelled(std::string name);

/// One control of one local player in one game.
struct ControlKey {
    std::string game;
    std::size_t player = 0;
    std::string control; ///< As control_names() gives it.

    friend auto operator<=>(const ControlKey&, const ControlKey&) = default;
};

/// The players' own bindings, only where they differ from the game's.
using Rebindings = std::map<ControlKey, content::InputBinding>;

/// The game's bindings for a local player, with that player's changes.
Scheme scheme_for(const content::LoadedGame& game, const Rebindings& changes, std::size_t player);

} // namespace tactus::client
