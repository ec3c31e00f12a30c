#include "sim/life/levels.h"
#include "sim/life/lifecycle.h"
#include "sim/physics/height.h"
#include "sim/physics/movement.h"
#include "sim/physics/sweep.h"
#include "sim/script/builtins/groups.h"

namespace tactus::sim {
namespace {

using namespace table;
using enum Effect;

bool has_contact(const Machine& machine, std::uint8_t contact) {
    return (machine.subject().contacts & contact) != 0;
}

void grounded(Machine& machine, Cell* r) {
    const Object& object = machine.subject();
    put(r, object.air_time != Object::long_ago && object.air_time <= r[0]);
}

/// May be false where there are none.
bool is_clear_of_tiles(const TickView& view, std::uint16_t level, const Box& box) {
    const StopMap& map = stop_map_of(view, level);
    const std::optional<StopMap::Window> squares = map.window(box);
    return squares && view.work.changed_tiles.bits_in(map, level, *squares).is_empty();
}

template <typename Test>
bool is_in(const Machine& machine, Test test) {
    const Object& object = machine.subject();
    const Box box = object.body.empty() ? Box{object.position, object.position}.grown(Fixed{1}) : object.body_box();
    if (is_clear_of_tiles(machine.view(), object.level, box)) {
        return false;
    }
    bool found = false;
    const TileGrid tiles(machine.view(), object.level);
    if (machine.view().work.effort.spend(tiles.effort_in(box))) {
        tiles.for_each_overlap(box, [&](std::uint16_t kind, std::int32_t, std::int32_t) {
            found |= test(kind) && !is_over(machine.world(), object, machine.game().tile_kinds[kind]);
        });
    }
    return found;
}

template <bool TileKind::* flag>
void is_in_flagged(Machine& machine, Cell* r) {
    put(r, is_in(machine, [&](std::uint16_t kind) { return machine.game().tile_kinds[kind].*flag; }));
}

void blocked(Machine& machine, Cell* r) {
    const Box box = machine.subject().body_box().moved(clamp_either_way(vector_at(r), limits::reach));
    put(r, !box.empty() && Collider(machine.view(), machine.subject(), machine.subject_slot()).is_blocked(box));
}

/// Whether `toe` is past the left or right edge of a level that the object cannot walk out of.
bool is_past_its_edge(const Machine& machine, const Box& toe) {
    const Object& object = machine.subject();
    const Level& level = machine.game().levels[object.level];
    if (level.borders.effort_outside == 0 || level.wraps_x || machine.view().type_of(object).body.roams) {
        return false;
    }
    const bool is_avatar =
        object.player != 0 && find(machine.world(), machine.world().players[object.player - 1U].avatar) == &object;
    return !is_avatar && (object.facing < 0 ? toe.max.x <= level.bounds.min.x : toe.min.x >= level.bounds.max.x);
}

void ledge_ahead(Machine& machine, Cell* r) {
    const Object& object = machine.subject();
    const Box body = object.body_box();
    const Fixed pixel = Fixed::from_int(1);
    const Fixed left = object.facing < 0 ? body.min.x - pixel : body.max.x;
    const Box toe = {{left, body.min.y}, {left + pixel, body.max.y}};
    // Going downhill it stands on its heel, so the ground under its toe is a body's width of slope lower.
    const BodyDef& def = machine.view().type_of(object).body;
    const Fixed slope = std::min((body.size().x + pixel) * def.max_slope, limits::reach);
    const Fixed step = Fixed::from_int(std::max(def.step_up, def.max_slope));
    const Collider collider(machine.view(), object, machine.subject_slot());
    const Obstacle ground = collider.sweep<Axis::y>(toe, (std::max(slope, step) + Fixed{1}) * collider.down());
    const bool has_ground = ground && (ground.gap <= step || ground.is_shaped || has_contact(machine, contact::slope));
    put(r, has_contact(machine, contact::ground) && (!has_ground || is_past_its_edge(machine, toe)) &&
               !collider.is_blocked(toe));
}

void teleport(Machine& machine, Cell* r) {
    State& world = machine.tick().world;
    Object& object = world.objects[machine.subject_slot()];
    travel(machine.tick(), machine.subject_slot(), object.level, vector_at(r));
    leave_ground(world, object);
}

namespace body_table {

constexpr Kind boolean = Kind::boolean;

constexpr std::array builtins = {
    method(200, "grounded", takes(arg("within", Kind::integer, 0)), boolean, reads_own,
           "Whether it stands on something, or walked off it at most `within` ticks ago (up to 254). Rising ends that "
           "grace.",
           grounded),
    method(
        201, "wall_side", takes(), Kind::integer, reads_own,
        "-1 or 1 if a wall on that side stopped its last move, else 0.",
        [](Machine& m, Cell* r) { r[0] = Cell{has_contact(m, contact::right)} - Cell{has_contact(m, contact::left)}; }),
    method(202, "on_ceiling", takes(), boolean, reads_own, "Whether a ceiling stopped its last move.",
           [](Machine& m, Cell* r) { put(r, has_contact(m, contact::ceiling)); }),
    method(203, "on_slope", takes(), boolean, reads_own,
           "Whether it stands on a tile that does not fill its cell, or on a body with a `slope`.",
           [](Machine& m, Cell* r) { put(r, has_contact(m, contact::slope)); }),
    method(204, "cramped", takes(), boolean, reads_own,
           "Whether it keeps a smaller body because its frame's does not fit here.",
           [](Machine& m, Cell* r) { put(r, has_contact(m, contact::cramped)); }),
    method(205, "center", takes(), Kind::vector, reads_own, "The middle of its body.",
           [](Machine& m, Cell* r) { put(r, center_of(m.subject())); }),
    method(206, "size", takes(), Kind::vector, reads_own, "Its body's width and height.",
           [](Machine& m, Cell* r) { put(r, m.subject().body.box().size()); }),
    method(207, "touching", takes(arg("kind", Kind::tile)), boolean, reads_own,
           "Whether its body overlaps a tile of that kind.",
           [](Machine& m, Cell* r) { put(r, is_in(m, [r](std::uint16_t kind) { return kind == r[0]; })); }),
    method(208, "on_ladder", takes(), boolean, reads_own, "Whether its body overlaps any kind of ladder.",
           is_in_flagged<&TileKind::ladder>),
    method(209, "on_back_wall", takes(), boolean, reads_own, "Likewise, a back wall.",
           is_in_flagged<&TileKind::back_wall>),
    method(210, "in_water", takes(), boolean, reads_own, "Likewise, water.", is_in_flagged<&TileKind::water>),
    method(211, "in_hazard", takes(), boolean, reads_own,
           "Likewise, a hazard. `on tile` also hears of those that it passed through within the tick.",
           is_in_flagged<&TileKind::hazard>),
    method(212, "blocked", takes(arg("offset", Kind::vector)), boolean, reads_others,
           "Whether its body would overlap something solid, if it were that far from here.", blocked),
    method(213, "ledge_ahead", takes(), boolean, reads_others, "Whether it stands at the edge of a drop, facing it.",
           ledge_ahead),
    method(214, "drop_through", takes(), Kind::nothing, changes_own,
           "Falls through the one-way floor that it stands on. The next one holds it.",
           [](Machine& m, Cell*) { start_drop(m.tick(), m.tick().world.objects[m.subject_slot()]); }),
    method(215, "teleport", takes(arg("to", Kind::vector)), Kind::nothing, changes_own,
           "Puts it somewhere else, with what it holds, and tells clients not to draw it on the way.", teleport),
    method(216, "gravity_direction", takes(), Kind::integer, reads_own,
           "1, or -1 while its gravity points up and its ground is above it. At a `gravity_scale` of 0 it stays as it "
           "was.",
           [](Machine& m, Cell* r) {
               r[0] = down_of(m.game(), m.view().type_of(m.subject()).body, next_gravity_sign(m.view(), m.subject()));
           }),
    method(217, "gravity_sign", takes(), Kind::integer, reads_own,
           "The sign of its last `gravity_scale` other than 0: what to set that back to after a climb.",
           [](Machine& m, Cell* r) { r[0] = next_gravity_sign(m.view(), m.subject()); }),
    method(218, "pass_ladder_floors", takes(), Kind::nothing, changes_own,
           "Lets its next move go through the one-way floors that a ladder is in, as climbing down one needs.",
           [](Machine& m, Cell*) { start_climbing_down(m.tick(), m.tick().world.objects[m.subject_slot()]); }),
};
static_assert(is_numbered_from(200, builtins));

} // namespace body_table
} // namespace

constinit const BuiltinGroup body_builtins = {"Bodies", body_table::builtins};

} // namespace tactus::sim
