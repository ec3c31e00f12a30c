#pragma once

#include "cli/dap/tracer.h"
#include "cli/dap/values.h"

#include <map>

namespace tactus::cli::dap {

/// Runs expressions, as the game's own compiler reads them, against a world that they cannot change. An object's label,
/// such as Hero#1f3a09c2, stands for its handle.
class Evaluator {
public:
    /// Where an expression is taken to be written.
    struct Context {
        const sim::State& world;
        const Frame& frame;
        const sim::Hit* hit = nullptr; ///< Whose handlers are running.
    };

    Evaluator(sim::Game game, const content::KeptScripts& scripts, const CodeMap& map);

    /// The match's, with the types that locals have too. Values refer to it.
    const sim::Game& game() const { return game_; }

    /// A result of a type that the game lacks is only text.
    struct Answer {
        std::string text;
        std::optional<Value> value;
    };
    Result<Answer> evaluate(const std::string& text, const Context& context);
    /// A label at its start, alone or before `and`, asks whether that is the running object.
    Result<bool> test(const std::string& condition, const Context& context);
    /// Whether a condition compiles for an object of this type.
    Result<void> check(const std::string& condition, CodePlace place, std::uint16_t type);

private:
    struct Code {
        content::CompiledExpression expression;
        std::shared_ptr<const sim::Routines> routines;
    };
    struct Prepared {
        Code* code = nullptr;
        std::vector<std::uint32_t> locals;
        std::vector<std::pair<std::uint16_t, std::uint32_t>> labels; ///< Types, and the high halves of keys.
    };

    Result<Prepared> prepare(std::string text, bool is_condition, CodePlace place, std::uint16_t type);
    Result<Answer> run(const std::string& text, bool is_condition, const Context& context);
    void exchange_program(Code& code);

    sim::Game game_;
    std::size_t shared_composites_; ///< How many the match's own game has.
    const content::KeptScripts& scripts_;
    const CodeMap& map_;
    std::map<std::string, Result<Code>> compiled_; ///< By all that the code depends on.
    sim::WorkspaceOwner workspace_;
};

} // namespace tactus::cli::dap
