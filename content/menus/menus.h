#pragma once

#include "content/game/loaded_game.h"

#include <optional>
#include <span>
#include <string>

// The client's own menus are the screens of a game that has nothing else: the folder `game`, packed by the build.

namespace tactus::content {

const LoadedGame& built_in_menus();

/// Which of their languages suits a reader of this one, if any does.
std::optional<std::size_t> menu_language_for(const std::string& code);

/// The build generates this.
std::span<const std::uint8_t> menus_pack();

} // namespace tactus::content
