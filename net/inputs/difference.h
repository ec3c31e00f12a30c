#pragma once

#include "sim/world.h"

namespace tactus::net {

/// A sentence that names the first object and field in which a client's world differs from the server's.
std::string first_difference(const sim::State& ours, const sim::State& theirs, const sim::Game& game);

} // namespace tactus::net
