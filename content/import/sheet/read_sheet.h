#pragma once

#include "content/import/sheet/sheet.h"
#include "content/text/diagnostics.h"

#include <filesystem>
#include <optional>

namespace tactus::content {

/// Reads Aseprite's JSON, or a `.toml` file that describes a grid image. Gives nothing if it reported an error.
/// `root` is the game's folder, if there is one, as for `resolve_path`.
std::optional<sheet::Sheet> read_sheet(const std::filesystem::path& path, Diagnostics& diagnostics,
                                       const std::filesystem::path& root = {});

} // namespace tactus::content
