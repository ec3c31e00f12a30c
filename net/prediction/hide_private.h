#pragma once

#include "sim/world.h"

namespace tactus::net {

/// Leaves a whole world with only the private values that the state feed would send to the players in `seats`.
void hide_private(sim::State& world, const sim::Game& game, std::span<const std::uint16_t> seats);

} // namespace tactus::net
