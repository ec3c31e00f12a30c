#pragma once

#include "content/script/reporter.h"
#include "content/script/typed/type.h"
#include "sim/script/builtin.h"

#include <optional>
#include <vector>

// What the checker hands to the code generator: names are resolved, conversions are explicit, constants are folded,
// and vector arithmetic, `for` and `wait` are spelled out in simpler terms.
namespace tactus::content::script {

enum class Storage : std::uint8_t {
    local,
    own,    ///< A variable of the running object.
    world,  ///< A `world var`.
    object, ///< A variable of the subject.
    player, ///< A `player var` of the subject.
    level,  ///< A `level var` of the subject.
    field,  ///< Of the subject, or without one, of the running object.
    table,  ///< The constant in `cells`. If it has one index, `id` is the cells between its elements.
};

struct Variable {
    std::string name;
    Type type = error_type;
    Storage storage = Storage::own; ///< Or `world`, `player` or `level`.
    bool is_private = false;
    bool is_saved = false;
    std::uint32_t cell = 0; ///< Set once all code is checked, as `run` blocks add variables of their own.
};

/// Where an int is divided by an int, and may lose a fraction.
struct IntDivision {
    Position start;
    std::uint32_t sign = 0; ///< The offsets of the '/', and after the divisor.
    std::uint32_t end = 0;
    bool loses_all = false; ///< It is constant, and comes to 0.
};

struct Value {
    enum class Kind : std::uint8_t {
        constant,      ///< `cells`
        place,         ///< In `storage`: `offset` cells into `variable`, or into local or field `id`.
        operation,     ///< `op` on up to two single-cell operands, with `id` as its immediate.
        all,           ///< Whether every operand is true, stopping at the first that is not.
        any,           ///< Likewise, whether one is.
        choice,        ///< operands[1] if operands[0] is true, or else operands[2].
        compose,       ///< The cells of all its operands.
        bind,          ///< operands[1], while local `id` holds operands[0].
        checked_index, ///< operands[0], which must be below operands[1], or without that, below `id`.
        bit,           ///< Element operands[1] of the place operands[0], an array of bools.
        reference,     ///< Where operands[0] lies, plus `offset`. If it `is_writable`, that is a place that changes.
        intrinsic,     ///< `op`, one of those whose operands are in a row, with `id` as its immediate.
        map,           ///< operands[1] for each value of local `id` below operands[0], one after another.
        call,          ///< Routine `id`.
        builtin,       ///< For a sequence, the first argument is the cursor.
    };

    Kind kind = Kind::constant;
    Type type = error_type;
    Position at;
    std::vector<Value> operands;
    std::vector<Cell> cells;
    std::uint32_t id = 0;

    sim::Op op = sim::Op::move;
    bool is_swapped = false; ///< The operands are evaluated in order, and then given to `op` the other way round.

    const sim::Builtin* builtin = nullptr;
    bool has_subject = false; ///< Of a place, a builtin, or until redirect_calls(), a call: the first operand.

    Storage storage = Storage::local;
    const Variable* variable = nullptr;
    std::uint32_t offset = 0;
    bool has_index = false; ///< The last operand gives more cells of offset.
    bool is_writable = false;
    bool is_part = false; ///< Of a struct, an array or a list, which a method can change within an expression.

    std::optional<IntDivision> division; ///< Of an int that comes straight from one, and so must not become a fixed.

