#include "sim/game/rules.h"
#include "sim/physics/movement.h"
#include "sim/physics/rules_1_movement.h"
#include "sim/physics/sweep.h"

#include <tuple>

// Gets bodies out of the solid tiles and bodies that they were put in, or that came to be around them.

namespace tactus::sim {
namespace {

/// One body's search for the nearest free place.
class Escape {
public:
    Escape(const Tick& tick, std::uint32_t slot)
        : tick_(tick), slot_(slot), object_(tick.world.objects[slot]), box_(object_.body_box()),
          collider_(tick, object_, slot), minds_bodies_(extra(tick.world, object_, Field::holder) == 0) {
        // A shot starts inside whoever fired it, and flies out.
        const ObjectId owner = extra_id(tick.world, object_, Field::owner);
        if (object_.is_new && find(tick.world, owner) != nullptr && blocking_of(tick, object_) == Blocking::none) {
            collider_.ignore(owner.slot);
        }
    }

    bool is_needed() const {
        return tick_.work.effort.spend(collider_.tiles().effort_in(box_)) &&
               (collider_.is_in_tiles(box_) || solid_around() != no_slot);
    }

    /// The length of the shortest way out, or more than any if there is none.
    Fixed length() const { return std::min(length_of(shortest_way()), rise_to_top().value_or(limits::coordinate)); }

    /// With no way out of a solid body it is crushed, and then leaves only the tiles. With none out of those it
    /// is buried, and tried again after each move.
    void make() {
        std::optional<Vec2> way = shortest_way();
        if (const std::optional<Fixed> rise = rise_to_top(); rise && *rise <= length_of(way)) {
            set_extra(tick_.world, object_, Field::z, extra(tick_.world, object_, Field::z) + rise->raw);
            set_extra(tick_.world, object_, Field::ground_z, extra(tick_.world, object_, Field::z));
            return;
        }
        if (const std::uint32_t by = solid_around(); !way && by != no_slot) {
            tick_.post({slot_, Event::crush, tick_.world.objects[by].type, {id_of(tick_.world, by).cell()}});
            minds_bodies_ = false;
            way = shortest_way();
        }
        if (!way && collider_.is_in_tiles(box_)) {
            set_extra(tick_.world, object_, Field::is_buried, 1);
        }
        object_.position = clamp_either_way(object_.position + way.value_or(Vec2{}), limits::coordinate);
        tick_.moved(slot_);
    }

private:
    static Fixed length_of(const std::optional<Vec2>& way) {
        return way ? abs(way->x) + abs(way->y) : limits::coordinate;
    }

    /// Calls `visit(slot, shape)` for the bodies near `area` that it must keep out of, at some z. One that it is solid
    /// to, but that is not solid itself, does the yielding if they overlap now.
    template <typename Visit>
    void for_each_solid(const Box& area, Visit visit) const {
        if (minds_bodies_) {
            collider_.for_each_body(area, [&](std::uint32_t slot, const Shape& shape, Blocking blocking) {
                if (blocking == Blocking::solid &&
                    (blocking_of(tick_, tick_.world.objects[slot]) == Blocking::solid || !shape.overlaps(box_))) {
                    visit(slot, shape);
                }
            });
        }
    }

    std::uint32_t solid_around() const {
        std::uint32_t found = no_slot;
        for_each_solid(box_, [&](std::uint32_t slot, const Shape& shape) {
            const Object& body = tick_.world.objects[slot];
            if (shape.overlaps(box_) && collider_.is_level_with(body) &&
                (found == no_slot || body.key < tick_.world.objects[found].key)) {
                found = slot;
            }
        });
        return found;
    }

