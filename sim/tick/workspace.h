#pragma once

#include "sim/index/changed_tiles.h"
#include "sim/index/object_index.h"
#include "sim/index/pair_finder.h"
#include "sim/world/storage.h"

#include <map>
#include <optional>

namespace tactus::sim {

/// An event on its way to a handler.
struct Pending {
    std::uint32_t slot = 0;
    Event event = Event::message;
    std::uint32_t subject = Handler::any; ///< What a handler's filter is matched against.
    std::array<Cell, limits::message_cells> arguments{};
};

/// Times within a tick run from 0 to Segment::whole.
struct TimedEvent {
    std::int64_t time = 0;
    Pending event;
};

struct TimedTouch {
    std::int64_t time = 0;
    Pair pair;
};

struct Hit {
    std::uint32_t attacker = 0;
    std::uint32_t target = 0;
    const AttackDef* attack = nullptr;
    std::int32_t damage = 0;
    bool is_guarded = false;
    Vec2 knockback;
    Fixed lift; ///< Knockback along z.
    std::uint32_t on_strike = no_function;
    std::uint32_t on_hit = no_function;
    std::int64_t time = 0;
    Fixed distance;           ///< Between the two, which orders the targets that one attack reaches together.
    bool is_returned = false; ///< The target hits the attacker too, in this tick.
};

/// What this tick's meetings have done to an object so far.
struct Progress {
    bool has_knockback : 1 = false;
    bool has_lift : 1 = false;
    bool has_left_its_path : 1 = false;    ///< It was stopped short, or put somewhere else.
    bool has_ended_its_attack : 1 = false; ///< That, or it turned back, was destroyed or began another swing.
    bool was_stopped_by_blow : 1 = false;  ///< And it was being hit that did it.
    bool is_being_hit : 1 = false;
    bool is_present = false; ///< In Workspace::present.
    bool has_ended_by_striking = false;
    bool has_ended_by_being_hit = false;
};

/// An object as it came to the instant whose handlers are running.
struct Presence {
    std::uint32_t slot = 0;
    bool is_rewound = false;
    Vec2 end; ///< Of its path.
    Vec2 position;
    Vec2 velocity;
    Cell swing = 0;
    Cell teleports = 0;
};

/// Where an object's path turns.
struct Bend {
    std::uint32_t slot = 0;
    std::int64_t time = 0;
    Vec2 aside; ///< From where it would be then, going straight from its start to its end at an even pace.
};

/// When a body's own move was over, along each axis.
struct Stop {
    std::uint32_t slot = 0;
    std::int64_t x = 0;
    std::int64_t y = 0;
};

/// An attack box in its level.
struct LiveAttack {
    std::uint32_t slot = 0;
    const AttackDef* attack = nullptr;
    Prism prism;
};

/// An object has changed level in this tick.
struct LevelChange {
    ObjectId object;
    std::uint16_t from = 0;
    std::uint16_t to = 0;
};

/// A body that stands on another, which is about to move.
struct Passenger {
    std::uint32_t slot = 0;
    std::uint32_t carrier = 0;
    std::uint32_t base = 0;  ///< The bottom of its stack, whose move it follows.
    std::uint32_t depth = 0; ///< How many passengers are under it.
    Vec2 carrier_start;
    Vec2 offset; ///< From its carrier.
};

/// A kind of tile that a body has been in or against during its move.
struct TileTouch {
    std::uint16_t kind = 0;
    Vec2 at;
};

struct Route {
    Vec2 waypoint;           ///< Where the origin should go next.
    std::int64_t steps = -1; ///< Squares to the goal; -1 if it was not reached, and `waypoint` only leads nearer.
    std::uint32_t squares_searched = 0;
};

struct PathSearch {
    struct Node {
        std::uint32_t estimate = 0; ///< Cost so far plus `to_go`.
        std::uint32_t to_go = 0;
        std::uint32_t order = 0;
        std::uint32_t square = 0;
        friend auto operator<=>(const Node&, const Node&) = default;
    };
    struct Visit {
        std::uint32_t cost = 0;
        std::uint32_t steps = 0;
        std::uint32_t first_square = 0; ///< The first step of the best way here.
        enum : std::uint8_t { unseen, wall, clear, open, closed } state = unseen;
    };

