#pragma once

#include "sim/world.h"

// A player's controls and their recent history. `now` is State::tick.

namespace tactus::sim {

void set_controls(Player& player, Controls controls, std::uint64_t now);

/// Whether one of Player's times is `now`, or at most `within` ticks before.
inline bool is_recent(std::uint64_t time, std::uint64_t now, Cell within) {
    return time != 0 && now + 1 - time <= static_cast<std::uint64_t>(std::max<Cell>(within, 0));
}

/// Whether the stick went through `digits` in order, starting at most `within` ticks ago. The digits are keypad
/// directions for a player who faces right: 236 is down, down and forward, forward. Other directions may come between.
bool made_motion(const Player& player, Cell digits, int facing, std::uint64_t now, Cell within);

} // namespace tactus::sim
