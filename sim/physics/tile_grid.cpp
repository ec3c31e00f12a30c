#include "sim/physics/tile_grid.h"

#include <tuple>

namespace tactus::sim {
namespace {

bool same_square(const TileChange& a, const TileChange& b) {
    return a.level == b.level && a.y == b.y && a.x == b.x;
}

} // namespace

const TileChunk* TileGrid::search_chunks(std::int32_t x, std::int32_t y) const {
    const auto found = std::ranges::lower_bound(level_.chunks, std::tuple(y, x), {},
                                                [](const TileChunk& chunk) { return std::tuple(chunk.y, chunk.x); });
    return found != level_.chunks.end() && found->x == x && found->y == y ? &*found : nullptr;
}

TileChange TileGrid::wrapped(std::int32_t x, std::int32_t y) const {
    if (!level_.wraps_x && !level_.wraps_y) {
        return {index_, y, x};
    }
    const auto wrap = [](std::int64_t at, std::int64_t first, std::int64_t last) {
        const std::int64_t lap = last - first + 1;
        return static_cast<std::int32_t>(first + ((at - first) % lap + lap) % lap);
    };
    const SquareRange all = squares_in(level_.bounds);
    return {index_, level_.wraps_y ? wrap(y, all.top, all.bottom) : y,
            level_.wraps_x ? wrap(x, all.left, all.right) : x};
}

std::uint16_t TileGrid::changed_or_original(std::int32_t x, std::int32_t y) const {
    const TileChange wanted = wrapped(x, y);
    const auto found = std::lower_bound(world_.tiles.begin(), world_.tiles.end(), wanted);
    return found != world_.tiles.end() && same_square(*found, wanted) ? found->kind : original(wanted.x, wanted.y);
}

bool TileGrid::is_solid(const Box& box, std::uint32_t mask) const {
    bool found = false;
    for_each_overlap(box, [&](std::uint16_t kind, std::int32_t, std::int32_t) {
        found |= is_solid_to(game_.tile_kinds[kind], mask);
    });
    return found;
}

bool change_tile(State& world, const Game& game, TileChange change) {
    auto place = std::lower_bound(world.tiles.begin(), world.tiles.end(), TileChange{change.level, change.y, change.x});
    if (place != world.tiles.end() && same_square(*place, change)) {
        place = world.tiles.erase(place);
    }
    if (TileGrid(world, game, change.level).original(change.x, change.y) == change.kind) {
        return true;
    }
    if (world.tiles.size() == limits::changed_tiles) {
        return false;
    }
    world.tiles.insert(place, change);
    return true;
}

std::uint16_t tile_at(const State& world, const Game& game, std::uint16_t level, std::int32_t x, std::int32_t y) {
    return TileGrid(world, game, level).at(x, y);
}

} // namespace tactus::sim
