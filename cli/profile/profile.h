#pragma once

#include "cli/run/run.h"

namespace tactus::cli {

struct ProfileOptions {
    RunOptions match{.bots = ""}; ///< Its `game` may be a replay. With no `bots` or scenario, one bot plays.
    std::string output;           ///< For folded stacks.
    std::uint32_t rows = 10;      ///< Of each printed table.
};

/// Plays a match, and says where its time and its bandwidth go.
Result<Outcome> profile(const ProfileOptions& options);

} // namespace tactus::cli
