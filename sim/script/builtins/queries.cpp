#include "sim/game/rules.h"
#include "sim/life/levels.h"
#include "sim/physics/height.h"
#include "sim/physics/sweep.h"
#include "sim/query/probes.h"
#include "sim/script/builtins/groups.h"
#include "sim/tick/hurt_boxes.h"

#include <tuple>

namespace tactus::sim {
namespace {

using namespace table;
using enum Effect;

constexpr std::size_t few = 64; ///< Up to this many of a type, looking at each is quicker than building the grid.

std::uint16_t type_at(const Cell* r) {
    return static_cast<std::uint16_t>(*r);
}

std::span<const std::uint32_t> all_of_type(const Machine& machine, std::uint16_t type) {
    const Object& asker = machine.subject();
    const std::uint16_t level = asker.type == machine.game().match_type ? no_index : asker.level;
    return machine.view().work.types.of(machine.world(), machine.game(), type, level);
}

/// Brings the origin of `other` as near as it comes. Nothing if their levels do not meet.
std::optional<Vec2> shift_to(const Game& game, const Object& self, const Object& other) {
    return shift_toward(game, self.level, self.position, other.level, other.position, self.facing);
}

Cell handle_or_none(const Machine& machine, std::uint32_t slot) {
    return slot == no_slot ? 0 : id_of(machine.world(), slot).cell();
}

/// The match has no place of its own, and nor has a bot with no avatar, so they ask about their level alone.
bool looks_across_seams(const Machine& machine) {
    return machine.game().has_seams && machine.subject_slot() != no_slot &&
           machine.subject().type != machine.game().match_type;
}

/// Calls `visit(slots)` with those of a type in its level, and in each that adjoins it.
template <typename Visit>
void for_each_list(const Machine& machine, std::uint16_t type, Visit visit) {
    visit(all_of_type(machine, type));
    if (!looks_across_seams(machine)) {
        return;
    }
    const std::vector<std::uint16_t>& others = machine.game().levels[machine.subject().level].borders.adjoining;
    for (std::size_t index = 0; index < others.size() && machine.view().work.effort.spend(4); ++index) {
        if (is_live(machine.world(), others[index])) {
            visit(machine.view().work.types.of(machine.world(), machine.game(), type, others[index]));
        }
    }
}

/// A search for the others of a type whose body or origin is in a box, or is across a seam. It takes the grid, which
/// has objects of every type, or the type's own lists, whichever is less to look at.
class NearSearch {
public:
    NearSearch(const Machine& machine, std::uint16_t type, const Box& box)
        : machine_(machine), work_(machine.view().work), type_(type), level_(machine.subject().level),
          looks_across_(looks_across_seams(machine)),
          box_(Box{clamp_either_way(box.min, limits::coordinate), clamp_either_way(box.max, limits::coordinate)}.grown(
              Fixed{1})),
          uses_grid_(is_grid_quicker()) {}

    /// If not, it looks at all of the type, however small the box.
    bool uses_grid() const { return uses_grid_; }

    /// Calls `visit(slot, object)` for at least those, in no fixed order and perhaps more than once.
    template <typename Visit>
    void for_each(Visit visit) const {
        const auto consider = [&](std::uint32_t slot) {
            if (is_wanted(slot)) {
                visit(slot, machine_.world().objects[slot]);
            }
        };
        if (uses_grid_) {
            return for_each_place([&](std::uint16_t level, const Box& there) {
                work_.objects.query(machine_.world(), machine_.game(), level, there, consider);
            });
        }
        for_each_list(machine_, type_, [&](std::span<const std::uint32_t> slots) {
            if (work_.effort.spend(slots.size())) {
                std::ranges::for_each(slots, consider);
            }
        });
    }

    /// The lowest slot from `from` on that `test(object)` holds for, or no_slot. It holds for none outside the box.
    template <typename Test>
    std::uint32_t first(std::uint32_t from, Test test) const {
        const auto passes = [&](std::uint32_t slot) { return is_wanted(slot) && test(machine_.world().objects[slot]); };
        std::uint32_t found = no_slot;
        if (uses_grid_) {
            for_each_place([&](std::uint16_t level, const Box& there) {
                found = work_.objects.first_in(machine_.world(), machine_.game(), level, there, from, found, passes);
            });
            return found;
        }
        for_each_list(machine_, type_, [&](std::span<const std::uint32_t> slots) {
            for (auto slot = std::ranges::lower_bound(slots, from);
                 slot != slots.end() && *slot < found && work_.effort.spend(1); ++slot) {
                found = passes(*slot) ? *slot : found;
            }
        });
        return found;
    }

private:
    bool is_grid_quicker() const {
        std::size_t count = 0;
        for_each_list(machine_, type_, [&count](std::span<const std::uint32_t> slots) { count += slots.size(); });
        // A box that goes round the level several times would find the same objects on each lap.
        const Level& map = machine_.game().levels[level_];
        const bool laps = looks_across_ && ((map.wraps_x && box_.size().x > map.bounds.size().x * 2) ||
                                            (map.wraps_y && box_.size().y > map.bounds.size().y * 2));
        return count > few && !laps &&
               work_.objects.is_quicker_than(machine_.world(), machine_.game(), level_, box_, count);
    }