    std::vector<Box> blocks_in(const Box& area) const {
        std::vector<Box> blocks;
        const auto add = [&](const Box& block) {
            if (overlap(block, area) && tick_.work.effort.spend(Effort::record)) {
                blocks.push_back(block);
            }
        };
        const TileGrid& tiles = collider_.tiles();
        const SquareRange squares = tiles.squares_in(area);
        const bool may_look = tick_.work.effort.spend(tiles.effort_in(area));
        for (std::int32_t y = squares.top; y <= squares.bottom && may_look; ++y) {
            for (std::int32_t x = squares.left; x <= squares.right; ++x) {
                tiles.for_each_part(x, y, [&](const Tile& tile, const Box& square) {
                    if (collider_.is_stopped_by(tick_.game.tile_kinds[tile.kind])) {
                        TileGrid::for_each_block(tile, square, area, add);
                    }
                });
            }
        }
        for_each_solid(area, [&](std::uint32_t slot, const Shape& shape) {
            if (collider_.is_level_with(tick_.world.objects[slot]) && tick_.work.effort.spend(shape.effort_in(area))) {
                shape.for_each_block(area, add);
            }
        });
        return blocks;
    }

    /// The nearest free place has the body against a block on each axis along which it moved, so only those are tried.
    std::vector<Fixed> offsets_to_try(Axis axis, std::span<const Box> blocks, Fixed reach) const {
        std::vector<Fixed> offsets = {Fixed{}};
        for (const Box& block : blocks) {
            for (const Fixed offset : {along(axis, block.min - box_.max), along(axis, block.max - box_.min)}) {
                if (abs(offset) <= reach) {
                    offsets.push_back(offset);
                }
            }
        }
        std::ranges::sort(offsets, {}, [](Fixed offset) { return std::tuple(abs(offset), offset); });
        offsets.erase(std::ranges::unique(offsets).begin(), offsets.end());
        return offsets;
    }

    /// Of two ways as short, the one more up, and then the one more back.
    std::optional<Vec2> shortest_way_within(Fixed reach) const {
        const auto rank = [this](Vec2 way) {
            return std::tuple(length_of(way), way.y * collider_.down(), way.x * object_.facing);
        };
        const std::vector<Box> blocks = blocks_in(box_.grown(reach));
        const std::vector<Fixed> across = offsets_to_try(Axis::x, blocks, reach);
        std::optional<Vec2> best;
        for (const Fixed y : offsets_to_try(Axis::y, blocks, reach)) {
            if (!tick_.work.effort.spend(std::uint64_t{across.size()} * (1 + blocks.size() / 4))) {
                return std::nullopt;
            }
            for (const Fixed x : across) {
                const Box there = box_.moved({x, y});
                if ((!best || rank({x, y}) < rank(*best)) &&
                    std::ranges::none_of(blocks, [&](const Box& block) { return overlap(block, there); })) {
                    best = {x, y};
                }
            }
        }
        return best;
    }

    /// Within the body's own size, or a cell's.
    std::optional<Vec2> shortest_way() const {
        const Vec2 cell = collider_.tiles().tile_size();
        const Fixed reach = std::min(std::max({box_.size().x, box_.size().y, cell.x, cell.y}), Fixed::from_int(64));
        const Fixed usual = std::min(Fixed::from_int(4), reach);
        const std::optional<Vec2> way = shortest_way_within(usual);
        return length_of(way) <= usual ? way : shortest_way_within(reach);
    }

    /// For a body that has a z: how far up it is to the top of all that it is in, if that has one.
    std::optional<Fixed> rise_to_top() const {
        if (!tick_.game.has_raised_ground || tick_.type_of(object_).body.height.stance == Stance::none) {
            return std::nullopt;
        }
        const HeightSpan own = heights_filled(tick_, object_);
        Fixed top = own.low;
        collider_.tiles().for_each_overlap(box_, [&](std::uint16_t index, std::int32_t, std::int32_t) {
            if (const TileKind& kind = tick_.game.tile_kinds[index]; collider_.is_stopped_by(kind)) {
                top = std::max(top, kind.height.raw == 0 ? limits::coordinate : kind.height);
            }
        });
        // Each pass climbs at least one body of a stack.
        for (Fixed before = own.low - Fixed{1}; top != before && top <= limits::reach;) {
            before = top;
            const HeightSpan there = {before, before + own.high - own.low};
            for_each_solid(box_, [&](std::uint32_t slot, const Shape& shape) {
                const HeightSpan span = heights_filled(tick_, tick_.world.objects[slot]);
                if (shape.overlaps(box_) && span.meets(there)) {
                    top = std::max(top, span.high);
                }
            });
        }
        return top <= limits::reach ? std::optional(top - own.low) : std::nullopt;
    }

