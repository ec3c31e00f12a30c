#pragma once

#include "content/game/loaded_game.h"

namespace tactus::cli {

/// Thai, Lao, Khmer and Burmese have no spaces, and a player has no dictionary to find their words by. This puts a
/// zero-width space between the words of a game's text. It does nothing in a build that has no dictionary itself.
void mark_word_breaks(content::LoadedGame& game);

} // namespace tactus::cli
