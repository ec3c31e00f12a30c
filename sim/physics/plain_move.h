#pragma once

#include "sim/physics/gravity.h"
#include "sim/physics/move_path.h"
#include "sim/physics/own_move.h"

namespace tactus::sim {

/// Most moves meet nothing, or only a flat floor. This makes such a move exactly as make_swept_move() would, from one
/// look at the level's StopMap. It is for a body that is the right way up, and is dropping through no floor.
class PlainMove {
public:
    PlainMove(const Tick& tick, std::uint32_t slot, Object& object, const ObjectType& type, const StopMap& map)
        : tick_(tick), object_(object), type_(type), def_(type.body), map_(map), slot_(slot) {}

    /// For any other move it changes nothing, and returns false.
    bool make(Vec2 move) {
        if (def_.blocking != Blocking::none) {
            return false;
        }
        return def_.top_down || type_.handles(Event::tile) ? cross_open_space(move) : walk_or_fly(move);
    }

private:
    bool was_grounded() const { return (object_.contacts & contact::ground) != 0; }

    SquareBits bits_in(const StopMap::Window& squares) const {
        return tick_.work.changed_tiles.bits_in(map_, object_.level, squares);
    }

    /// hull(box, box.moved(way)), without a branch: which way a body goes is as good as random.
    static Box stretched(const Box& box, Vec2 way) {
        const Vec2 back = {{std::min<std::int64_t>(way.x.raw, 0)}, {std::min<std::int64_t>(way.y.raw, 0)}};
        return {box.min + back, box.max + way - back};
    }

    /// Also `back` from there, where it starts, since a crate may be standing on it.
    bool is_near_blocker(const Box& area, Fixed back = {}) const {
        return tick_.game.has_blocking_bodies &&
               tick_.work.blockers.may_hold_any(tick_.world, tick_.game, object_.level, stretched(area, {back, {}}));
    }

    bool cross_open_space(Vec2 move) {
        Box area = stretched(object_.body_box(), move);
        area.max.y += Fixed{1}; // Ground that it ends exactly on counts.
        const std::optional<StopMap::Window> squares = map_.window(area);
        if (!squares || (was_grounded() && !def_.top_down)) {
            return false;
        }
        const SquareBits bits = bits_in(*squares);
        const bool is_open = type_.handles(Event::tile) ? bits.is_empty() : bits.stopping == 0;
        return is_open && !is_near_blocker(area) && finish(move, {.is_clear_of_tiles = bits.is_empty()});
    }

    bool walk_or_fly(Vec2 move) {
        const Fixed run = abs(move.x);
        // What it crosses must be within the columns that it ends in.
        if (run >= longest_leg || run.raw > object_.body.right - std::int64_t{object_.body.left} ||
            (object_.contacts & contact::slope) != 0) {
            return false;
        }
        const bool is_rising = move.y.raw < 0;
        const GroundReach reach(def_, was_grounded() ? run : Fixed{});
        const Box box = object_.body_box().moved({move.x, {}});
        const Box area = {{box.min.x, box.min.y + std::min(move.y, Fixed{})},
                          {box.max.x, box.max.y + (is_rising ? Fixed{} : reach.with(move.y))}};
        const std::optional<StopMap::Window> squares = map_.window(area);
        if (!squares || is_near_blocker(area, -move.x)) {
            return false;
        }
        const SquareBits bits = bits_in(*squares);
        if (bits.stopping == 0) {
            return finish(move, {});
        }
        const auto down = static_cast<std::uint32_t>(std::countr_zero(bits.stopping));
        const std::int32_t row = map_.level_row(squares->top + down);
        const Fixed gap = map_.top_of(row) - box.max.y;
        if (gap.raw < 0) {
            return false;
        }
        const std::uint16_t floor = (bits.unusual >> down & 1U) == 0 ? map_.usual_floor() : only_floor(*squares, row);
        if (!rests_on(floor)) {
            return false;
        }
        if (gap > move.y && gap > reach.stair) {
            return finish(move, {});
        }
        if (def_.bounce.raw != 0 && (exceeds(move, {tick_.work.slow_move, tick_.work.slow_move}) || bounces(gap))) {
            return false;
        }
        if (!was_grounded()) {
            if (move.y.raw == 0) {
                return false; // It skims the floor, from some time in the tick.
            }
            tick_.post({slot_, Event::land, Handler::any, {object_.velocity.y.raw}});
        }
        object_.velocity.y = {};
        return finish({move.x, gap}, {contact::ground, floor});
    }

    /// 0 unless all that can stop a body in that row of the window is one flat floor.
    [[gnu::noinline]] static std::uint16_t only_floor(const TickView& view, std::uint16_t level, SquareRange row) {
        const TileGrid tiles(view, level);
        std::uint16_t floor = 0;
        bool is_plain = true;
        for (std::int32_t column = row.left; column <= row.right; ++column) {
            tiles.for_each_part(column, row.top, [&](const Tile& tile, const Box& square) {
                if (can_stop(view.game.tile_kinds[tile.kind])) {
                    is_plain &= tile.columns.empty() && is_flat_floor(view.game, tile.kind) &&
                                (floor == 0 || tile.kind == floor) && square == tiles.square_box(column, row.top);
                    floor = tile.kind;
                }
            });
        }
        return is_plain ? floor : std::uint16_t{0};
    }

    std::uint16_t only_floor(const StopMap::Window& squares, std::int32_t row) const {
        return only_floor(tick_, object_.level,
                          {map_.level_column(squares.left), row, map_.level_column(squares.right), row});
    }

    bool rests_on(std::uint16_t floor) const {
        const TileKind& kind = tick_.game.tile_kinds[floor];
        return floor != 0 && (kind.layers & mask_of(tick_.world, def_, object_)) != 0 &&
               (kind.blocking == Blocking::solid || extra(tick_.world, object_, Field::dropping) == 0);
    }

    /// Whether it leaves the floor again, after falling `gap` on to it.
    [[gnu::noinline]] bool bounces(Fixed gap) const {
        const Flight fall = flight_of(tick_, object_, 1);
        const Fixed speed = fall.speed.raw > 0 ? fall.rebound(tick_.game, gap, def_.bounce) : fall.speed;
        return fall.is_worth_a_bounce(tick_.game, speed, def_.bounce);
    }

    bool finish(Vec2 move, const Landing& landing) {
        object_.position += move;
        record_landing(tick_, object_, def_, landing, move.x, 1);
        return true;
    }

    const Tick& tick_;
    Object& object_;
    const ObjectType& type_;
    const BodyDef& def_;
    const StopMap& map_;
    std::uint32_t slot_;
};

} // namespace tactus::sim