    const Tick& tick_;
    std::uint32_t slot_;
    Object& object_;
    Box box_;
    Collider collider_;
    bool minds_bodies_;
};

bool can_be_ejected(const Tick& tick, const Object& object) {
    return is_active(object) && tick.type_of(object).body.motion == Motion::dynamic && !object.body.empty();
}

/// Adds the bodies that are inside a solid one.
void list_bodies_inside(const Tick& tick, std::uint32_t slot, std::vector<std::uint32_t>& slots) {
    const Object& solid = tick.world.objects[slot];
    const Shape shape(tick.type_of(solid).body, solid);
    tick.work.objects.query_around(tick.world, tick.game, solid.level, shape.box, [&](std::uint32_t other, Vec2 shift) {
        const Object& body = tick.world.objects[other];
        if (other != slot && can_be_ejected(tick, body) && shape.overlaps(body.body_box().moved(shift)) &&
            tick.work.effort.spend(Effort::record)) {
            slots.push_back(other);
        }
    });
}

void sort_without_repeats(std::vector<std::uint32_t>& slots) {
    std::ranges::sort(slots);
    slots.erase(std::ranges::unique(slots).begin(), slots.end());
}

} // namespace

void note_new_overlaps(const Tick& tick, std::uint32_t slot) {
    std::vector<std::uint32_t>& displaced = tick.work.displaced;
    if (!rules_1::frees_only_from_tiles(tick.game) && (displaced.empty() || displaced.back() != slot)) {
        displaced.push_back(slot);
    }
}

void free_displaced(const Tick& tick) {
    if (rules_1::frees_only_from_tiles(tick.game)) {
        return rules_1::free_displaced(tick);
    }
    std::vector<std::uint32_t>& slots = tick.work.displaced;
    sort_without_repeats(slots);
    const std::size_t displaced = slots.size();
    for (std::size_t index = 0; index < displaced; ++index) {
        if (const Object& object = tick.world.objects[slots[index]];
            object.exists() && blocking_of(tick, object) == Blocking::solid) {
            list_bodies_inside(tick, slots[index], slots);
        }
    }
    // Solids go before those that must yield to them, then the shortest way, then the newcomer.
    std::vector<std::tuple<bool, Fixed, bool, std::uint64_t, std::uint32_t>> stuck;
    const auto newcomers = std::span(slots).first(displaced);
    std::sort(slots.begin() + static_cast<std::ptrdiff_t>(displaced), slots.end());
    for (std::size_t index = 0; index < slots.size(); ++index) {
        const std::uint32_t slot = slots[index];
        const Object& object = tick.world.objects[slot];
        const bool is_bystander = index >= displaced;
        if (!can_be_ejected(tick, object) ||
            (is_bystander && (slot == slots[index - 1] || std::ranges::binary_search(newcomers, slot)))) {
            continue;
        }
        if (const Escape escape(tick, slot); escape.is_needed()) {
            const bool is_solid = blocking_of(tick, object) == Blocking::solid;
            stuck.emplace_back(!is_solid, is_solid ? escape.length() : Fixed{}, is_bystander, object.key, slot);
        }
    }
    std::ranges::sort(stuck);
    for (const auto& entry : stuck) {
        if (Escape escape(tick, std::get<std::uint32_t>(entry)); escape.is_needed()) {
            escape.make();
        }
    }
    slots.clear();
}

} // namespace tactus::sim