    bool is_wanted(std::uint32_t slot) const {
        const Object& object = machine_.world().objects[slot];
        return slot != machine_.subject_slot() &&
               (object.level == level_ || (looks_across_ && object.type != machine_.game().match_type)) &&
               !object.is_destroyed && derives_from(machine_.game(), object.type, type_);
    }

    /// Calls `visit(level, box)`.
    template <typename Visit>
    void for_each_place(Visit visit) const {
        if (!looks_across_) {
            return visit(level_, box_);
        }
        work_.objects.for_each_place(machine_.world(), machine_.game(), level_, box_,
                                     [&](std::uint16_t level, const Box& there, Vec2) {
                                         if (level == level_ || is_live(machine_.world(), level)) {
                                             visit(level, there);
                                         }
                                     });
    }

    const Machine& machine_;
    Workspace& work_;
    std::uint16_t type_;
    std::uint16_t level_;
    bool looks_across_;
    Box box_;
    bool uses_grid_;
};

/// From the subject's origin to that of one which a NearSearch found.
Vec2 way_to_found(const Machine& machine, const Object& object) {
    const Vec2 way = object.position - machine.subject().position;
    return looks_across_seams(machine) ? way + shift_to(machine.game(), machine.subject(), object).value_or(Vec2{})
                                       : way;
}

/// Calls `visit(Box)` with each place in `area`, of the subject's level, where a box of another object may be met.
template <typename Visit>
void for_each_place_of(const Machine& machine, const Object& object, const Box& box, const Box& area, Visit visit) {
    const std::uint16_t level = machine.subject().level;
    if (machine.game().has_seams) {
        for_each_shift(shifts_onto(machine.game(), machine.view().work.effort, level, area, object.level, box),
                       [&](Vec2 shift) { visit(box.moved(shift)); });
    } else if (object.level == level) {
        visit(box);
    }
}

/// In square 256ths of a pixel; the same for everything over about eight million pixels away.
std::uint64_t squared_length(Vec2 way) {
    const std::uint64_t x = std::min<std::uint64_t>(magnitude(way.x.raw) >> 8U, 1U << 31U);
    const std::uint64_t y = std::min<std::uint64_t>(magnitude(way.y.raw) >> 8U, 1U << 31U);
    return x * x + y * y;
}

/// A square that holds everything that squared_length() puts within `range`.
Box around(Vec2 point, Fixed range) {
    return Box{point, point}.grown(range + Fixed::from_int(1));
}

void nearest(Machine& machine, Cell* r) {
    const Vec2 here = machine.subject().position;
    const Fixed everywhere = limits::coordinate * 2;
    const Fixed range = r[1] > 0 ? std::min(Fixed{r[1]}, everywhere) : everywhere;
    std::uint32_t found = no_slot;
    for (Fixed reach = std::min(Fixed::from_int(64), range);; reach = std::min(reach * 4, range)) {
        const NearSearch search(machine, type_at(r), around(here, reach));
        reach = search.uses_grid() ? reach : range;
        std::uint64_t best = squared_length({reach, reach == everywhere ? reach : Fixed{}});
        search.for_each([&](std::uint32_t slot, const Object& object) {
            if (const std::uint64_t squared = squared_length(way_to_found(machine, object));
                std::tie(squared, slot) < std::tie(best, found)) {
                best = squared;
                found = slot;
            }
        });
        if (found != no_slot || reach == range) {
            break;
        }
    }
    r[0] = handle_or_none(machine, found);
}

/// The first slot that a sequence has yet to look at.
std::uint32_t after_cursor(Cell cursor) {
    return cursor == 0 ? 0 : ObjectId::from_cell(cursor).slot + 1;
}

template <typename Test>
void next_near(Machine& machine, Cell* r, const Box& box, Test test) {
    r[0] = handle_or_none(machine, NearSearch(machine, type_at(r + 1), box).first(after_cursor(r[0]), test));
}

bool overlaps_subject(const Machine& machine, const Object& other) {
    const Object& self = machine.subject();
    bool found = false;
    if (!self.body.empty() && !other.body.empty()) {
        const Box body = self.body_box();
        for_each_place_of(machine, other, other.body_box(), body, [&](const Box& box) { found |= overlap(body, box); });
    }
    return found && heights_overlap(machine.view(), self, other);
}

void next_overlapping(Machine& machine, Cell* r) {
    next_near(machine, r, machine.subject().body_box(),
              [&](const Object& object) { return overlaps_subject(machine, object); });
}

void next_within(Machine& machine, Cell* r) {
    const Vec2 here = machine.subject().position;
    const Fixed range = std::clamp(Fixed{r[2]}, Fixed{}, Fixed::from_int(1 << 22));
    next_near(machine, r, around(here, range), [&](const Object& object) {
        return squared_length(way_to_found(machine, object)) <= squared_length({range, {}});
    });
}

void next_of_type(Machine& machine, Cell* r) {
    const auto slots = all_of_type(machine, type_at(r + 1));
    const auto found = std::ranges::lower_bound(slots, after_cursor(r[0]));
    r[0] = handle_or_none(machine, found == slots.end() ? no_slot : *found);
}

void cast_ray(Machine& machine, Cell* r) {
    const Segment ray = ray_between(vector_at(r), vector_at(r + 2));
    put(r, ray.at(cast_at_tiles(machine.view(), machine.subject(), ray).value_or(Segment::whole)));
}

void first_on_ray(Machine& machine, Cell* r) {
    const Segment ray = ray_between(vector_at(r + 1), vector_at(r + 3));
    std::int64_t best = cast_at_tiles(machine.view(), machine.subject(), ray).value_or(Segment::whole);
    const Vec2 end = ray.at(best);
    std::uint32_t found = no_slot;
    const Box area = hull({ray.from, ray.from}, {end, end}).grown(Fixed::from_int(1));
    NearSearch(machine, type_at(r), area).for_each([&](std::uint32_t slot, const Object& object) {
        for_each_place_of(machine, object, object.body_box(), area, [&](const Box& body) {
            const auto time = body.empty() ? std::nullopt : ray.entry(body);
            if (time && std::tie(*time, slot) < std::tie(best, found)) {
                best = *time;
                found = slot;
            }
        });
    });
    r[0] = handle_or_none(machine, found);
}

void first_shot(Machine& machine, Cell* r) {
    const TickView& view = machine.view();
    const Object& shooter = machine.subject();
    const Segment ray = ray_between(vector_at(r + 1), vector_at(r + 3));
    std::int64_t best = cast_at_tiles(view, shooter, ray).value_or(Segment::whole);
    std::uint32_t found = no_slot;
    const Box area = hull({ray.from, ray.from}, {ray.at(best), ray.at(best)}).grown(Fixed::from_int(1));
    const auto consider = [&](std::uint32_t slot, const Box& hurt) {
        const Object& target = view.world.objects[slot];
        const std::optional<std::int64_t> time = ray.entry(hurt);
        if (time && std::tie(*time, slot) < std::tie(best, found) && slot != machine.subject_slot() &&
            !are_friends(view.world, machine.subject_slot(), slot) &&
            derives_from(view.game, target.type, type_at(r))) {
            best = *time;
            found = slot;
        }
    };
    const std::span<const PastBox> seen = boxes_seen_by(view.world, shooter);
    const bool meets_present = seen.empty() || !rules_1::compensates_only_on_request(view.game);
    machine.exert(4 * (seen.size() + (meets_present ? all_of_type(machine, type_at(r)).size() : 0)));
    for_each_seen_in(view, seen, shooter, area, [&](const PastBox& past, Vec2 shift) {
        consider(past.object.slot, past.prism.ground.moved(shift));
    });
    const auto consider_now = [&](std::uint32_t slot) {
        if (const Object& object = view.world.objects[slot];
            is_target(view, object) && (seen.empty() || !is_seen_late(view, shooter, object))) {
            for_each_hurt_box(view, object, [&](const Prism& hurt) {
                for_each_place_of(machine, object, hurt.ground, area, [&](const Box& box) { consider(slot, box); });
            });
        }
    };
    if (meets_present) {
        for_each_list(machine, type_at(r), [&](std::span<const std::uint32_t> slots) {
            if (view.work.effort.spend(slots.size())) {
                std::ranges::for_each(slots, consider_now);
            }
        });
    }
    r[0] = handle_or_none(machine, found);
}

void can_see(Machine& machine, Cell* r) {
    const Object& self = machine.subject();
    const Object* other = find(machine.world(), ObjectId::from_cell(r[0]));
    const std::optional<Vec2> shift = other == nullptr ? std::nullopt
                                                       : shift_toward(machine.game(), self.level, center_of(self),
                                                                      other->level, center_of(*other), self.facing);
    put(r, shift && !cast_at_tiles(machine.view(), self, ray_between(center_of(self), center_of(*other) + *shift)));
}

void way_to(Machine& machine, Cell* r) {
    if (const Object* other = machine.need_object(r[0])) {
        const Object& self = machine.subject();
        put(r, other->position + shift_to(machine.game(), self, *other).value_or(Vec2{}) - self.position);
    }
}

Route route(Machine& machine, const Cell* r) {
    const auto limit = static_cast<std::uint32_t>(std::clamp<Cell>(r[2], 1, most_squares_searched));
    const Route found = find_route(machine.view(), machine.subject(), vector_at(r), limit);
    machine.charge(found.squares_searched);
    return found;
}

namespace query_table {

constexpr Parameter type = arg("type", Kind::type);
constexpr Parameter from = arg("from", Kind::vector);
constexpr Parameter to = arg("to", Kind::vector);
constexpr Parameter limit = arg("limit", Kind::integer, 1024);

constexpr std::array builtins = {
    method(600, "nearest", takes(type, arg("range", Kind::fixed, 0)), Kind::object, reads_others,
           "The other object of a type whose origin is nearest, within `range` pixels unless that is 0; or none. It "
           "may be across a seam, or in a live neighbour.",
           nearest),
    plain(601, "count", takes(type), Kind::integer, reads_others,
          "How many objects of a type there are in its level; for the match, in all live levels.",
          [](Machine& m, Cell* r) { r[0] = std::ssize(all_of_type(m, type_at(r))); }),
    sequence(602, "all", takes(type), Kind::object, "Each of those, in id order.", next_of_type),
    sequence(603, "overlapping", takes(type), Kind::object, "Each other one whose body overlaps this one's.",
             next_overlapping),
    sequence(604, "nearby", takes(type, arg("range", Kind::fixed)), Kind::object,
             "Each other one whose origin is within `range` pixels.", next_within),
    method(605, "overlaps", takes(arg("other", Kind::object)), Kind::boolean, reads_others,
           "Whether the two bodies overlap; false for none.",
           [](Machine& m, Cell* r) {
               const Object* other = find(m.world(), ObjectId::from_cell(r[0]));
               put(r, other != nullptr && overlaps_subject(m, *other));
           }),
    plain(606, "ray", takes(from, to), Kind::vector, reads_own,
          "Where a line first meets a tile that is solid to this object, or else `to`. At most 32768 pixels are "
          "followed.",
          cast_ray),
    plain(607, "ray_hit", takes(type, from, to), Kind::object, reads_others,
          "The first other body of a type that a line meets before any solid tile; or none.", first_on_ray),
    method(608, "can_see", takes(arg("other", Kind::object)), Kind::boolean, reads_others,
           "Whether no solid tile lies between the two bodies' middles; false for none.", can_see),
    plain(609, "path_step", takes(to, limit), Kind::vector, reads_own,
          "The next place to head for, on a shortest way round solid tiles that ignores gravity. It looks at up to "
          "`limit` cells (at most 16384, within 127 each way), each costing one unit of budget. If it finds no way, it "
          "leads to the nearest cell that it reached.",
          [](Machine& m, Cell* r) { put(r, route(m, r).waypoint); }),
    plain(610, "path_length", takes(to, limit), Kind::integer, reads_own,
          "That way's length in cells; -1 if none is found.", [](Machine& m, Cell* r) { r[0] = route(m, r).steps; }),
    plain(
        611, "shot_hit", takes(type, from, to), Kind::object, reads_others,
        "The first object of a type that it could hit along a line, before any solid tile; or none. Targets are where "
        "its player saw them, as for an attack, and at any height.",
        first_shot),
    plain(612, "way_between", takes(from, to), Kind::vector, reads_own,
          "The shortest way from one point to another: `to - from`, or round the seam of a level that wraps.",
          [](Machine& m, Cell* r) {
              put(r, short_way(m.game(), m.subject().level, point_at(r + 2) - point_at(r), m.subject().facing));
          }),
    method(613, "way_to", takes(arg("other", Kind::object)), Kind::vector, reads_others,
           "Likewise, from its origin to the other's, which may be in a neighbouring level.", way_to),
};
static_assert(is_numbered_from(600, builtins));

} // namespace query_table
} // namespace

constinit const BuiltinGroup query_builtins = {"Finding things", query_table::builtins};

} // namespace tactus::sim
