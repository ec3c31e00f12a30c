#pragma once

#include "sim/game/value.h"

#include <array>
#include <cstdint>
#include <vector>

namespace tactus::sim {

/// What a player is holding during one tick.
struct Controls {
    static constexpr std::int8_t axis_max = 127;

    std::uint16_t buttons = 0;         ///< A bit for each of Game::buttons.
    std::array<std::int8_t, 4> axes{}; ///< x and y of the moving stick, then of the looking one; -127 to 127.
    std::int32_t aim_x = 0;            ///< A point in the level, in pixels.
    std::int32_t aim_y = 0;

    friend bool operator==(const Controls&, const Controls&) = default;
};

/// Anything from outside that affects a world. A tick's inputs apply in order, and one that makes no sense (an absent
/// player, an unknown level) does nothing. A player keeps the last controls until new ones come.
///
/// Options and a load that lead the inputs of tick 0 start the match again, so they are in place before any script
/// runs.
struct Input {
    /// The numbers are stored in replays.
    enum class Kind : std::uint8_t {
        controls,
        /// `value` is the player's public identity, under which their variables are saved. Those who play on the host's
        /// own machine are 1, 2 and so on, and the players of any other machine have consecutive identities too.
        /// A bot joins with one cell, which is 1, and the room's owner with `joins_as_owner`.
        join,
        leave,
        change_level, ///< `value` is the level.
        lag,          ///< `value` is how many ticks in the past the player sees others, from now on.
        command,      ///< `value` is an index in Game::commands, and `cells` are its arguments.
        option,       ///< `value` is an index in Game::options, and the one cell is its value.
        load,         ///< Starts the match afresh from a save, with the same options and players. See load_input().
        recall,       ///< Saved variables from the host's store, of players who are here or about to join.
        forget,       ///< The host has stored the saved variables of those who have left, so the world drops them.
        stand_in,     ///< `value` is 1 as a bot takes over from the player, and 0 as the player takes over again.
        owner,        ///< `value` is 1 as the player becomes the room's one owner, and 0 as they cease to be.
        edit,         ///< From a maker's inspector. See edit_input().
    };
    static constexpr std::uint8_t kind_count = static_cast<std::uint8_t>(Kind::edit) + 1;
    static constexpr Cell joins_as_owner = 2;

    Kind kind = Kind::controls;
    std::uint16_t player = 0; ///< The seat, below Game::max_players.
    Controls controls;
    std::uint64_t value = 0;
    std::vector<Cell> cells;

    /// Whether it is of a kind that sets the match up, where it leads the inputs of tick 0.
    bool can_open_match() const { return kind == Kind::option || kind == Kind::load || kind == Kind::forget; }

    // Of a join.
    bool is_of_owner() const { return cells.size() == 1 && cells[0] == joins_as_owner; }
    bool is_of_bot() const { return !cells.empty() && !is_of_owner(); }

    friend bool operator==(const Input&, const Input&) = default;
};

} // namespace tactus::sim
