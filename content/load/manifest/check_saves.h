#pragma once

#include "content/game/loaded_game.h"
#include "content/script/compile.h"
#include "content/text/toml.h"

#include <span>

namespace tactus::content {

/// Reports what would lose players' progress: a `saved` variable that can never be saved, and an entry of
/// [save.renamed] that leads to nothing. For a game whose scripts and maps have no errors; `root` is game.toml's.
void check_saves(const TomlValue& root, const LoadedGame& game, std::span<const SavedDeclaration> declarations,
                 Diagnostics& diagnostics);

} // namespace tactus::content
