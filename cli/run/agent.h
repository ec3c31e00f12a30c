#pragma once

#include "content/game/loaded_game.h"

#include <iosfwd>

namespace tactus::cli {

/// Answers each line of JSON with one, until the requests end. docs/cli.md lists them.
void serve_agent(const content::LoadedGame& game, std::uint64_t seed, std::istream& requests, std::ostream& replies);

} // namespace tactus::cli
