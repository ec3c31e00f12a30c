#pragma once

#include "sim/game/bytecode.h"

#include <optional>
#include <string>
#include <vector>

// What a debugger needs to know of compiled scripts, and a pack does not carry.
namespace tactus::content::script {

/// Where a local lies during one statement.
struct LocalPlace {
    enum class Home : std::uint8_t {
        registers,
        frame,
        reference, ///< Where the register `reference` points.
        object,    ///< Among the running object's cells, as it lasts across a wait.
        constant,
    };

    Home home = Home::registers;
    std::uint32_t offset = 0; ///< Cells, from the first of its home.
    std::uint32_t reference = 0;
    std::vector<sim::Cell> cells; ///< Of a constant.
    sim::Variable variable;       ///< Its name and type, at cell 0.
};

/// A statement that has code.
struct MappedStatement {
    std::uint32_t first = 0; ///< Instructions, with those of the statements inside it.
    std::uint32_t end = 0;
    std::uint32_t depth = 0;        ///< How many calls of fns that wait it is inside.
    std::uint32_t scope = 0;        ///< Index in Routine::scopes.
    std::vector<LocalPlace> locals; ///< As that lists them.
    std::string function;           ///< What it is written in.
    sim::SourceLine line;
    std::uint32_t column = 1; ///< In UTF-16 units, from 1, as editors count.
};

struct FunctionMap {
    std::vector<MappedStatement> statements; ///< By their first instructions, each before those inside it.
    bool is_for_handle = false;              ///< It is another object's fn, and has that object in register 0.
    std::optional<std::uint32_t> wait_cell;  ///< Of a `run` block: the object's cell that is not 0 while it waits.
};

struct SourceMap {
    struct File {
        std::string path; ///< As diagnostics give it.
        std::string text;
    };

    std::vector<FunctionMap> functions;     ///< As in the program.
    std::vector<File> files;                ///< Likewise.
    std::vector<sim::Composite> composites; ///< The game's, and then any that only locals have.
};

} // namespace tactus::content::script
