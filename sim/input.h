#pragma once

#include <array>
#include <cstdint>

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
struct Input {
    /// The numbers are stored in replays.
    enum class Kind : std::uint8_t { controls, join, leave, change_level };

    Kind kind = Kind::controls;
    std::uint16_t player = 0; ///< The seat, below Game::max_players.
    Controls controls;
    std::uint64_t value = 0; ///< For a join, the player's opaque, public identity; for change_level, the level.

    friend bool operator==(const Input&, const Input&) = default;
};

} // namespace tactus::sim
