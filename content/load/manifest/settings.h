#pragma once

#include "content/game/loaded_game.h"
#include "content/load/level/map_rules.h"
#include "content/text/toml.h"

// The parts of game.toml that decide how a game runs. Each function takes the file's root.

namespace tactus::content {

/// The name, rates, limits, view size, and network and save settings.
void read_settings(const TomlValue& root, LoadedGame& game);

/// Reports a game that asks for bots and has none, once its scripts have compiled.
void check_bot_settings(const TomlValue& root, const LoadedGame& game);

/// The built-in tile kinds and those in [tiles], with their full tiles and collision layers.
void read_tile_kinds(const TomlValue& root, sim::Game& game);

/// [[physics]] and [objects], for a game whose scripts have been through the compiler.
MapRules read_map_rules(const TomlValue& root, const sim::Game& game, bool scripts_compiled);

} // namespace tactus::content
