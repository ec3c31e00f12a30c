#pragma once

#include "content/game/loaded_game.h"
#include "content/save/save_document.h"

namespace tactus::content {

/// Its name, and then those that [save.renamed] says it has had, the latest first.
std::vector<std::string> names_of_game(const LoadedGame& game);

struct SaveUpgrade {
    bool has_changed = false;
    std::vector<std::string> warnings; ///< About values that the game has no place for. They start with the path.
};

/// Brings a save up to today's format and today's names, and loses none of its values. It is an error if the save is of
/// another game. `path` is for messages.
Result<SaveUpgrade> upgrade_save(SaveDocument& document, const LoadedGame& game, const std::filesystem::path& path);

} // namespace tactus::content
