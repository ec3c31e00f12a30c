#pragma once

#include "sim/physics/tile_grid.h"
#include "sim/tick/workspace.h"

namespace tactus::sim {

/// Rising spends the grace that walking off a ledge gives.
inline std::uint8_t air_time_after_flight(const Object& object) {
    const bool is_spent = object.velocity.y.raw < 0 || object.air_time == Object::long_ago;
    return is_spent ? Object::long_ago : static_cast<std::uint8_t>(object.air_time + 1);
}

/// Most moves go through empty cells, and at most end on a flat floor. This makes such a move exactly as the general
/// one would, with far less work. For any other it changes nothing, and returns false.
class PlainMove {
public:
    PlainMove(const Tick& tick, Object& object, const ObjectType& type)
        : tick_(tick), object_(object), type_(type), def_(type.body), tiles_(tick.world, tick.game, object.level),
          inset_{tick.game.tiles.size() == tick.game.tile_kinds.size() ? 1 : 0} {}

    bool run() {
        const Vec2 move = object_.velocity;
        const bool was_grounded = (object_.contacts & contact::ground) != 0;
        if (!is_plain(was_grounded)) {
            return false;
        }
        const Box from = object_.body_box();
        const Box box = from.moved({move.x, {}});
        const Fixed stair = Fixed::from_int(was_grounded && move.x.raw != 0 ? def_.step_up : 0);
        const Fixed hill = Fixed::from_int(was_grounded ? abs(move.x).ceil() * def_.max_slope : 0);
        const Fixed reach = move.y.raw < 0 ? move.y : std::max({move.y, stair, hill}) + Fixed{1};
        if (!is_clear_across(from, box) || is_near_blocker(hull(from, box.moved({{}, reach})))) {
            return false;
        }

        const std::int32_t left = tiles_.column(box.min.x);
        const std::int32_t right = tiles_.column(box.max.x - Fixed{1});
        if (move.y.raw < 0) {
            return is_empty({left, tiles_.row(box.min.y + reach), right, last_row_before(box.min.y)}) && fly(move);
        }
        const std::int32_t last = tiles_.row(box.max.y + reach - Fixed{1});
        for (std::int32_t row = tiles_.row(box.max.y - inset_) + lines_skipped(); row <= last; ++row) {
            tick_.work.effort.spend(magnitude(right - left + 1));
            std::uint16_t floor = 0;
            for (std::int32_t column = left; column <= right; ++column) {
                const std::uint16_t tile = tiles_.at(column, row);
                if (tile != 0 && floor != 0 && tile != floor) {
                    return false;
                }
                floor |= tile;
            }
            if (floor != 0) {
                const Fixed gap = tiles_.cell_size().y * row - box.max.y;
                return gap.raw >= 0 && is_flat_floor(floor) &&
                       (gap > std::max(move.y, stair) ? fly(move) : was_grounded && stand({move.x, gap}, floor));
            }
        }
        return fly(move);
    }

private:
    bool is_plain(bool was_grounded) const {
        constexpr Fixed slow = Fixed::from_int(8);
        const bool is_dragged = def_.friction.raw != 0 || tick_.game.tile_kinds[object_.ground_tile].conveyor.raw != 0;
        const auto is_within = [](Fixed value, Fixed limit) {
            return static_cast<std::uint64_t>((value + limit).raw - 1) < static_cast<std::uint64_t>(2 * limit.raw - 1);
        };
        return !def_.top_down && def_.blocking == Blocking::none && !type_.handles(Event::tile) &&
               (object_.contacts & contact::slope) == 0 && !(was_grounded && is_dragged) &&
               is_within(object_.velocity.x, slow) && is_within(object_.velocity.y, slow * 4) &&
               is_within(object_.position.x, limits::coordinate - limits::speed) &&
               is_within(object_.position.y, limits::coordinate - limits::speed);
    }

    // Without shaped tiles, a cell that an edge is inside already cannot stop it, and need not be looked at.
    std::int32_t lines_skipped() const { return static_cast<std::int32_t>(inset_.raw); }
    std::int32_t last_row_before(Fixed y) const { return tiles_.row(y - Fixed{1} + inset_) - lines_skipped(); }

    bool is_clear_across(const Box& from, const Box& to) const {
        const bool goes_right = to.min.x > from.min.x;
        const std::int32_t low = tiles_.column(goes_right ? from.max.x - inset_ : to.min.x);
        const std::int32_t high = tiles_.column((goes_right ? to.max.x : from.min.x + inset_) - Fixed{1});
        if (high - low < lines_skipped()) {
            return true;
        }
        return is_empty({goes_right ? low + lines_skipped() : low, tiles_.row(from.min.y),
                         goes_right ? high : high - lines_skipped(), tiles_.row(from.max.y - Fixed{1})});
    }

    bool is_empty(const CellRange& cells) const {
        unsigned any = 0;
        for (std::int32_t y = cells.top; y <= cells.bottom; ++y) {
            tick_.work.effort.spend(magnitude(cells.right - cells.left + 1));
            for (std::int32_t x = cells.left; x <= cells.right; ++x) {
                any |= tiles_.at(x, y);
            }
        }
        return any == 0;
    }

    bool is_near_blocker(const Box& area) const {
        bool found = false;
        if (tick_.game.has_blocking_bodies) {
            tick_.work.blockers.query(tick_.world, tick_.game, object_.level, area,
                                      [&](std::uint32_t) { found = true; });
        }
        return found;
    }

    bool is_flat_floor(std::uint16_t tile) const {
        if (tile >= tick_.game.tile_kinds.size()) {
            return false;
        }
        const TileKind& kind = tick_.game.tile_kinds[tile];
        return is_solid_to(kind, mask_of(tick_, object_)) && kind.bounce.raw == 0 && def_.bounce.raw == 0;
    }

    bool fly(Vec2 move) {
        object_.air_time = air_time_after_flight(object_);
        return finish(move, 0, 0);
    }

    bool stand(Vec2 move, std::uint16_t kind) {
        object_.velocity.y = {};
        object_.air_time = 0;
        return finish(move, contact::ground, kind);
    }

    bool finish(Vec2 move, std::uint8_t contacts, std::uint16_t kind) {
        object_.position += move;
        object_.contacts = (object_.contacts & contact::cramped) | contacts;
        object_.ground_tile = kind;
        if (object_.extras != 0 && tick_.game.has_blocking_bodies) {
            set_extra(tick_.world, object_, Field::ground_object, 0);
        }
        return true;
    }

    const Tick& tick_;
    Object& object_;
    const ObjectType& type_;
    const BodyDef& def_;
    TileGrid tiles_;
    Fixed inset_;
};

} // namespace tactus::sim
