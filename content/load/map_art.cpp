#include "content/load/map_art.h"

#include "content/import/map/read_map.h"
#include "content/load/level/level_art.h"

namespace tactus::content {

std::optional<Art> load_map_art(const std::filesystem::path& path, Diagnostics& diagnostics) {
    const std::size_t earlier_errors = diagnostics.error_count();
    std::optional<map::Map> map = read_map(path, diagnostics);
    if (!map) {
        return std::nullopt;
    }
    Art art;
    ArtBuilder builder(art, diagnostics);
    MapArtBuilder levels(builder, *map, nullptr);
    for (map::Level& level : map->levels) {
        levels.add_level(level, nullptr);
    }
    levels.finish();
    return diagnostics.error_count() == earlier_errors ? std::optional(std::move(art)) : std::nullopt;
}

} // namespace tactus::content
