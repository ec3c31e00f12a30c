#pragma once

#include "cli/common/command.h"

namespace tactus::cli {

struct GraphOptions {
    std::string game;
    std::string type;
    std::string output;
};

/// Writes the state machine of an object, a bot or the match in Graphviz's language.
Result<Outcome> graph(const GraphOptions& options);

} // namespace tactus::cli
