#include "sim/world/field.h"

#include "sim/world/storage.h"

namespace tactus::sim {
namespace {

constexpr FieldInfo internal(std::string_view field_name, ValueKind kind = ValueKind::integer) {
    return {.name = field_name, .kind = kind, .is_internal = true};
}

constexpr std::array<FieldInfo, field_count> table = {{
    {"type", ValueKind::type, Access::read, "Its own type."},
    internal("key"),
    {"level", ValueKind::level, Access::read, "The level that it is in."},
    {"x", ValueKind::fixed, Access::write, "Its origin, in pixels from the left. Setting it sweeps through nothing."},
    {"y", ValueKind::fixed, Access::write, "Its origin, in pixels from the top."},
    {"vx", ValueKind::fixed, Access::write, "Pixels per tick, to the right."},
    {"vy", ValueKind::fixed, Access::write, "Pixels per tick, downward."},
    {"facing", ValueKind::integer, Access::write,
     "1 for right, -1 for left. Setting it takes the sign, and 0 changes nothing.", 1},
    {"state", ValueKind::state, Access::read, "The state that it is in.", no_index},
    {"state_time", ValueKind::integer, Access::read, "Ticks since it entered its state: 1 in the first `tick`.", 0,
     true},
    {"action", ValueKind::action, Access::read, "The action that it is playing.", no_index},
    {"action_time", ValueKind::integer, Access::read, "Ticks since the action began.", 0, true},
    internal("contacts"),
    {.name = "air_time", .initial = Object::long_ago, .is_internal = true},
    {"ground_tile", ValueKind::tile, Access::read,
     "The kind of tile that it stands on; for a top-down body, the one under it."},
    {"body_left", ValueKind::fixed, Access::read, "Its body's left edge, from its origin."},
    {"body_top", ValueKind::fixed, Access::read, "Its body's top edge, from its origin."},
    {"body_right", ValueKind::fixed, Access::read, "Its body's right edge, from its origin."},
    {"body_bottom", ValueKind::fixed, Access::read, "Its body's bottom edge, from its origin."},
    {"player", ValueKind::player, Access::read, "Whose controls it reads. What it spawns has the same player."},
    internal("random"),

    {"owner", ValueKind::object, Access::write,
     "The object that spawned it, unless the match did. The two never hit each other."},
    {"team", ValueKind::integer, Access::write,
     "Attacks pass through their own team, unless that is 0. Its spawns inherit it."},
    internal("spawns"),
    {"ground_object", ValueKind::object, Access::read, "The body that it stands on."},
    {"gravity_scale", ValueKind::fixed, Access::write,
     "Multiplies its gravity: 0 on a ladder, say, or -1 to turn it over.", Fixed::one_raw},
    {"ignored_layers", ValueKind::layers, Access::write, "Layers taken out of its mask for now."},
    {"passable", ValueKind::boolean, Access::write, "While true, it blocks and separates nothing."},
    {"hidden", ValueKind::boolean, Access::write, "While true, it is not drawn."},
    {"dropping", ValueKind::integer, Access::write, "Ticks left in which it falls through all one-way floors."},
    {"pause", ValueKind::integer, Access::write,
     "Ticks left of hit pause. Its state, animation, movement and timers stop; handlers still run."},
    internal("paused_for"),
    {"stun", ValueKind::integer, Access::write,
     "Ticks left in which its controls read as released. A button let go meanwhile is `released` in the tick after."},
    {"invulnerable", ValueKind::integer, Access::write, "Ticks left in which nothing can hit it."},
    {"guarding", ValueKind::boolean, Access::write, "While true, hits from in front are guarded."},
    internal("swing"),
    {"holder", ValueKind::object, Access::read, "The object that has grabbed it."},
    internal("hold_point", ValueKind::name),
    internal("hold_x", ValueKind::fixed),
    internal("hold_y", ValueKind::fixed),
    internal("teleports"),
    {"z", ValueKind::fixed, Access::write, "Pixels above the ground, for a body with a `height` or a `lane`."},
    {"vz", ValueKind::fixed, Access::write, "Pixels per tick, upward."},
    {"palette", ValueKind::name, Access::write, "The palette that it is drawn in; \"\" for its sheet's own colours."},
    {"rotation", ValueKind::fixed, Access::write,
     "Degrees that it is drawn turned about its origin, clockwise, from its map at first. Setting it turns no box."},
    internal("late_start"),
    internal("stun_buttons"),
    {.name = "gravity_sign", .initial = 1, .is_internal = true},
    internal("drop_mode"),
    internal("drop_object", ValueKind::object),
    internal("drop_y", ValueKind::fixed),
    {"ground_z", ValueKind::fixed, Access::read,
     "The `z` of what is under it: the top of a tile or a body, or else 0."},
    internal("has_grabbed", ValueKind::boolean),
    {"ignores_pause", ValueKind::boolean, Access::write, "While true, it goes on when the match pauses the world."},
    internal("is_buried", ValueKind::boolean),
}};

} // namespace

std::span<const FieldInfo, field_count> fields() {
    return table;
}

Cell get_field(const State& world, const Object& object, Field field) {
    switch (field) {
    case Field::type: return object.type;
    case Field::key: return static_cast<Cell>(object.key);
    case Field::level: return object.level;
    case Field::x: return object.position.x.raw;
    case Field::y: return object.position.y.raw;
    case Field::vx: return object.velocity.x.raw;
    case Field::vy: return object.velocity.y.raw;
    case Field::facing: return object.facing;
    case Field::state: return object.state;
    case Field::state_time: return object.state_time;
    case Field::action: return object.action;
    case Field::action_time: return object.action_time;
    case Field::contacts: return object.contacts;
    case Field::air_time: return object.air_time;
    case Field::ground_tile: return object.ground_tile;
    case Field::body_left: return object.body.left;
    case Field::body_top: return object.body.top;
    case Field::body_right: return object.body.right;
    case Field::body_bottom: return object.body.bottom;
    case Field::player: return object.player;
    case Field::random: return static_cast<Cell>(object.random);
    default: return extra(world, object, field);
    }
}

} // namespace tactus::sim
