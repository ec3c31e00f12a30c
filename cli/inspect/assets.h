#pragma once

#include "cli/common/command.h"
#include "content/import/map/map.h"
#include "content/import/sheet/sheet.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tactus::cli {

/// Describes a map or a sprite sheet. Gives nothing after an error, as for any other kind of file. Warnings are left in
/// `diagnostics` either way.
std::optional<Outcome> inspect_asset(const std::filesystem::path& path, content::Diagnostics& diagnostics);

Outcome inspect_map(const content::map::Map& map);
Outcome inspect_sheet(const content::sheet::Sheet& sheet);

/// "a, b, c", fit to print.
std::string joined(const auto& names) {
    return content::printable(fmt::to_string(fmt::join(names, ", ")));
}

} // namespace tactus::cli
