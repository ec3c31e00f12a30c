#pragma once

#include "base/result.h"
#include "sim/game/animation.h"
#include "sim/game/interface.h"
#include "sim/game/object_type.h"

#include <memory>
#include <span>
#include <string_view>
#include <utility>

namespace tactus::sim {

/// The newest version of step()'s behaviour. sim/game/rules.h names what earlier ones do differently.
inline constexpr std::uint32_t current_rules = 2;

namespace limits {
inline constexpr std::uint32_t players = 256;
inline constexpr std::uint32_t buttons = 16;
inline constexpr std::uint32_t objects = 1U << 20U;          ///< The most that Game::max_objects can be.
inline constexpr std::uint32_t cells_per_owner = 1U << 17U;  ///< Variables of one object, a player or the world.
inline constexpr std::uint32_t cells_in_players = 1U << 21U; ///< Variables of all seats together.
inline constexpr std::uint32_t frame_cells = 1U << 19U;      ///< The large locals of one call.
inline constexpr std::uint32_t composite_depth = 16;
inline constexpr std::uint32_t string_length = 1024;       ///< Characters.
inline constexpr std::uint32_t cells_in_world = 1U << 24U; ///< Variables of all objects together.
inline constexpr std::uint32_t changed_tiles = 1U << 16U;
inline constexpr std::uint32_t saved_cells = 1U << 18U; ///< Of absent players and objects together.
inline constexpr std::uint32_t past_boxes = 1U << 16U;
inline constexpr std::uint32_t message_cells = 8; ///< More arguments than this reach a handler as one Reference.
inline constexpr std::uint32_t long_message_cells = 1U << 21U; ///< Of all such messages in a tick.
inline constexpr std::uint32_t lag_milliseconds = 500;
inline constexpr std::uint32_t call_depth = 32;
inline constexpr std::uint32_t state_depth = 16;
inline constexpr std::int32_t tile_side = 1024;               ///< Pixels.
inline constexpr Fixed reach = Fixed::from_int(16384);        ///< Of a box or point from its object's origin.
inline constexpr Fixed coordinate = Fixed::from_int(1 << 29); ///< Positions are kept within this, either way.
inline constexpr Fixed speed = Fixed::from_int(4096);         ///< Pixels per tick, along each axis.
inline constexpr std::uint32_t object_budget = 1'000'000;
inline constexpr std::uint32_t tick_budget = 50'000'000;
inline constexpr std::uint32_t generation_budget = 100'000'000;
inline constexpr std::int32_t generated_side = 4096;              ///< Squares.
inline constexpr std::uint32_t generated_squares = 1U << 20U;     ///< Of one level.
inline constexpr std::uint32_t all_generated_squares = 1U << 22U; ///< Of all live levels.
inline constexpr std::uint32_t stamps = 1U << 14U;                ///< In one level.
inline constexpr std::uint32_t stamped_squares = 1U << 23U;       ///< That a level's stamps cover, overlaps counted.
} // namespace limits

struct EnumDef {
    std::string name;
    std::vector<std::string> members;
};

/// Where a map placed an object.
struct Birthplace {
    std::uint64_t key = 0;
    std::uint16_t level = 0;
    std::uint32_t placement = 0; ///< Index in Level::placements.

    friend auto operator<=>(const Birthplace&, const Birthplace&) = default;
};

class StopMap;
struct Routines;

/// Everything about a game that decides what happens in it. It does not change once prepared.
struct Game {
    std::string name;
    std::uint32_t rules = current_rules;
    std::uint32_t tick_rate = 60; ///< Per second.
    std::uint32_t max_players = 8;
    std::uint32_t object_budget = 100'000;        ///< Loop iterations, calls and gotos for one object in one tick.
    std::uint32_t tick_budget = 2'000'000;        ///< The same, for all objects.
    std::uint32_t max_objects = 32'768;           ///< Alive at once, in all levels. The match is not counted.
    std::uint32_t generation_budget = 20'000'000; ///< In place of both budgets, for the levels made in one tick.