    std::vector<Node> open;
    std::vector<Visit> visits;
    std::vector<std::uint32_t> seen;

    /// The routes found since a tile last changed, by all else that a search follows from.
    std::map<std::array<std::int64_t, 12>, Route> known;
};

/// What this tick has done to State::memories. They take it in at its end, so that each change need not move them all.
struct MemoryChanges {
    /// By owner and key, all that is now remembered of that player or object.
    std::map<std::pair<SavedCell::Owner, std::uint64_t>, std::vector<SavedCell>> cells;
    std::int64_t growth = 0; ///< In cells.
};

/// The making of levels in one tick.
struct Generation {
    std::vector<std::uint16_t> waiting; ///< Levels that are live, but still blank.
    std::uint16_t level = no_index;     ///< The one whose `on generate` is running.
    std::uint32_t stamped_squares = 0;  ///< In that one.
    std::uint32_t budget_spent = 0;
    Effort effort; ///< It changes places with the tick's own meanwhile.
};

/// The one cache that outlasts a tick. It is found by all that it follows from, so it cannot leak into the state.
struct LateStopMap {
    std::shared_ptr<const std::vector<StopMap>> of_game; ///< Game::stop_maps, which no two games share.
    std::uint64_t hash = 0;                              ///< Of a generated level.
    StopMap map;
};

/// How far a step has come.
enum class Phase : std::uint8_t {
    inputs,
    states,
    messages, ///< And the moves that follow them.
    handlers, ///< The tick's hits have been found.
    levels,   ///< Levels load. A match also starts in this phase.
};

/// Buffers and caches for one tick. They are kept only for their memory.
struct Workspace {
    Effort effort;
    ObjectIndex objects{ObjectIndex::Holds::everything, effort};
    ObjectIndex blockers{ObjectIndex::Holds::blocking_bodies, effort};
    TypeIndex types{effort};
    ChangedTiles changed_tiles;
    std::map<std::uint16_t, LateStopMap> late_stop_maps; ///< By level.

    // Scripts.
    std::vector<Cell> registers = std::vector<Cell>(256 * (std::size_t{limits::call_depth} + 1));
    std::array<std::vector<Cell>, limits::call_depth + 1> frames; ///< Space::frame, by depth.
    std::vector<Cell> long_messages;                              ///< Space::messages.
    std::vector<Cell> spare_cells;                                ///< For the length of one operation.
    std::vector<std::uint32_t> sort_order;
    std::vector<std::uint32_t> budget_spent; ///< By slot.
    std::uint32_t tick_budget_spent = 0;
    Phase phase = Phase::levels;
    static constexpr std::uint32_t late_state = 1U << 31U; ///< In `due_states`: it has a LateStart.
    std::vector<std::uint32_t> due_states;                 ///< Slots.
    std::vector<std::uint32_t> thawed;
    std::vector<Pending> pending;
    PathSearch path;

    // Coming and going.
    std::vector<std::uint32_t> spawned;
    std::size_t started = 0; ///< How many of `spawned`.
    std::vector<std::uint32_t> destroyed;
    std::optional<std::uint16_t> next_level;
    std::vector<LevelChange> arrivals;
    std::vector<bool> frozen_levels;
    bool has_sleepers = false;
    bool is_paused = false;
    Generation generation;
    MemoryChanges memory_changes;

    // Movement.
    std::vector<std::uint32_t> displaced; ///< Put somewhere without a sweep, so perhaps inside something.
    std::vector<std::uint32_t> kinematic;
    std::vector<Pair> riders; ///< The ground's slot, then the rider's.
    std::vector<Pair> held;   ///< How many holders deep, then the slot.
    std::vector<Passenger> passengers;
    std::vector<std::uint32_t> ignored;
    std::vector<TileTouch> tile_touches;
    std::vector<Vec2> travel; ///< By slot: its own move in this tick, and after end_paths() all of its move.

