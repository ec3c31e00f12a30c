#include "sim/world/field.h"

#include "sim/world/storage.h"

namespace tactus::sim {
namespace {

using enum ValueKind;

constexpr FieldInfo internal(std::string_view field_name, ValueKind kind = integer) {
    return {.name = field_name, .kind = kind, .is_internal = true};
}

constexpr std::array<FieldInfo, field_count> table = {{
    {"type", type, Access::read, "Its own type."},
    internal("key"),
    {"level", level, Access::read, "The level that it is in."},
    {"x", fixed, Access::write, "Its origin, in pixels from the left. Setting it sweeps through nothing."},
    {"y", fixed, Access::write, "Its origin, in pixels from the top."},
    {"vx", fixed, Access::write, "Pixels per tick, to the right."},
    {"vy", fixed, Access::write, "Pixels per tick, downward."},
    {"facing", integer, Access::write, "1 for right, -1 for left. Setting it takes the sign, and 0 changes nothing.",
     1},
    {"state", state, Access::read, "The state that it is in.", no_index},
    {"state_time", integer, Access::read, "Ticks since it entered its state: 1 in the first `tick`.", 0, true},
    {"action", action, Access::read, "The action that it is playing.", no_index},
    {"action_time", integer, Access::read, "Ticks since the action began.", 0, true},
    internal("contacts"),
    {.name = "air_time", .initial = Object::long_ago, .is_internal = true},
    {"ground_tile", tile, Access::read, "The kind of tile that it stands on; for a top-down body, the one under it."},
    {"body_left", fixed, Access::read, "Its body's left edge, from its origin."},
    {"body_top", fixed, Access::read, "Its body's top edge, from its origin."},
    {"body_right", fixed, Access::read, "Its body's right edge, from its origin."},
    {"body_bottom", fixed, Access::read, "Its body's bottom edge, from its origin."},
    {"player", player, Access::read, "Whose controls it reads. What it spawns has the same player."},
    internal("random"),

    {"owner", object, Access::write, "The object that spawned it, unless the match did. The two never hit each other."},
    {"team", integer, Access::write, "Attacks pass through their own team, unless that is 0. Its spawns inherit it."},
    internal("spawns"),
    {"ground_object", object, Access::read, "The body that it stands on."},
    {"gravity_scale", fixed, Access::write, "Multiplies its gravity: 0 on a ladder, say.", Fixed::one_raw},
    {"ignored_layers", layers, Access::write, "Layers taken out of its mask for now."},
    {"passable", boolean, Access::write, "While true, it blocks and separates nothing."},
    {"hidden", boolean, Access::write, "While true, it is not drawn."},
    {"dropping", integer, Access::write, "Ticks left in which it falls through one-way floors."},
    {"pause", integer, Access::write,
     "Ticks left of hit pause. Its state, animation, movement and timers stop; handlers still run."},
    internal("paused_for"),
    {"stun", integer, Access::write, "Ticks left in which its controls read as released."},
    {"invulnerable", integer, Access::write, "Ticks left in which nothing can hit it."},
    {"guarding", boolean, Access::write, "While true, hits from in front are guarded."},
    internal("swing"),
    {"holder", object, Access::read, "The object that has grabbed it."},
    internal("hold_point", name),
    internal("hold_x", fixed),
    internal("hold_y", fixed),
    internal("teleports"),
}};

} // namespace

std::span<const FieldInfo, field_count> fields() {
    return table;
}

Cell get_field(const State& world, const Object& subject, Field field) {
    switch (field) {
    case Field::type: return subject.type;
    case Field::key: return static_cast<Cell>(subject.key);
    case Field::level: return subject.level;
    case Field::x: return subject.position.x.raw;
    case Field::y: return subject.position.y.raw;
    case Field::vx: return subject.velocity.x.raw;
    case Field::vy: return subject.velocity.y.raw;
    case Field::facing: return subject.facing;
    case Field::state: return subject.state;
    case Field::state_time: return subject.state_time;
    case Field::action: return subject.action;
    case Field::action_time: return subject.action_time;
    case Field::contacts: return subject.contacts;
    case Field::air_time: return subject.air_time;
    case Field::ground_tile: return subject.ground_tile;
    case Field::body_left: return subject.body.left;
    case Field::body_top: return subject.body.top;
    case Field::body_right: return subject.body.right;
    case Field::body_bottom: return subject.body.bottom;
    case Field::player: return subject.player;
    case Field::random: return static_cast<Cell>(subject.random);
    default: return extra(world, subject, field);
    }
}

} // namespace tactus::sim
