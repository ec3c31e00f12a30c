#pragma once

#include "sim/game/value.h"

#include <limits>
#include <string>
#include <vector>

// The values that cross a game's boundary: what players and hosts may say to it, and what it says in words.

namespace tactus::sim {

/// A typed value that comes from outside.
struct Argument {
    std::string name;
    ValueType type;
    Cell low = std::numeric_limits<Cell>::min(); ///< Bounds, both included, on each cell of an int, fixed or vector.
    Cell high = std::numeric_limits<Cell>::max();
};

constexpr bool can_be_argument(ValueKind kind) {
    using enum ValueKind;
    return kind == integer || kind == fixed || kind == boolean || kind == vector || kind == enumeration ||
           kind == level || kind == player;
}

/// A message that a player may send. Its handler gets the player, and then the arguments. It goes to the player's
/// avatar if that handles it in its present state, and otherwise to the match.
struct Command {
    static constexpr std::uint32_t max_cells = 64;

    std::uint32_t message = 0; ///< Index in Game::messages, which has its name.
    std::vector<Argument> arguments;
};

/// A world variable that the host may set. It takes one cell, and is not a player.
struct Option {
    Argument value;         ///< With the variable's name and type.
    std::uint32_t cell = 0; ///< Among the world's.
};

/// What a text value refers to. Its wording is in each language's table, which is no part of the logic.
struct TextDef {
    struct Slot {
        std::string name;
        ValueType type; ///< Of one cell.
    };

    std::string key;
    std::vector<Slot> arguments; ///< At most `text_arguments`.
};

} // namespace tactus::sim
