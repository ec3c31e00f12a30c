#include "content/load/level/neighbours.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace tactus::content {
namespace {

using sim::Fixed;

constexpr std::size_t max_neighbours = 1024;

sim::Box box_in_world(const LevelSource& source) {
    return source.result().bounds.moved(source.result().origin);
}

/// LDtk's free layout lets levels that look joined lie a few pixels apart.
Fixed widest_gap(const LevelSource& source) {
    return Fixed::from_int(std::min(source.level.tile_width, source.level.tile_height) - 1);
}

void link_plane(std::vector<LevelSource*> levels) {
    std::ranges::stable_sort(levels, {}, [](const LevelSource* level) { return box_in_world(*level).min.x; });
    for (std::size_t first = 0; first < levels.size(); ++first) {
        const LevelSource& one = *levels[first];
        const sim::Box box = box_in_world(one);
        const Fixed gap = widest_gap(one);
        for (std::size_t second = first + 1; second < levels.size(); ++second) {
            const LevelSource& other = *levels[second];
            const sim::Box near = box_in_world(other);
            if (near.min.x > box.max.x + gap) {
                break;
            }
            if (near.min.y <= box.max.y + gap && near.max.y >= box.min.y - gap) {
                one.result().neighbours.push_back(static_cast<std::uint16_t>(other.index));
                other.result().neighbours.push_back(static_cast<std::uint16_t>(one.index));
            }
        }
        if (one.result().neighbours.size() > max_neighbours) {
            one.diagnostics.error(one.level.where, fmt::format("level '{}' touches over {} others; move them apart",
                                                               one.result().name, max_neighbours));
            return;
        }
        std::ranges::sort(one.result().neighbours);
    }
}

} // namespace

void link_neighbours(std::span<LevelSource> levels) {
    // By the first level of the LDtk project, or by none for Tiled; then by world and depth.
    std::map<std::tuple<std::optional<std::size_t>, std::string, std::int32_t>, std::vector<LevelSource*>> planes;
    for (LevelSource& source : levels) {
        const map::Level& level = source.level;
        source.result().origin = {Fixed::from_int(level.world_x), Fixed::from_int(level.world_y)};
        const sim::Vec2 origin = source.result().origin;
        if (std::max(abs(origin.x), abs(origin.y)) > sim::limits::coordinate) {
            source.diagnostics.error(level.where,
                                     fmt::format("level '{}' is too far out in its world; the limit is {} pixels",
                                                 source.result().name, sim::limits::coordinate.floor()));
        }
        if (sim::has_generator(source.game, source.index)) {
            continue; // Its size is not its map's.
        }
        if (source.map.editor == map::Map::Editor::ldtk) {
            planes[{source.first_of_file(), level.world, level.world_depth}].push_back(&source);
        } else if (!level.world.empty()) {
            planes[{std::nullopt, level.world, 0}].push_back(&source);
        }
    }
    for (auto& [plane, members] : planes) {
        link_plane(std::move(members));
    }
}

} // namespace tactus::content
