#pragma once

#include "content/text/diagnostics.h"

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::content {

/// Finds the file that `reference` means, relative to `folder`. Backslashes are separators. A path with the wrong
/// letter case, or one from the artist's own machine, is found with a warning if just one file fits; otherwise this
/// reports an error at `where`.
///
/// `root` is the game's folder, if there is one: the artist's paths are then looked for anywhere in it, and an
/// absolute path never leads out of it. A relative path or a link can; ask `is_inside` where that matters.
std::optional<std::filesystem::path> resolve_path(const std::filesystem::path& folder, std::string_view reference,
                                                  const Location& where, Diagnostics& diagnostics,
                                                  const std::filesystem::path& root = {});

/// `folder / relative` if that exists; or else the one file or folder that differs from it only in letter case.
std::filesystem::path in_any_case(const std::filesystem::path& folder, const std::filesystem::path& relative);

/// With its dot, and in lower case, since `.TMX` is `.tmx` to everyone who uses Windows or macOS.
std::string extension_of(const std::filesystem::path& path);

/// What a folder holds, sorted, so that nothing depends on the file system's order. Empty if it cannot be read.
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

/// Whether `path` lies within `folder`, once links are followed.
bool is_inside(const std::filesystem::path& path, const std::filesystem::path& folder);

} // namespace tactus::content
