#pragma once

#include "content/script/reporter.h"

#include <optional>
#include <string>
#include <vector>

/// A script as it was written.
namespace tactus::content::script::syntax {

/// A name, or the contents of a string.
struct Word {
    std::string text;
    Position at;

    explicit operator bool() const { return !text.empty(); }
};

struct Expression {
    enum class Kind : std::uint8_t {
        integer,     ///< `number`
        decimal,     ///< `number` is Fixed::raw.
        string,      ///< `word`; and if it has well-formed `{values}`, `pieces` with `operands` between them.
        name,        ///< `word`
        member,      ///< operands[0].word
        index,       ///< operands[0][operands[1]]
        call,        ///< word(operands)
        method_call, ///< operands[0].word(the other operands)
        vector,      ///< (operands[0], operands[1])
        list,        ///< [operands]
        unary,       ///< `word` is the operator.
        binary,      ///< Likewise.
        type_test,   ///< operands[0] is word
        cast,        ///< operands[0] as word
        conditional, ///< if operands[0] then operands[1] else operands[2]
    };

    Kind kind = Kind::integer;
    Position start;
    Word word;
    std::vector<Expression> operands;
    sim::Cell number = 0;
    Word label;            ///< Of a named argument.
    std::uint32_t end = 0; ///< The offset after it, if it is a whole or a right operand.
    int height = 1;        ///< Of its tree.
    std::vector<std::string> pieces;
    bool has_bad_hole = false; ///< Of a string: a `{` in it does not start a value.

    bool is_name(std::string_view name) const { return kind == Kind::name && word.text == name; }
};

struct TypeName {
    Word name;
    std::vector<TypeName> element;   ///< One, of a list.
    std::vector<Expression> lengths; ///< A list's or a string's room; then those of arrays, the outermost first.
};

/// `from low to high`, with both included.
struct Range {
    Position at;
    Expression low;
    Expression high;
};

/// A variable, constant, local or parameter.
struct Binding {
    Word name;
    std::optional<TypeName> type;
    std::optional<Expression> value;
    std::optional<Range> range; ///< Of an option, or of a command's parameter.
    bool is_private = false;
    bool is_saved = false;
    bool is_option = false;
};

/// A string with `{values}` in it: one more piece than values.
struct Text {
    std::vector<std::string> pieces;
    std::vector<Expression> values;
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
    enum class Kind : std::uint8_t {
        let,        ///< `binding`
        var,        ///< `binding`
        assign,     ///< values[0] word values[1], where `word` is `=`, `+=` and so on.
        evaluate,   ///< values[0]
        branch,     ///< A block for each of `values`, and perhaps one more for `else`.
        while_loop, ///< while values[0] blocks[0]
        for_range,  ///< for word in values[0]..values[1] blocks[0], perhaps with the step values[2].
        for_each,   ///< for word in values[0] blocks[0]
        break_loop,
        continue_loop,
        finish,     ///< `return`, perhaps with values[0].
        go_to,      ///< `word`
        wait,       ///< values[0] ticks.
        wait_until, ///< values[0]
        send,       ///< values[0], a call, perhaps to values[1].
        log,        ///< `text`
        assertion,  ///< values[0], or else `text`.
        switch_on,  ///< values[0]. Each other value is a `list` of labels, and has a block; one more is for `else`.
    };

    Kind kind = Kind::evaluate;
    Position at;
    Word word;
    Binding binding;
    std::vector<Expression> values;
    std::vector<Block> blocks;
    Text text;
    bool is_backwards = false; ///< Of a `for`.
};

/// A `fn`, a handler, an invariant, a state's block, or without a body, a message or a command.
struct Function {
    Word name;
    std::vector<Binding> parameters;
    std::optional<TypeName> result;
    Block body;
    Position end;           ///< Its closing brace.
    bool is_broken = false; ///< Statements are missing after a syntax error.
    bool is_command = false;
};

struct Handler {
    enum class Kind : std::uint8_t { on, allow, invariant };

    Kind kind = Kind::on;
    Word filter; ///< A tile kind, or an animation event.
    Function function;
};

struct Option {
    Word name;
    std::optional<Expression> value;
};

struct Attack {
    Word box;
    bool is_body = false;
    std::vector<Option> options;
};

/// What both objects and states can have.
struct Reactions {
    std::vector<Handler> handlers;
    std::vector<Attack> attacks;
};

struct State : Reactions {
    Word name;
    Word parent;
    std::vector<Function> blocks; ///< Named enter, tick, exit or run.
    Word pauses;                  ///< The keyword, if it is there.
    std::vector<Word> unpaused;   ///< The types after its `except`.
};

struct Body {
    Position at;
    std::vector<Option> options;
};

struct Object : Reactions {
    sim::Role role = sim::Role::object;
    Word name;
    Word parent;
    Word sheet;
    Word start;
    Word difficulty; ///< Of a bot.
    std::optional<Body> body;
    std::vector<Binding> variables;
    std::vector<Binding> constants;
    std::vector<Function> functions;
    std::vector<State> states;
};

struct Enum {
    Word name;
    std::vector<Expression> members; ///< Each is a call, with the values of its columns.
    std::vector<Binding> columns;
    Word table; ///< The path of a CSV file that has the members.
};

struct Struct {
    Word name;
    std::vector<Binding> fields;
};

struct File {
    std::vector<Word> imports;
    bool imports_standard = false;
    std::vector<Word> layers;
    std::vector<Enum> enums;
    std::vector<Struct> structs;
    std::vector<Binding> constants;
    std::vector<Binding> world_variables;
    std::vector<Binding> player_variables;
    std::vector<Binding> level_variables;
    std::vector<Function> messages;
    std::vector<Function> functions;
    std::vector<Object> objects;
    bool is_incomplete = false; ///< Declarations are missing after a syntax error.
};

} // namespace tactus::content::script::syntax
