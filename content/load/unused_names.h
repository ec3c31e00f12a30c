#pragma once

#include "content/script/sources.h"

#include <filesystem>
#include <span>

namespace tactus::content {

/// Warns of those names, which no script uses, that the game's maps, screens, wording and scenarios do not use either.
void warn_of_unused_names(std::span<const UnusedName> names, const sim::Game& game, const std::filesystem::path& folder,
                          Diagnostics& diagnostics);

} // namespace tactus::content
