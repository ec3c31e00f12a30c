#include "sim/physics/tile_grid.h"
#include "sim/query/probes.h"

namespace tactus::sim {

Segment ray_between(Vec2 from, Vec2 to) {
    from = clamp_either_way(from, limits::coordinate);
    Vec2 delta = clamp_either_way(to, limits::coordinate) - from;
    while (std::max(abs(delta.x), abs(delta.y)) > Segment::longest) {
        delta = {delta.x / 2, delta.y / 2};
    }
    return {from, delta};
}

std::optional<std::int64_t> cast_at_tiles(const TickView& view, const Object& asker, const Segment& ray) {
    const TileGrid tiles(view, asker.level);
    const std::uint32_t mask = mask_of(view, asker);
    // A ray along a seam is stopped, but one along the top of a floor is not.
    const Fixed seam_x = {ray.delta.x.raw == 0 ? 1 : 0};
    const Fixed seam_y = {ray.delta.y.raw == 0 ? 1 : 0};

    const Vec2 square = tiles.tile_size();
    const std::int64_t pieces = 1 + std::max(abs(ray.delta.x).raw / square.x.raw, abs(ray.delta.y).raw / square.y.raw);
    std::optional<std::int64_t> first;
    for (std::int64_t piece = 0; piece < pieces && (!first || *first > Segment::whole * piece / pieces); ++piece) {
        const Vec2 from = ray.at(Segment::whole * piece / pieces);
        const Vec2 to = ray.at(Segment::whole * (piece + 1) / pieces);
        const Box area = hull({from, from}, {to, to}).grown(Fixed{4});
        if (!view.work.effort.spend(8 + tiles.effort_in(area))) {
            return 0;
        }
        const SquareRange squares = tiles.squares_in(area);
        for (std::int32_t y = squares.top; y <= squares.bottom; ++y) {
            for (std::int32_t x = squares.left; x <= squares.right; ++x) {
                const Tile& tile = view.game.tiles[tiles.at(x, y)];
                if (!is_solid_to(view.game.tile_kinds[tile.kind], mask)) {
                    continue;
                }
                tiles.for_each_block(tile, x, y, area, [&](const Box& block) {
                    const auto time = ray.entry({block.min - Vec2{seam_x, {}}, block.max + Vec2{seam_x, seam_y}});
                    first = time && (!first || *time < *first) ? time : first;
                });
            }
        }
    }
    return first;
}

} // namespace tactus::sim
