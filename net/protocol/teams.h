#pragma once

#include "sim/world.h"

#include <optional>

namespace tactus::net {

/// Whom a player's team chat reaches: the value of the game's player variable `team`; or in a game that has none, the
/// `team` of the player's avatar. Nothing for a free seat, no avatar, or an avatar of team 0.
std::optional<sim::Cell> team_of(const sim::State& world, const sim::Game& game, std::uint16_t seat);

} // namespace tactus::net
