#pragma once

#include "cli/common/command.h"

#include <optional>

namespace tactus::cli {

struct ExploreOptions {
    std::string game;
    std::string level;
    double seconds = 10;
    std::optional<std::uint64_t> ticks; ///< In place of `seconds`, for a search that is the same on every machine.
    std::uint64_t seed = 1;
    std::uint32_t players = 1;
    std::string out = "out/findings";
};

/// Fails as a check if it finds anything.
Result<Outcome> explore(const ExploreOptions& options);

} // namespace tactus::cli
