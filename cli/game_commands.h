#pragma once

#include "cli/common/command.h"

namespace tactus::cli {

struct CheckOptions {
    std::string game;
    std::string level;
    std::string format = "text"; ///< Or gcc, github or sarif, whose problems are the result and not a log.
    bool lists_prediction_stops = false;
};

/// Fails as a check if the game has errors.
Result<Outcome> check(const CheckOptions& options);

struct PackOptions {
    std::string game;
    std::string output;
    std::string level;
    bool without_art = false;
};

Result<Outcome> pack(const PackOptions& options);

} // namespace tactus::cli
