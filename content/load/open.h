#pragma once

#include "base/result.h"
#include "content/game/load.h"

// Loading for a program that tells its user on standard error.
namespace tactus::content {

/// Loads a game, and prints its warnings. The error lists all of its problems.
Result<LoadedGame> open_game(const std::filesystem::path& path, const LoadOptions& options = {});

/// All that a failed load had to say.
Error to_error(const Diagnostics& diagnostics);

} // namespace tactus::content
