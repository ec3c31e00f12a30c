#pragma once

#include "content/game/loaded_game.h"
#include "content/load/folder.h"

#include <filesystem>
#include <optional>

namespace tactus::content {

class AssetCache;
namespace script {
struct Index;
}

/// A game as an editor has it.
struct Draft {
    EditedFiles files;
    /// With one, the load is quick: it reads no pixels or sounds, builds no tile layers, misses their problems, and
    /// gives no game.
    AssetCache* cache = nullptr;
    script::Index* index = nullptr;
};

/// As load_game() of a folder, with warnings of unused code.
std::optional<LoadedGame> load_draft(const std::filesystem::path& folder, Draft& draft, Diagnostics& diagnostics);

} // namespace tactus::content
