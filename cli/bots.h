#pragma once

#include "cli/common/command.h"

namespace tactus::cli {

struct BotsOptions {
    std::string server; ///< HOST:PORT.
    std::uint32_t count = 1;
    double seconds = 10; ///< From when all have joined, or failed to.
    std::uint64_t seed = 1;
    std::string room;
    std::string code; ///< Or a link.
    bool hosts = false;
    bool matches_quickly = false;
    std::string password_file;
    std::string ticket_file;    ///< With a line for each bot.
    std::string name = "Guest"; ///< Each adds its number.
    std::string game;           ///< A copy at hand, for a server that does not hand its game out.
    double delay_ms = 0;
    double jitter_ms = 0;
    double loss_percent = 0;
};

/// Plays on a server with real clients that have no window. It fails if any is refused, lost or out of step.
Result<Outcome> bots(const BotsOptions& options);

} // namespace tactus::cli
