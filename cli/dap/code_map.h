#pragma once

#include "content/script/debug/kept_scripts.h"
#include "sim/game.h"

namespace tactus::cli::dap {

using content::script::LocalPlace;
using content::script::MappedStatement;

inline constexpr std::uint32_t no_statement = 0xFFFFFFFF;

/// A statement, in one of the functions that it is compiled into.
struct CodePlace {
    std::uint32_t function = sim::no_function;
    std::uint32_t statement = no_statement;

    friend auto operator<=>(CodePlace, CodePlace) = default;
};

/// Which statement each instruction of a game belongs to. Without its scripts, each line counts as a statement.
class CodeMap {
public:
    struct Function : content::script::FunctionMap {
        std::vector<std::uint32_t> innermost; ///< By instruction: a statement, or no_statement.
        std::vector<std::uint32_t> starting;  ///< By instruction: the outermost that starts there, or no_statement.
        std::vector<std::uint32_t> callers;   ///< By statement: that which calls the fn that waits that it is in.
        bool is_hidden = false;               ///< The compiler's own.
    };

    CodeMap(const sim::Game& game, const content::KeptScripts& scripts);

    bool has_source() const { return !files_.empty(); }
    /// As in the program, if it has_source().
    const std::vector<content::script::SourceMap::File>& files() const { return files_; }
    const std::vector<sim::Composite>& composites() const { return composites_; }
    const Function& function(std::uint32_t index) const { return functions_[index]; }
    const MappedStatement& at(CodePlace place) const { return functions_[place.function].statements[place.statement]; }

    /// The statements of one of the files, in the order of its text.
    std::vector<CodePlace> statements_in(const std::filesystem::path& file) const;

private:
    std::vector<Function> functions_;
    std::vector<content::script::SourceMap::File> files_;
    std::vector<sim::Composite> composites_;
};

} // namespace tactus::cli::dap
