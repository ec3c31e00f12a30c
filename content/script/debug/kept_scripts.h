#pragma once

#include "base/result.h"
#include "content/script/emit/source_map.h"
#include "content/script/sources.h"

#include <map>

namespace tactus::content {

/// An expression as if it were written at a statement.
struct ExpressionSource {
    struct Handle {
        std::string name;
        std::uint16_t type = 0;
    };

    std::string text;
    bool is_condition = false;
    std::uint16_t type = sim::no_index; ///< Of the object that it runs as.
    std::uint32_t function = sim::no_function;
    std::uint32_t scope = 0;           ///< MappedStatement::scope, in that function.
    std::vector<std::uint32_t> locals; ///< Those of the statement's that it may use.
    std::vector<Handle> handles;       ///< More names, for objects.
};

struct CompiledExpression {
    sim::Program program; ///< The game's, and more.
    std::vector<sim::Composite> composites;
    /// It changes nothing. Register 0 refers to the locals and then the handles, and 1 to where a large result goes.
    std::uint32_t function = 0;
    sim::Variable result;
    std::uint16_t owner = sim::no_index; ///< The type whose state or action the result would be.
};

/// All that went into a game's scripts, so that a debugger can compile them again whatever happens to the files.
class KeptScripts {
public:
    /// For the loader, just before it compiles. It makes `sources` tell this what they read.
    void keep(ScriptSources& sources, const sim::Game& game);
    /// Once the game has loaded.
    void complete(const sim::Game& game);
    /// Not if the game was a pack.
    bool has_scripts() const { return has_scripts_; }

    Result<script::SourceMap> map() const;
    Result<CompiledExpression> compile(const ExpressionSource& source) const;

private:
    Result<void> compile_again(const std::function<void(script::Symbols&)>& use) const;

    bool has_scripts_ = false;
    ScriptSources sources_; ///< Without callbacks.
    sim::Game blank_;       ///< Before it had scripts.
    std::map<std::string, std::optional<SourceText>> imports_;
    std::map<std::string, std::optional<std::uint16_t>> sheets_;
    std::map<std::string, std::vector<ScriptFile>> packages_;
};

} // namespace tactus::content
