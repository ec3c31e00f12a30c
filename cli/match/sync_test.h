#pragma once

#include "sim/world.h"

#include <optional>
#include <span>
#include <string>

namespace tactus::cli {

/// Steps a world, and takes the same step in two fresh ones: one restored from a snapshot, as a rollback is, and one
/// read from the canonical form, as a keyframe is. Says how they differ, if they do.
std::optional<std::string> step_with_sync_test(sim::World& world, const sim::Game& game,
                                               std::span<const sim::Input> inputs);

} // namespace tactus::cli
