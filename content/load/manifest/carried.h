#pragma once

#include "content/game/loaded_game.h"
#include "content/text/toml.h"

namespace tactus::content {

/// Reads the keys of `save`, which is game.toml's table, that say what players carry. Needs no scripts.
void read_carried_settings(const TomlValue& save, Settings& settings);

/// Checks those against the game's variables, and lists them all for `carried = true`.
void resolve_carried_settings(const TomlValue& save, LoadedGame& game);

} // namespace tactus::content
