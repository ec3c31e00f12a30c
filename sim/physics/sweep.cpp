#include "sim/physics/sweep.h"

#include "sim/game/rules.h"

#include <limits>
#include <tuple>

namespace tactus::sim {
namespace {

/// Of two things equally near, the wider contact wins, and `wins_tie()` decides between two as wide.
template <typename Tie>
bool is_nearer(const Obstacle& found, const Obstacle& nearest, Tie wins_tie) {
    if (found.side.raw <= 0 || found.gap.raw < 0 || found.gap != nearest.gap) {
        return found.side.raw > 0 && found.gap.raw >= 0 && found.gap < nearest.gap;
    }
    return nearest && (found.side == nearest.side ? wins_tie() : found.side > nearest.side);
}

/// No part of this order depends on left and right, but for the last, which follows the way that the body faces.
bool is_nearer_tile(const Game& game, const Obstacle& found, const Obstacle& nearest, int facing, int down) {
    const auto rank = [facing, down](const Obstacle& tile) {
        return std::tuple(-tile.kind, tile.is_shaped, tile.square_y * down, -tile.square_x * facing);
    };
    return is_nearer(found, nearest, [&] {
        // Of two belts that are each other's mirror image, it takes the one that runs forward.
        if (const Fixed belt = game.tile_kinds[found.kind].conveyor; belt.raw != 0 &&
                                                                     belt == -game.tile_kinds[nearest.kind].conveyor &&
                                                                     !rules_1::moves_bodies_in_id_order(game)) {
            return sign(belt) == facing;
        }
        return rank(found) < rank(nearest);
    });
}

} // namespace

Blocking Collider::blocking_by(const Object& body) const {
    if (is_solid_ && is_movable(view_, body) && (mask_of(view_, body) & view_.type_of(object_).body.layers) != 0) {
        return Blocking::solid;
    }
    return (view_.type_of(body).body.layers & mask_) != 0 ? blocking_of(view_, body) : Blocking::none;
}

bool Collider::is_ignored(std::uint32_t slot) const {
    const auto ignored = std::span(view_.work.ignored).subspan(ignored_from_);
    return slot == slot_ || !view_.work.effort.spend(ignored.size() / 8) ||
           std::ranges::find(ignored, slot) != ignored.end();
}

template <Axis axis>
void Collider::sweep_square(const Box& box, const Box& path, int direction, FilledSquare square,
                            Obstacle& nearest) const {
    const Tile& tile = square.tile;
    const TileKind& kind = view_.game.tile_kinds[tile.kind];
    const bool is_shaped = !tile.columns.empty();
    const bool is_solid = is_stopped_by(kind);
    if (!is_solid && ((kind.layers & mask_) == 0 || !can_stop(kind) || (axis == Axis::y && direction != down_) ||
                      !one_way_floors().are_felt() || !one_way_floors().is_floor(kind, square.x, square.box))) {
        return;
    }
    if (axis == Axis::y && is_shaped && is_solid) {
        // Of one tile's columns only the nearest, and of those the widest, can count. Finding it takes no branch.
        constexpr std::int64_t widths = 2 * Fixed::one_raw;
        constexpr std::int64_t none = std::numeric_limits<std::int64_t>::max();
        std::int64_t best = none;
        TileGrid::for_each_block(tile, square.box, path, [&](const Box& block) {
            const std::int64_t gap = gap_to(axis, box, block, direction).raw;
            const std::int64_t side = shared_side(axis, box, block).raw;
            best = std::min(best, (std::min(gap, side - 1) < 0) ? none : gap * widths + (Fixed::one_raw - side));
        });
        const Obstacle found = {{best / widths}, {Fixed::one_raw - best % widths}, no_slot, tile.kind, true, square.x,
                                square.y};
        if (best != none && is_nearer_tile(view_.game, found, nearest, object_.facing, down_)) {
            nearest = found;
        }
        return;
    }
    const auto floor_stops = [&](const Box& block, Fixed gap) {
        return axis == Axis::y
                   ? one_way_floors().tile_holds(box, block, is_shaped)
                   : one_way_floors().tile_is_step(box.moved({gap * direction, {}}), block, is_shaped, direction);
    };
    TileGrid::for_each_block(tile, square.box, path, [&](const Box& block) {
        const Fixed gap = gap_to(axis, box, block, direction);
        if (gap.raw < 0 || gap > nearest.gap) {
            return;
        }
        const Obstacle found = {gap, shared_side(axis, box, block), no_slot, tile.kind, is_shaped, square.x, square.y};
        if (is_nearer_tile(view_.game, found, nearest, object_.facing, down_) &&
            (is_solid || floor_stops(block, gap))) {
            nearest = found;
        }
    });
}

template <Axis axis>
void Collider::sweep_tiles(const Box& box, const Box& path, int direction, Obstacle& nearest) const {
    const auto line_at = [this](Axis way, Fixed at) { return way == Axis::x ? tiles_.column(at) : tiles_.row(at); };
    // A full square cannot stop an edge that is inside it already, so without shaped tiles most moves look at no
    // square.
    const Fixed inset = {view_.game.tiles.size() == view_.game.tile_kinds.size() && !view_.game.has_seams ? 1 : 0};
    const auto skipped = static_cast<std::int32_t>(inset.raw);
    const Fixed from = along(axis, path.min);
    const Fixed to = along(axis, path.max) - Fixed{1};
    const std::int32_t low = direction > 0 ? line_at(axis, from - inset) + skipped : line_at(axis, from);
    const std::int32_t high = direction > 0 ? line_at(axis, to) : line_at(axis, to + inset) - skipped;
    if (low > high) {
        return;
    }
    const std::int32_t first = line_at(other(axis), along(other(axis), path.min));
    const std::int32_t last = line_at(other(axis), along(other(axis), path.max) - Fixed{1});
    // Line by line, outward: nothing in a later line can be nearer.
    for (std::int32_t step = 0; step <= high - low && !nearest; ++step) {
        const std::int32_t line = direction > 0 ? low + step : high - step;
        for (std::int32_t across = first; across <= last; ++across) {
            const std::int32_t x = axis == Axis::x ? line : across;
            const std::int32_t y = axis == Axis::x ? across : line;
            tiles_.for_each_part(x, y, [&](const Tile& tile, const Box& square) {
                sweep_square<axis>(box, path, direction, {tile, square, x, y}, nearest);
            });
        }
    }
}

template <Axis axis>
[[gnu::noinline, gnu::flatten]] void Collider::sweep_bodies(const Box& box, const Box& path, int direction,
                                                            Obstacle& nearest) const {
    using Order = std::tuple<Cell, Fixed, std::uint64_t>;
    Order nearest_order;
    const bool goes_by_id = rules_1::moves_bodies_in_id_order(view_.game);
    const bool may_push = axis == Axis::x || view_.type_of(object_).body.top_down;
    for_each_body(path, [&](std::uint32_t slot, const Shape& shape, Blocking blocking) {
        const Object& body = view_.world.objects[slot];
        const OneWayFloors floors = one_way_floors();
        const bool is_solid = blocking == Blocking::solid;
        if ((!is_solid && ((axis == Axis::y && direction != down_) || !floors.are_felt())) || !is_level_with(body) ||
            !view_.work.effort.spend(shape.effort_in(path))) {
            return;
        }
        const auto floor_stops = [&](const Box& block, Fixed gap) {
            return axis == Axis::y
                       ? floors.body_holds(box, slot, shape)
                       : floors.body_is_step(box.moved({gap * direction, {}}), block, slot, shape, direction);
        };
        shape.for_each_block(path, [&](const Box& block) {
            Obstacle found = {.gap = gap_to(axis, box, block, direction),
                              .side = shared_side(axis, box, block),
                              .slot = slot,
                              .is_shaped = shape.slope.raw != 0 && (axis == Axis::x || direction > 0)};
            Order order = {0, {}, slot};
            if (!goes_by_id) {
                // What it may push comes first, and the bottom of a stack before what that carries. Else, what is
                // ahead.
                const bool is_loose = may_push && view_.type_of(body).body.motion == Motion::dynamic;
                found.side = is_loose && found.side.raw > 0 ? limits::coordinate : found.side;
                order = {extra(view_.world, body, Field::z),
                         axis == Axis::x ? -feet_of(block, down_) : (block.min.x + block.max.x) * -object_.facing,
                         body.key};
            }
            if (is_nearer(found, nearest, [&] { return nearest.slot == no_slot || order < nearest_order; }) &&
                (is_solid || floor_stops(block, found.gap))) {
                nearest = found;
                nearest_order = order;
            }
        });
    });
}

template <Axis axis>
[[gnu::flatten]] Obstacle Collider::sweep(const Box& box, Fixed distance) const {
    Obstacle nearest = {.gap = abs(distance)};
    const int direction = sign(distance);
    if (direction == 0) {
        return nearest;
    }
    const Box path = path_of(axis, box, distance);
    if (!view_.work.effort.spend(4 + tiles_.effort_in(path))) {
        return {.side = Fixed{1}}; // Stopping is safer than going through what was not looked at.
    }
    sweep_tiles<axis>(box, path, direction, nearest);
    if (view_.game.has_blocking_bodies &&
        (is_solid_ || view_.game.has_seams || view_.work.blockers.may_be_near(view_.world, view_.game, path))) {
        sweep_bodies<axis>(box, path, direction, nearest);
    }
    return nearest;
}

template Obstacle Collider::sweep<Axis::x>(const Box& box, Fixed distance) const;
template Obstacle Collider::sweep<Axis::y>(const Box& box, Fixed distance) const;

bool Collider::is_in_tiles(const Box& box) const {
    bool found = false;
    tiles_.for_each_overlap(box, [&](std::uint16_t kind, std::int32_t, std::int32_t) {
        found |= is_stopped_by(view_.game.tile_kinds[kind]);
    });
    return found;
}

bool Collider::is_blocked(const Box& box) const {
    bool blocked = !view_.work.effort.spend(tiles_.effort_in(box)) || is_in_tiles(box);
    if (!blocked) {
        for_each_body(box, [&](std::uint32_t slot, const Shape& shape, Blocking blocking) {
            blocked |= blocking == Blocking::solid && shape.overlaps(box) && is_level_with(view_.world.objects[slot]);
        });
    }
    return blocked;
}

} // namespace tactus::sim
