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
        join, ///< `value` is the player's opaque, public identity, under which their variables are saved.
        leave,
        change_level, ///< `value` is the level.
        lag,          ///< `value` is how many ticks in the past the player sees others, from now on.
        command,      ///< `value` is an index in Game::commands, and `cells` are its arguments.
        option,       ///< `value` is an index in Game::options, and the one cell is its value.
        load,         ///< Starts the match afresh from a save, with the same options and players. See load_input().
    };
    static constexpr std::uint8_t kind_count = static_cast<std::uint8_t>(Kind::load) + 1;

    Kind kind = Kind::controls;
    std::uint16_t player = 0; ///< The seat, below Game::max_players.
    Controls controls;
    std::uint64_t value = 0;
    std::vector<Cell> cells;

    friend bool operator==(const Input&, const Input&) = default;
};

} // namespace tactus::sim
