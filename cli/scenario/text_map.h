#pragma once

#include "cli/scenario/scenario.h"
#include "content/game/loaded_game.h"

namespace tactus::cli {

/// Adds a scenario's map to a game, as the level to start on.
void add_text_map(const Scenario& scenario, content::LoadedGame& game, content::Diagnostics& diagnostics);

/// The `key` and `map` lines that give the level which a game starts on. Empty unless add_text_map() made it.
std::string text_map_lines(const content::LoadedGame& game);

} // namespace tactus::cli
