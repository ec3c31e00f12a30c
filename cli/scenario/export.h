#pragma once

#include "record/playback.h"

#include <string>

namespace tactus::cli {

/// A scenario that gives a replay's inputs, from tick 0 to its end. `game` and `level_file` are paths from the
/// scenario, or empty.
Result<std::string> export_scenario(record::Playback& replay, const std::string& game, const std::string& level_file);

} // namespace tactus::cli
