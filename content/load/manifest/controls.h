#pragma once

#include "content/game/presentation.h"
#include "content/text/toml.h"
#include "sim/game.h"

namespace tactus::content {

/// Reads the game's buttons, and the default bindings of each local player, from the root of game.toml.
void read_controls(const TomlValue& root, sim::Game& game, Presentation& presentation);

} // namespace tactus::content
