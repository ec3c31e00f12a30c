#pragma once

#include "base/result.h"
#include "sim/game.h"
#include "sim/input.h"

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Options and commands by name. Values are written as values.h says. Errors say what would have been accepted.

namespace tactus::content {

/// From "rounds=5".
Result<sim::Input> parse_option(const sim::Game& game, std::string_view setting);

/// In order, for the start of tick 0's inputs.
Result<std::vector<sim::Input>> parse_options(const sim::Game& game, std::span<const std::string> settings);

/// From "Buy" and {"potion", "1"}. The caller sets Input::player.
Result<sim::Input> parse_command(const sim::Game& game, std::string_view name,
                                 const std::vector<std::string>& arguments);

/// From "Buy(potion, 1)", or "Ready".
Result<sim::Input> parse_command(const sim::Game& game, std::string_view call);

/// An option or a command as the functions above read it. Nothing for any other input, or one that the game refuses.
std::string input_text(const sim::Game& game, const sim::Input& input);

} // namespace tactus::content
