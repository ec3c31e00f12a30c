#pragma once

#include "sim/world.h"

// A world by names, for people, and for comparing the worlds of two versions of a game.

namespace tactus::sim {

struct NamedValue {
    std::string name; ///< "x", "coins", "home.x", "ammo[2]", "bag[2].count". A variable hides a field of the same name.
    /// A whole row of a grid is an `array` if its text is JSON, and otherwise a `string`.
    ValueKind kind = ValueKind::integer;
    std::string text; ///< Free of indices and handles: a number, true or false, a name, an object's label, or "none".
    bool is_variable = false;
};

/// How much of the variables to list.
enum class Listing : std::uint8_t {
    brief, ///< As `full`, but in a variable of over 4096 values, each innermost array or list is one.
    full,
    none, ///< Memories are still listed.
};

/// Its type and the start of its key: "Hero#1f3a09c2".
std::string object_label(const Game& game, const Object& object);

/// One cell as NamedValue::text has it. `owner` is the type whose states and actions it refers to, or no_index.
std::string describe_cell(const State& world, const Game& game, ValueType type, Cell cell, std::uint16_t owner);

/// A whole value, of cells_in(game, type) cells: "(1, 2)", "shop.price(coins: 5)", "[Slot(item: potion, count: 1)]". A
/// string is in quotes only inside another value. Past about 4 KiB, the rest is "...".
std::string describe_value(const State& world, const Game& game, ValueType type, std::span<const Cell> cells,
                           std::uint16_t owner);

/// In double quotes, as a script would write it.
std::string in_quotes(std::string_view text);

/// Every field that is not internal, then the variables.
std::vector<NamedValue> describe_object(const State& world, const Game& game, const Object& object,
                                        Listing listing = Listing::brief);

/// The avatar and the level, then the variables.
std::vector<NamedValue> describe_player(const State& world, const Game& game, std::size_t seat,
                                        Listing listing = Listing::brief);

/// The home level, each other live one as "live[cave]", the variables, each changed tile as "tile[level,x,y]", then
/// each memory as "saved[Chest#1f3a09c2].is_open".
std::vector<NamedValue> describe_globals(const State& world, const Game& game, Listing listing = Listing::brief);

} // namespace tactus::sim
