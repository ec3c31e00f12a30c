#pragma once

#include "base/result.h"
#include "content/game/loaded_game.h"

#include <filesystem>

// Local play has several saves for each game, and goes on with the one that was last chosen. They count from 0.

namespace tactus::client {

inline constexpr std::size_t save_slot_count = 9;

/// Empty for a game that saves nothing, or a user with no home.
std::filesystem::path save_slot_path(const content::LoadedGame& game, std::size_t slot);

std::size_t chosen_save_slot(const content::LoadedGame& game);
Result<void> choose_save_slot(const content::LoadedGame& game, std::size_t slot);

/// No match may have it open. It is kept under another name, as any erased save is.
Result<void> erase_save_slot(const content::LoadedGame& game, std::size_t slot);

} // namespace tactus::client
