#pragma once

#include "sim/game.h"
#include "sim/input.h"
#include "sim/world/object.h"
#include "sim/world/report.h"

#include <memory>
#include <span>

namespace tactus::sim {

/// A seat. Times are ticks plus 1, so that 0 is never.
struct Player {
    /// The moving stick entered one of nine directions, numbered as on a keypad.
    struct Turn {
        std::uint64_t time = 0;
        std::uint8_t direction = 0;
    };

    bool is_present = false;
    std::uint64_t identity = 0;
    ObjectId avatar;         ///< The object that the player's view follows.
    std::uint16_t level = 0; ///< Where that view is: with the avatar, or where it last was.
    std::uint8_t lag = 0;    ///< Ticks that the player's compensated attacks look back.
    Controls controls;
    std::array<std::uint64_t, limits::buttons> pressed_at{}; ///< Cleared by consuming the press.
    std::array<std::uint64_t, limits::buttons> released_at{};
    std::array<Turn, 8> turns{}; ///< A ring; the next one goes at `next_turn`.
    std::uint8_t next_turn = 0;
    bool lacks_secrets = false; ///< In a partial world: its private variables are not known.
    bool is_bot = false;        ///< The host plays this seat. It is not hashed.
    bool is_owner = false;      ///< An input has given them the room. Ask room_owner() who has it.
};

/// A square that a script has made different from its level's.
struct TileChange {
    std::uint16_t level = 0;
    std::int32_t y = 0;
    std::int32_t x = 0;
    std::uint16_t kind = 0;              ///< It fills the square.
    std::array<std::uint16_t, 2> more{}; ///< So do these. Empty kinds come last.
    std::uint16_t kept = 0;              ///< A bit for each tile in the level's own list for the square that stays.

    friend auto operator<=>(const TileChange&, const TileChange&) = default;

    constexpr std::array<std::uint16_t, 3> kinds() const { return {kind, more[0], more[1]}; }

    /// All but its place, as one number for storing. With one kind and nothing kept, that is the kind.
    constexpr std::uint64_t contents() const {
        return kind | std::uint64_t{kept} << 16U | std::uint64_t{more[0]} << 32U | std::uint64_t{more[1]} << 48U;
    }
    constexpr void set_contents(std::uint64_t bits) {
        kind = static_cast<std::uint16_t>(bits);
        kept = static_cast<std::uint16_t>(bits >> 16U);
        more = {static_cast<std::uint16_t>(bits >> 32U), static_cast<std::uint16_t>(bits >> 48U)};
    }
};

/// Where a script copied a room, which is any level as its map has it, into a level that it made.
struct Stamp {
    std::uint16_t room = 0;
    std::int32_t x = 0; ///< Squares, of its top left.
    std::int32_t y = 0;

    friend bool operator==(const Stamp&, const Stamp&) = default;
};

/// A live level as its `on generate` left it. It then stands for the level's map, and TileChanges lie over it.
struct GeneratedLevel {
    std::uint16_t level = 0;
    std::int32_t columns = 0;
    std::int32_t rows = 0;
    std::vector<std::uint16_t> squares; ///< Indices in Game::tiles, row by row from square (0, 0).
    std::vector<Stamp> stamps;          ///< Oldest first.
    std::uint64_t hash = 0;             ///< Of the rest, so that no tick has to read that.

    bool holds(std::int64_t x, std::int64_t y) const { return x >= 0 && y >= 0 && x < columns && y < rows; }
    std::size_t index_of(std::int32_t x, std::int32_t y) const {
        return static_cast<std::size_t>(y) * static_cast<std::size_t>(columns) + static_cast<std::size_t>(x);
    }
    std::uint16_t at(std::int32_t x, std::int32_t y) const {
        return holds(x, y) ? squares[index_of(x, y)] : std::uint16_t{0};
    }
};

/// A swing has hit this target already.
struct Strike {
    ObjectId attacker;
    ObjectId target;
    Cell swing = 0;
    std::uint64_t until = 0; ///< The tick from which it may hit again; 0 is never.

