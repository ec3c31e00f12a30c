#pragma once

#include "sim/game.h"

#include <filesystem>
#include <string>
#include <vector>

namespace tactus::cli {

/// A line of script that a client of the state feed cannot run, and so leaves to the server.
struct PredictionStop {
    std::string file;
    std::uint32_t line = 0;
    std::string reason;
    std::vector<std::string> handlers; ///< And `tick`, `run`, `enter` and `exit` blocks, that can reach it.
};

/// Sorted by file and line. `folder` holds the game's scripts, unless it came from a pack.
std::vector<PredictionStop> find_prediction_stops(const sim::Game& game, const std::filesystem::path& folder);

} // namespace tactus::cli
