#pragma once

#include "cli/scenario/scenario.h"
#include "content/game/loaded_game.h"

namespace tactus::cli {

/// Adds a scenario's map to a game, as the level to start on. The game must be prepared again.
void add_text_map(const Scenario& scenario, content::LoadedGame& game, content::Diagnostics& diagnostics);

} // namespace tactus::cli