    friend auto operator<=>(const Strike&, const Strike&) = default;
};

/// One cell of a saved variable.
struct SavedCell {
    /// The numbers are stored in replays.
    enum class Owner : std::uint8_t { world, player, object };

    Owner owner = Owner::world;
    std::uint64_t key = 0;  ///< A player's identity, or a placed object's key.
    std::uint32_t cell = 0; ///< Among its owner's variables.
    Cell value = 0;

    friend auto operator<=>(const SavedCell&, const SavedCell&) = default;
};

/// A box on the ground plane, and the heights that it fills.
struct Prism {
    Box ground;
    Fixed low = -limits::coordinate;
    Fixed high = limits::coordinate;

    friend bool operator==(const Prism&, const Prism&) = default;
};

/// Where an object could be hit in a recent tick.
struct PastBox {
    std::uint64_t tick = 0;
    ObjectId object;
    Prism prism;
};

/// In a partial world, a function that an object could not finish, and so does not run again.
struct Halt {
    ObjectId object;
    std::uint32_t function = 0;

    friend auto operator<=>(const Halt&, const Halt&) = default;
};

/// All that changes, in flat arrays. Assigning one to another is a few memcpys, and reuses the target's memory.
struct State {
    std::uint64_t tick = 0; ///< Steps taken.
    std::uint64_t seed = 0;
    std::uint32_t last_generation = 0;
    std::uint16_t first_level = 0;     ///< Where the match began, and begins again after a load.
    std::uint16_t home = 0;            ///< The level that the match is in, and that players join in. It is always live.
    std::vector<std::uint16_t> levels; ///< The live ones, frozen or not, ascending.
    std::vector<Cell> world_cells;
    std::vector<TileChange> tiles;   ///< Sorted.
    std::vector<Strike> strikes;     ///< Sorted.
    std::vector<SavedCell> memories; ///< Of placed objects that are gone, and leavers until a `forget`. Sorted.
    std::vector<PastBox> past_boxes; ///< Oldest first. Kept only while some player has lag.
    std::vector<Player> players;     ///< Game::max_players of them.
    std::vector<Cell> player_cells;
    std::vector<Object> objects;           ///< By slot, with gaps.
    std::vector<GeneratedLevel> generated; ///< By rising level.

    // Storage for the objects. Where things lie in it has no effect on the game.
    std::vector<Cell> cells;
    std::vector<std::uint32_t> free_cells; ///< For each type, the start of a list of unused blocks.
    std::vector<Extras> extras;
    std::vector<std::uint32_t> free_extras;
    std::uint32_t first_free_slot = 0; ///< No lower slot is free.
    std::uint32_t object_count = 0;
    std::uint32_t cells_in_use = 0;

    /// The hash of each page of a large `world_cells`, as step() left it, or 0 where it is not known. Whatever else
    /// changes those cells must empty this.
    std::vector<std::uint64_t> page_hashes;

    /// A `forget` has come, so a host takes the leavers away, and `memories` need no limit. It is not hashed.
    bool has_store = false;

    /// A client's share of a server's world. Reading what was not sent ends that script's tick without a fault.
    bool is_partial = false;
    std::vector<Halt> halts; ///< Sorted.
};

struct Workspace;

/// Owns step()'s caches and buffers. They carry nothing from tick to tick, so a copy starts without them.
class WorkspaceOwner {
public:
    WorkspaceOwner();
    WorkspaceOwner(const WorkspaceOwner& other);
    WorkspaceOwner(WorkspaceOwner&& other) noexcept;
    WorkspaceOwner& operator=(const WorkspaceOwner& other);
    WorkspaceOwner& operator=(WorkspaceOwner&& other) noexcept;
    ~WorkspaceOwner();