    // Paths.
    Fixed slow_move;          ///< The constant of that name, under this game's rules.
    std::vector<Vec2> starts; ///< By slot, in a game with bodies that can carry others.
    std::vector<Vec2> detour; ///< Places where the body that is making its own move was turned aside.
    std::vector<Bend> bends;
    std::vector<Stop> stops;

    // Contacts and hits.
    std::vector<PixelBox> touchers;
    PairFinder pair_finder{effort};
    std::vector<std::uint8_t> fast_touchers; ///< By slot: 1 or 0.
    Extents extents;                         ///< Of `targets`, in a game with seams.
    std::vector<Pair> touches;
    std::vector<TimedTouch> timed_touches;
    std::vector<TimedEvent> move_events;
    std::vector<Pending> last_events;
    std::vector<std::uint32_t> separated;
    std::vector<Vec2> separation; ///< By slot.
    BroadPhase targets{effort};
    std::vector<LiveAttack> attacks;
    std::vector<Hit> hits;
    std::vector<Progress> progress; ///< By slot.
    std::vector<Presence> present;
    const Hit* current_hit = nullptr; ///< While its handlers run.

    /// Drops everything that was known about a world.
    void reset(const State& world);
    void forget_objects();
};

/// A world to be read.
struct TickView {
    const State& world;
    const Game& game;
    Workspace& work;

    const ObjectType& type_of(const Object& object) const { return game.types[object.type]; }
};

/// A world in the middle of a step. Spawning moves State::objects, so hold slots across a script, not references.
struct Tick {
    State& world;
    const Game& game;
    Workspace& work;
    Report& report;

    operator TickView() const { return {world, game, work}; }

    const ObjectType& type_of(const Object& object) const { return game.types[object.type]; }

    /// Call after changing an object's position or body.
    void moved(std::uint32_t slot) const {
        work.objects.update(world, game, slot);
        work.blockers.update(world, game, slot);
    }

    /// Reports a fault that no object is to blame for.
    void report_fault(std::string message) const;

    /// Queues an event for the next delivery, if the object's type has a handler for such.
    void post(const Pending& pending) const {
        if (type_of(world.objects[pending.slot]).handles(pending.event) && work.effort.spend(Effort::record)) {
            work.pending.push_back(pending);
        }
    }
};

const StopMap& find_late_stop_map(const TickView& view, std::uint16_t level);

inline const StopMap& stop_map_of(const TickView& view, std::uint16_t level) {
    const StopMap& map = (*view.game.stop_maps)[level];
    return map.is_put_off() ? find_late_stop_map(view, level) : map;
}

/// Whether step() may change it.
inline bool is_active(const Object& object) {
    return object.exists() && !object.is_destroyed && !object.is_passive;
}

/// Whether it also runs, moves and meets others in this tick.
inline bool is_awake(const Object& object) {
    return is_active(object) && !object.is_asleep;
}

/// Whether hit pause holds it still in this tick. Only meaningful once the states have run.
inline bool is_frozen(const State& world, const Object& object) {
    return object.extras != 0 && extra(world, object, Field::paused_for) != 0;
}

/// For a pass over all objects that reads their extras, which are rarely in the nearer caches and in no order.
template <Field... wanted>
void prefetch_extras_after(const State& world, std::size_t slot) {
    constexpr std::size_t ahead = 6;
    if (slot + ahead < world.objects.size()) {
        const Extras& extras = world.extras[world.objects[slot + ahead].extras];
        (__builtin_prefetch(&extras.cells[static_cast<std::size_t>(wanted) - first_extra]), ...);
    }
}

/// The layers that block it now.
inline std::uint32_t mask_of(const State& world, const BodyDef& def, const Object& object) {
    return def.mask & ~static_cast<std::uint32_t>(extra(world, object, Field::ignored_layers));
}

inline std::uint32_t mask_of(const TickView& view, const Object& object) {
    return mask_of(view.world, view.type_of(object).body, object);
}

/// The middle of its body, measured from its origin so that mirrored bodies round alike.
inline Vec2 center_of(const Object& object) {
    const Box body = object.body.box();
    return object.position + Vec2{(body.min.x + body.max.x) / 2, (body.min.y + body.max.y) / 2};
}

} // namespace tactus::sim
