#include "content/game/art.h"

#include "content/game/media/level_art.h"
#include "content/map/read_map.h"

#include <algorithm>

namespace tactus::content {

const TileArt* TilesetArt::find(std::uint32_t tile) const {
    const std::uint32_t id = tile & map::tile_id_mask;
    const auto found = std::ranges::lower_bound(tiles, id, {}, &TileArt::id);
    return found != tiles.end() && found->id == id ? &*found : nullptr;
}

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
