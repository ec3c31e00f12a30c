#pragma once

#include "record/playback.h"

#include <string>

namespace tactus::cli {

/// A scenario that gives a replay's inputs, from tick 0 to its end. `game` is what its `game` line says, if anything.
Result<std::string> export_scenario(record::Playback& replay, const std::string& game);

} // namespace tactus::cli
