#pragma once

#include "content/text/diagnostics.h"

#include <filesystem>
#include <optional>
#include <string>

namespace tactus::cli {

/// What `tactus inspect` prints for a map or a sprite sheet, ending in a newline: a summary to read, or one line of
/// JSON. Gives nothing after an error, as for any other kind of file. Warnings are left in `diagnostics` either way.
std::optional<std::string> inspect_asset(const std::filesystem::path& path, bool as_json,
                                         content::Diagnostics& diagnostics);

} // namespace tactus::cli
