#pragma once

#include "content/game/art.h"
#include "content/text/diagnostics.h"

#include <filesystem>
#include <optional>

namespace tactus::content {

/// The images, tileset and levels of a Tiled or LDtk file that belongs to no game.
std::optional<Art> load_map_art(const std::filesystem::path& path, Diagnostics& diagnostics);

} // namespace tactus::content