    std::vector<std::string> buttons;
    std::vector<std::string> layers; ///< Collision layers, at most 32. The first is "default".
    std::vector<std::string> names;  ///< No two alike. The first is "".
    std::vector<std::string> messages;
    std::vector<EnumDef> enums;
    std::vector<Composite> composites;
    std::vector<Command> commands;
    std::vector<Option> options;
    std::vector<TextDef> texts;

    std::vector<TileKind> tile_kinds;
    std::vector<Tile> tiles;
    std::vector<Level> levels;
    std::vector<Path> paths;
    std::vector<Animation> animations;

    std::vector<ObjectType> types;
    std::uint16_t match_type = no_index;
    std::uint16_t bot_type = no_index; ///< The first bot declared.
    std::vector<Variable> world_variables;
    std::vector<Cell> world_cells; ///< Initial values.
    std::vector<Variable> player_variables;
    std::vector<Cell> player_cells;
    std::vector<Variable> level_variables; ///< Maps set them, and scripts only read them.
    std::vector<Cell> level_cells;         ///< Their values where Level::settings has none.
    Program program;

    // Derived by prepare().
    bool is_prepared = false;
    bool has_blocking_bodies = false;
    bool has_dynamic_blockers = false; ///< Some body that blocks is dynamic.
    bool has_heights = false;
    bool has_raised_ground = false; ///< Some tile or body can be stood on at a z above 0.
    bool has_edges = false;         ///< Some level wraps, or has a neighbour.
    bool has_seams = false;         ///< And things meet across those edges.
    bool compensates_lag = false;
    bool generates_levels = false;
    bool can_pause = false; ///< Some state of the match pauses the world.
    bool has_saved_variables = false;
    std::vector<bool> reads_own_secrets;   ///< By function: it may read a private variable of the running object.
    std::vector<Birthplace> saved_objects; ///< The placements that have saved variables, sorted.
    /// The key and Object::turn of each placement whose boxes are turned, sorted.
    std::vector<std::pair<std::uint64_t, std::uint16_t>> turned_objects;
    // The levels and the program in the forms that step() runs fastest on. They change no result.
    std::shared_ptr<const std::vector<StopMap>> stop_maps; ///< By level.
    std::shared_ptr<const Routines> routines;
};

/// Verifies all of a game, bytecode included, and fills in its derived fields. Whatever passes is safe to step.
Result<void> prepare(Game& game);

/// Finds `name` in Game::names, adding it if it is new. For building a game.
std::uint32_t intern(Game& game, std::string_view name);

/// The stable key of an object placed in an editor.
std::uint64_t placement_key(std::string_view level, std::string_view editor_id);

inline std::uint32_t cells_in(const Game& game, ValueType type) {
    return is_composite(type.kind) ? game.composites[type.detail].cells : cells_in(type.kind);
}

/// The least and the greatest cell that an argument takes, if it is not composite.
std::pair<Cell, Cell> range_of(const Game& game, const Argument& argument);

/// Whether an argument may have this value, or this half of a vector.
bool accepts(const Game& game, const Argument& argument, Cell value);

/// Whether `command` is one of the game's, and `cells` are arguments that it takes.
bool accepts_command(const Game& game, std::uint64_t command, std::span<const Cell> cells);

/// What a text value's first cell refers to; null for none.
inline const TextDef* find_text(const Game& game, Cell text) {
    return text >= 1 && text <= std::ssize(game.texts) ? &game.texts[static_cast<std::size_t>(text - 1)] : nullptr;
}

/// One of the cells of a level's variables.
Cell level_cell(const Game& game, std::size_t level, std::uint32_t cell);

/// Whether the match has an `on generate` for a level. Unlike Level::is_generated, it needs no prepare().
bool has_generator(const Game& game, std::size_t level);

/// The most ticks that an attack looks back.
std::uint8_t max_lag(const Game& game);

/// Whether `type` is `ancestor` or inherits from it. Every type derives from no_index.
inline bool derives_from(const Game& game, std::uint16_t type, std::uint16_t ancestor) {
    while (type != ancestor && type != no_index) {
        type = game.types[type].parent;
    }
    return type == ancestor;
}

} // namespace tactus::sim
