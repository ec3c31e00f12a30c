#pragma once

#include "content/script/check/code/expression_checker.h"

#include <map>

namespace tactus::content::script {

/// Checks one routine. In a `run` block, a `wait` notes its number and returns, and the next call jumps back to it;
/// locals that are in scope at a wait become variables of the object. A fn that waits becomes a part of each `run`
/// block that calls it, and has a checker of its own there, as a parent's block has.
class StatementChecker {
public:
    StatementChecker(Symbols& symbols, const Definition& definition, Routine& routine,
                     StatementChecker* caller = nullptr);
    StatementChecker(const StatementChecker&) = delete;
    StatementChecker& operator=(const StatementChecker&) = delete;

    void check();

private:
    using Statement = syntax::Statement;

    /// Of a whole `run` block.
    struct Counts {
        int kept = 0;
        int calls = 0;
    };

    // statements.cpp
    Steps block(const syntax::Block& source);
    Step note_statement(Position at);
    Step statement(const Statement& source);
    static Step group(Position at, Steps steps);
    /// Stores a value in a new local, and returns its place.
    Value keep(const std::string& name, Value value, bool outlives_wait, Steps& steps);
    static ExpressionChecker::Local read_only(const std::string& name, Value value);
    void local(const Statement& source, std::size_t block_start, bool outlives_wait, Steps& steps);
    Step assignment(const Statement& source);
    Step evaluation(const Statement& source);
    Step branch(const Statement& source);
    Step finish(const Statement& source);
    Step send(const Statement& source);
    /// A bot's `send`, which stands for a player's.
    Step command(const Statement& source, std::uint32_t message);
    Step report(Step::Kind kind, const Statement& source);
    Step with_format(Step step, sim::Format format);
    Step failure(Position at, std::string message);
    void add_local(ExpressionChecker::Local local, Position at);

    // loops.cpp
    static Step loop(Position at, Steps before_test, Value test, Steps body, Steps after_body);
    /// `item` is what a `for` loop's name stands for.
    Steps loop_body(const Statement& source, Value item);
    static Value plus(const Value& value, Cell amount);
    static Step counting_loop(Position at, const Value& counter, const Value& end, Steps body);
    Step range_loop(const Statement& source);
    Step stepping_loop(const Statement& source, Value start, Value end);
    Step each_loop(const Statement& source);
    Step sequence_loop(const Statement& source, Value next);

    // waits.cpp
    /// `super()` in a `run` block. The parent's block becomes a part of this one, so that it can wait.
    Step inherited_run(const Statement& source);
    Value position(Position at);
    /// Returns on each tick that `is_waiting` is true after `each_tick`.
    Steps suspend(Position at, Steps first_tick, Steps each_tick, Value is_waiting);
    Step wait(const Statement& source);
    bool may_wait() const;
    /// Whether it is a `wait` or a call that may wait, or has one inside.
    bool waits_in(const Statement& source) const;
    /// A place that lasts from tick to tick, named after the `run` block.
    Value hidden(const std::string& suffix, Type type, Position at);
    /// If a statement's value is a call of a fn that waits, this adds that fn's body. False if nothing is left to do.
    bool add_waiting_call(const Statement& source, Steps& steps);
    /// Each call has its own copy of the body, and its own variables. Gives the place of the result.
    Value inline_call(const Definition& function, Value call, Steps& steps);

    // switch.cpp
    Step switch_on(const Statement& source);
    void check_covered(Position at, Type type, const std::map<std::vector<Cell>, Position>& covered);

    Symbols& symbols_;
    const Definition& definition_;
    Routine& routine_;
    ExpressionChecker values_;
    const StatementChecker* caller_; ///< Whose code this is a part of.
    const Definition* run_;          ///< The block that it is, or is a part of.
    bool is_only_checking_;          ///< It is a fn that waits, on its own. Its errors count, and its code is dropped.
    Counts own_counts_;
    Counts* counts_;
    Value result_;  ///< Where a fn that waits puts it.
    int loops_ = 0; ///< That the statement being checked is in.
    bool has_inherited_run_ = false;
};

} // namespace tactus::content::script
