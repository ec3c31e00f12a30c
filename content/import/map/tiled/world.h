#pragma once

#include "content/text/diagnostics.h"

#include <cstdint>
#include <filesystem>
#include <vector>

namespace tactus::content::map::tiled {

struct WorldMap {
    std::filesystem::path file;
    std::int32_t x = 0; ///< Of the map's pixel (0, 0) in the world.
    std::int32_t y = 0;
    Location where;
};

/// The maps that a .world file lists, and then those beside it that its patterns match, by name. Each is there once.
/// `root` is as for `resolve_path`.
std::vector<WorldMap> read_world(const std::filesystem::path& path, Diagnostics& diagnostics,
                                 const std::filesystem::path& root);

} // namespace tactus::content::map::tiled
