#pragma once

#include "cli/common/command.h"

#include <vector>

namespace tactus::cli {

struct ExportGameOptions {
    std::string game;
    std::string target; ///< web, windows or linux.
    std::string output;
    std::string player; ///< A folder, in place of the one that is installed for the target.
    std::vector<std::string> fonts;
    std::string private_values; ///< reveal, omit or empty.
    std::string server;         ///< HOST:PORT, for a page to join.
    std::string server_key;
    std::string socket;
    std::string online; ///< A TOML file, whose [online] takes the place of the game's.
    bool zip = false;
};

/// Writes a game that a player can start: a prebuilt player, with the game's pack.
Result<Outcome> export_game(const ExportGameOptions& options);

} // namespace tactus::cli
