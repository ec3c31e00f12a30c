#pragma once

#include "content/text/source_text.h"
#include "sim/game.h"

#include <string>
#include <vector>

namespace tactus::content {

struct ScriptFile {
    std::string name; ///< Its path in the game folder, with forward slashes: "scripts/hero.tac". Faults give this.
    SourceText text;  ///< Diagnostics give its path.
};

/// A `goto`, and how a type gets to it.
struct Transition {
    std::uint16_t type = 0;
    std::uint16_t from = sim::no_index; ///< A state, or no_index for a handler of the whole type.
    std::uint16_t to = 0;
    std::string trigger;                 ///< "enter", "tick", "run", or a handler, such as "on touch Coin".
    std::vector<std::string> conditions; ///< As written: the last `wait` before it, and each `if` around it.
    std::string file;                    ///< As ScriptFile::name.
    int line = 0;
};

} // namespace tactus::content
