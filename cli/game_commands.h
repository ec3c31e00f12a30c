#pragma once

#include "cli/command.h"

namespace tactus::cli {

struct CheckOptions {
    std::string game;
    std::string level;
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
