#pragma once

#include "sim/game/bytecode.h"
#include "sim/game/level.h"

namespace tactus::sim {

enum class Motion : std::uint8_t {
    free,      ///< Moves by its velocity through everything: a type with no `body` block.
    dynamic,   ///< Falls, and is stopped, carried and pushed.
    kinematic, ///< Nothing stops it. If it blocks, it carries, pushes and crushes.
};

/// How a body that has a z stands on the ground plane.
enum class Stance : std::uint8_t {
    none,    ///< It has no z, and is met at every height.
    flat,    ///< Its boxes are drawn from above. They lie on the plane, and reach `thickness` up from z.
    upright, ///< Its boxes are drawn from the side. They stand on z, and are `thickness` deep about its y: its lane.
};

/// A body with a stance is top-down, and its BodyDef has no gravity or max_fall of its own. Its bounce acts along z
/// too.
struct HeightDef {
    Stance stance = Stance::none;
    Fixed thickness; ///< Pixels.
    Fixed gravity;   ///< These two are as BodyDef's, along z.
    Fixed max_fall;
};

/// What a box covers of the ground plane.
constexpr Box footprint(const HeightDef& def, const Box& box) {
    if (def.stance != Stance::upright || box.empty()) {
        return box;
    }
    return {{box.min.x, -def.thickness / 2}, {box.max.x, def.thickness / 2}};
}

struct BodyDef {
    Motion motion = Motion::free;
    Box box;        ///< From the origin, facing right. Empty takes each frame's, or else the placement's size.
    Fixed gravity;  ///< Pixels per tick squared.
    Fixed max_fall; ///< Pixels per tick; 0 is no limit.
    Fixed friction; ///< Pixels per tick squared, against vx on the ground; against all motion when top-down.
    Fixed bounce;   ///< The share of its speed that it keeps, reversed, when it is stopped.
    std::int32_t max_slope = 2;         ///< Pixels of rise for each pixel of run.
    std::int32_t step_up = 0;           ///< Pixels. Taller ledges act as walls.
    std::int32_t corner_correction = 0; ///< Pixels that it is moved aside to clear a corner.
    bool top_down = false;              ///< It has no ground, and slides along slanted walls in both axes.
    Blocking blocking = Blocking::none; ///< What it is to other bodies.
    bool pushable = false;              ///< A solid that bodies move by walking into it.
    Fixed separation;                   ///< Pixels per tick that it is eased out of others that have this too.
    std::uint32_t layers = 1;           ///< The layers that it is on.
    std::uint32_t mask = 0xFFFFFFFF;    ///< The layers that block or separate it.
    bool roams = false;                 ///< It crosses into neighbouring levels, as avatars do.
    HeightDef height;
    Fixed slope; ///< Pixels that its top rises for each pixel forward, up to the top of its box. Only if kinematic.
};

/// What an attack box does. A box with no matching AttackDef hits with these defaults.
struct AttackDef {
    static constexpr std::uint32_t any_box = 0xFFFFFFFF;
    static constexpr std::uint32_t body_box = 0xFFFFFFFE; ///< The body itself attacks, as a projectile's does.

