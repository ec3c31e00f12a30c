#pragma once

#include "sim/world.h"

// A world by names, for people, and for comparing the worlds of two versions of a game.

namespace tactus::sim {

struct NamedValue {
    std::string name; ///< "x", "coins", "home.x", "ammo[2]", "bag[potion]". A variable hides a field of the same name.
    ValueKind kind = ValueKind::integer;
    std::string text; ///< Free of indices and handles: a number, true or false, a name, an object's label, or "none".
    bool is_variable = false;
};

/// Its type and the start of its key: "Hero#1f3a09c2".
std::string object_label(const Game& game, const Object& object);

/// One cell as NamedValue::text has it. `owner` is the type whose states and actions it refers to, or no_index.
std::string describe_cell(const State& world, const Game& game, ValueType type, Cell cell, std::uint16_t owner);

/// A whole value, of cells_in(type.kind) cells: a vector as "(1, 2)", and a text as "shop.price(coins: 5)".
std::string describe_value(const State& world, const Game& game, ValueType type, std::span<const Cell> cells,
                           std::uint16_t owner);

/// Every field that is not internal, then the variables.
std::vector<NamedValue> describe_object(const State& world, const Game& game, const Object& object);

/// The avatar and the level, then the variables.
std::vector<NamedValue> describe_player(const State& world, const Game& game, std::size_t seat);

/// The home level, each other live one as "live[cave]", the variables, each changed tile as "tile[level,x,y]", then
/// each memory as "saved[Chest#1f3a09c2].is_open".
std::vector<NamedValue> describe_globals(const State& world, const Game& game);

} // namespace tactus::sim