    Workspace& get();

private:
    std::unique_ptr<Workspace> workspace_;
};

struct World : State {
    Report report;
    WorkspaceOwner workspace;
};

/// Never leaves the process: files and the network use the canonical form.
using Snapshot = State;

inline void save(const World& world, Snapshot& snapshot) {
    snapshot = world;
}

inline void restore(World& world, const Snapshot& snapshot) {
    static_cast<State&>(world) = snapshot;
}

/// A world with no level, object or player, for records to be put in.
World empty_world(const Game& game);

/// Null if the handle is stale.
inline const Object* find(const State& world, ObjectId id) {
    const bool found =
        id.generation != 0 && id.slot < world.objects.size() && world.objects[id.slot].generation == id.generation;
    return found ? &world.objects[id.slot] : nullptr;
}

inline ObjectId id_of(const State& world, std::uint32_t slot) {
    return {slot, world.objects[slot].generation};
}

inline Cell extra(const State& world, const Object& object, Field field) {
    return world.extras[object.extras][field];
}

Cell get_field(const State& world, const Object& object, Field field);

inline std::span<const Cell> cells_of(const State& world, const Game& game, const Object& object) {
    return std::span(world.cells).subspan(object.cells, game.types[object.type].initial_cells.size());
}

inline std::span<const Cell> cells_of_player(const State& world, const Game& game, std::size_t seat) {
    return std::span(world.player_cells).subspan(seat * game.player_cells.size(), game.player_cells.size());
}

/// Null if its type has no sheet.
inline const Frame* frame_of(const Game& game, const Object& object) {
    if (object.action == no_index) {
        return nullptr;
    }
    return &game.animations[game.types[object.type].animation].actions[object.action].frames[object.frame];
}

/// Null unless the level is generated and live. A client of the state feed may be waiting for it, too.
const GeneratedLevel* find_generated(const State& world, std::uint16_t level);

/// Level::bounds, or what a generated level has in their place.
Box bounds_of(const State& world, const Game& game, std::uint16_t level);

/// The seat of the player whom an input has given the room, or else of the first at the host's own machine; plus 1, and
/// 0 for none.
inline Cell room_owner(const State& world) {
    Cell owner = 0;
    for (Cell number = 1; const Player& player : world.players) {
        if (player.is_owner) {
            return number;
        }
        owner = player.is_present && !player.is_bot && player.identity == 1 ? number : owner;
        ++number;
    }
    return owner;
}

/// Whether the match is in a state that pauses the world.
bool is_paused(const State& world, const Game& game);

/// Whether that keeps an object still.
bool is_paused(const State& world, const Game& game, const Object& object);

/// Object::turn for the object with this key.
std::uint16_t turn_of(const Game& game, std::uint64_t key);

/// Clockwise about the origin. A box gives the upright one round the result, within limits::reach.
Vec2 turned(Vec2 point, std::uint16_t degrees);
Box turned(const Box& box, std::uint16_t degrees);

/// A box of an object's type or frame, from its origin, as the object faces and is turned.
inline Box oriented(const Object& object, const Box& box) {
    const Box facing = object.facing < 0 ? box.mirrored() : box;
    return object.turn == 0 ? facing : turned(facing, object.turn);
}

/// The same, in its level.
inline Box placed(const Object& object, const Box& box) {
    return oriented(object, box).moved(object.position);
}

/// One of its frame's boxes, in space. A `thickness` other than 0 replaces its body's.
Prism prism_of(const State& world, const Game& game, const Object& object, const Box& box, Fixed thickness = {});

Prism body_prism(const State& world, const Game& game, const Object& object);

/// The tiles in one of a level's own squares as it is now: indices in Game::tiles, then zeros. Each stands for itself
/// alone, without its Tile::next.
using SquareTiles = std::array<std::uint16_t, Tile::most_parts + 3>;
SquareTiles tiles_at(const State& world, const Game& game, std::uint16_t level, std::int32_t x, std::int32_t y);

/// The first of those.
std::uint16_t tile_at(const State& world, const Game& game, std::uint16_t level, std::int32_t x, std::int32_t y);

} // namespace tactus::sim