    std::uint32_t box = any_box; ///< Or an attack box's name, in Game::names.
    std::int32_t damage = 1;
    std::int32_t guard_damage = 0; ///< In place of `damage`, when guarded.
    Vec2 knockback;                ///< The target's new velocity, for an attacker facing right.
    std::int32_t pause = 0;        ///< Ticks that both freeze for.
    std::int32_t stun = 0;         ///< Ticks that the target's controls are dead for.
    std::int32_t invulnerable = 0; ///< Ticks before anything can hit the target again.
    std::int32_t repeat = 0;       ///< Ticks before this swing can hit that target again; 0 is never.
    bool unblockable = false;
    bool compensated = false;  ///< Under rules 1, it looks back by Player::lag. Later, every attack does.
    Fixed thickness;           ///< In place of the attacker's HeightDef::thickness, unless it is 0.
    bool during_pause = false; ///< It goes on reaching new targets while the attacker is in hit pause.
};

/// What a handler answers. The numbers are stored in packs. Each note gives the arguments, then the filter's meaning.
enum class Event : std::uint8_t {
    spawn,        ///< (). Runs before the first state is entered.
    destroy,      ///< (). At the end of the tick.
    touch,        ///< (other: object); a type. Every tick that two bodies overlap.
    hit,          ///< (attacker: object); a type.
    strike,       ///< (target: object); a type. The attacker's side of a hit.
    allow_hit,    ///< (attacker: object) -> bool; a type. Changes nothing; false vetoes the hit.
    allow_strike, ///< (target: object) -> bool; a type. Likewise.
    land,         ///< (speed: fixed).
    wall,         ///< (side: int), -1 or 1. Every tick that a wall stops it.
    ceiling,      ///< ().
    tile,         ///< (kind: tile, at: vector); a tile kind. Once a tick for each kind that it is in, crosses or meets.
    crush,        ///< (by: object); a type.
    animation,    ///< (); an event's name.
    message,      ///< (the message's arguments); a message.
    invariant,    ///< (). Changes nothing. All of an object's, in its states and type, run at the end of each tick.
    join,         ///< (player: player). The match only.
    leave,        ///< (player: player). The match only.
    level,        ///< (). The match only, once a level's objects have been placed and started.
    arrive,       ///< (from: level). At the end of a tick in which it changed level, with the new one's objects there.
    generate,     ///< (); a level. The match only, as that level loads, in place of its map's tiles and objects.
};
inline constexpr std::uint8_t event_count = static_cast<std::uint8_t>(Event::generate) + 1;

struct Handler {
    static constexpr std::uint32_t any = 0xFFFFFFFF;

    Event event = Event::spawn;
    std::uint32_t filter = any;
    std::uint32_t function = 0;
};

/// Entering a state exits up to the nearest shared parent, restarts `action`, then enters down to the state; entering
/// the current state exits and enters it. Each tick runs the outermost parent's `tick` first, and a goto ends it.
struct StateDef {
    std::string name;
    std::uint16_t parent = no_index; ///< Listed before its children.
    std::uint16_t action = no_index;
    std::uint32_t enter = no_function;
    std::uint32_t tick = no_function;
    std::uint32_t exit = no_function; ///< A goto here is a fault.
    std::vector<Handler> handlers;    ///< The first match runs: this state's, its parents', then the type's.
    std::vector<AttackDef> attacks;   ///< Searched in the same order.
    bool pauses = false;              ///< Of the match: the world stands still in it, and in the states inside it.
    std::vector<std::uint16_t> unpaused_types; ///< But for these, and those that derive from them.

    // Derived by prepare().
    std::vector<std::uint32_t> tick_chain; ///< Outermost first.
    bool is_self_contained = false;        ///< Its tick names no other object. Only rules 1 asks.
};

enum class Role : std::uint8_t {
    object,
    match, ///< The game's rules: one instance, in slot 0, that outlives levels.
    bot,   ///< Makes a player's controls, outside step().
};

/// Inheritance is flattened: a type lists everything that it has, and its parent's variables come first.
struct ObjectType {
    std::string name;
    Role role = Role::object;
    std::uint16_t parent = no_index;    ///< Listed before its children.
    std::uint16_t animation = no_index; ///< Index in Game::animations. An object starts on action 0.
    std::uint16_t first_state = no_index;
    BodyDef body;
    std::vector<Variable> variables;
    std::vector<Cell> initial_cells;
    std::vector<StateDef> states;
    std::vector<Handler> handlers;
    std::vector<AttackDef> attacks;
    std::string difficulty; ///< Of a bot: a word that it can be chosen by, like its name.

    // Derived by prepare().
    std::uint32_t handled_events = 0; ///< A bit for each Event that it handles in any state.
    bool can_touch = false;           ///< Some touch handler, or separation, concerns it.
    bool can_attack = false;
    bool can_be_hit = false; ///< It has hurt boxes or a hit handler.
    bool has_saved_variables = false;

    bool handles(Event event) const { return (handled_events >> static_cast<unsigned>(event) & 1U) != 0; }
};

} // namespace tactus::sim