    bool is_constant() const { return kind == Kind::constant && !type.is_error(); }
    /// Whether it is a condition that always has this outcome.
    bool is_always(bool outcome) const { return is_constant() && (cells[0] != 0) == outcome; }
    bool is_local() const { return kind == Kind::place && storage == Storage::local && !has_index; }
    /// Whether it is the running object's own handle.
    bool is_self() const { return kind == Kind::operation && op == sim::Op::self; }
};

/// What is inside any `bind`, `bit` and `reference`.
inline const Value& root_of(const Value& value) {
    const Value* root = &value;
    while (root->kind == Value::Kind::bind || root->kind == Value::Kind::bit || root->kind == Value::Kind::reference) {
        root = &root->operands[root->kind == Value::Kind::bind ? 1 : 0];
    }
    return *root;
}

/// Where a condition or the length of a wait is written, so that a graph can show it.
struct Quote {
    Position start;
    std::uint32_t end = 0; ///< An offset.
    bool is_ticks = false;
};

struct Step;
using Steps = std::vector<Step>;

struct Step {
    enum class Kind : std::uint8_t {
        declare,  ///< Local `id` starts as values[0], and lasts to the end of its block.
        assign,   ///< The place values[0] becomes values[1].
        evaluate, ///< values[0]
        block,    ///< blocks[0]
        branch,   ///< A block for each of `values`, and perhaps one more for when none is true.
        loop,     ///< Runs blocks[0]; then, if values[0] is true, the body blocks[1] and blocks[2]; and repeats.
        break_loop,
        continue_loop, ///< Goes on with the loop's blocks[2].
        inlined,       ///< blocks[0], which a `leave` ends. If `id` is not 0, it is the body of routine `id` - 1.
        leave,
        finish,       ///< Returns values[0], if there is one.
        go_to,        ///< State `id`.
        send,         ///< Message `id` to values[0], with the other values.
        command,      ///< A bot's `send`: the same, but values[0] is ignored.
        log,          ///< Format `id`, with `values`.
        fail,         ///< Likewise.
        resume,       ///< Jumps to the resume point whose number values[0] is, if there is one.
        resume_point, ///< Number `id`, counting from 1.
        statement,    ///< Does nothing. The steps up to the next of these are the statement of Routine::scopes[id].
    };

    Kind kind = Kind::block;
    Position at;
    std::vector<Value> values;
    std::vector<Steps> blocks;
    std::uint32_t id = 0;
    std::vector<Quote> quotes; ///< One for each condition of an `if`; or on a block, the `wait` that it stands for.
};

/// Visits a value's operands, and then the value.
template <typename AnyValue, typename Visit>
void for_each_value(AnyValue& value, const Visit& visit) {
    for (auto& operand : value.operands) {
        for_each_value(operand, visit);
    }
    visit(value);
}

/// Visits each step, and then those inside it.
template <typename AnySteps, typename Visit>
void for_each_step(AnySteps& steps, const Visit& visit) {
    for (auto& step : steps) {
        visit(step);
        for (auto& block : step.blocks) {
            for_each_step(block, visit);
        }
    }
}

/// What a routine is for, where that limits what it may do.
enum class Purpose : std::uint8_t { general, veto, invariant, exit, screen };

/// A parameter or a local that a maker has named.
struct LocalName {
    std::string name;
    Position at;
    Type type;
    std::uint32_t id = 0;               ///< Unless it has a `variable`.
    const Variable* variable = nullptr; ///< Where it is kept across a wait.
};

/// What one statement can name.
struct StatementScope {
    Position at;
    std::string function;                              ///< What it is written in, which may be a fn that waits.
    std::vector<std::pair<std::string, Value>> locals; ///< Places and constants, the innermost last.
    std::size_t parameters = 0; ///< The routine's. A copy for another object has one more, before these locals.
};

/// A fn, handler or block, as checked for one type.
struct Routine {
    std::string name;
    Position at;
    std::uint16_t type = no_index;
    Purpose purpose = Purpose::general;
    std::vector<Type> parameters; ///< The first locals.
    Type result;
    Steps body;
    std::uint32_t locals = 0;
    std::uint32_t resume_points = 0;
    bool is_packed = false; ///< It handles a long message, whose arguments come as one reference.
    std::vector<LocalName> names;
    bool plays = false; ///< It has a `play` of its own.
    std::vector<StatementScope> scopes;
};

} // namespace tactus::content::script
