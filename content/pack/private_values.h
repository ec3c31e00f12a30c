#pragma once

#include "sim/game.h"

// What maps give to private variables, which a server keeps from its clients on the state feed.

namespace tactus::content {

bool has_private_values(const sim::Game& logic);

/// The game as if its maps set no private variable. Every index stays, so a path that only they led to is left empty.
sim::Game without_private_values(sim::Game logic);

} // namespace tactus::content
