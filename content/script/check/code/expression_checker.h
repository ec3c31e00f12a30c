#pragma once

#include "content/script/check/symbols.h"
#include "content/text/suggest.h"

#include <initializer_list>
#include <span>

namespace tactus::content::script {

/// Gives expressions their meaning and their types. After an error, a value of the error type stands in.
class ExpressionChecker {
public:
    struct Local {
        std::string name;
        Value value; ///< A place, or a constant.
        bool is_var = false;
        std::optional<Position> at; ///< Where a script declares it.
    };

    /// While it lives, the code being checked may be known never to run. A type's constants can rule a division by one
    /// of them out, as in `if PERIOD != 0 { ... }`, and a divisor of zero is no error there.
    class DeadCode {
    public:
        DeadCode(ExpressionChecker& checker, bool is_dead) : checker_(checker), was_dead_(checker.is_dead_) {
            checker.is_dead_ = was_dead_ || is_dead;
        }
        ~DeadCode() { checker_.is_dead_ = was_dead_; }
        DeadCode(const DeadCode&) = delete;
        DeadCode& operator=(const DeadCode&) = delete;

    private:
        ExpressionChecker& checker_;
        bool was_dead_;
    };

    /// Has the first say on each expression and condition, in code that is not a script's.
    class Dialect {
    public:
        virtual Value dispatch(const syntax::Expression& source, Expectation expected) = 0;
        virtual Value condition(const syntax::Expression& source) = 0;

    protected:
        ~Dialect() = default;
    };

    /// Without a definition, it checks the constant expressions of declarations.
    ExpressionChecker(Symbols& symbols, Context context, Routine& routine, const Definition* definition = nullptr)
        : symbols_(symbols), game_(symbols.game), context_(context), routine_(routine), definition_(definition) {}

    /// The innermost last.
    std::vector<Local>& locals() { return locals_; }

    /// A value of any type.
    Value check(const syntax::Expression& source, Expectation expected = {});
    /// A value converted to the expected type.
    Value require(const syntax::Expression& source, Expectation expected);
    Value condition(const syntax::Expression& source);
    /// A binding's value, or its type's default.
    Value initial_value(const syntax::Binding& binding, std::optional<Type> type = std::nullopt);
    /// Like check, but a call may give nothing.
    Value check_statement(const syntax::Expression& source);
    /// Like check, but it may be a call of a sequence, without its cursor.
    Value check_sequence(const syntax::Expression& source);
    /// The arguments of a `send`, in the order of the parameters.
    std::optional<std::vector<Value>> arguments(const syntax::Expression& call, const Signature& signature);

    Type resolve(const syntax::TypeName& name);
    Value convert(Value value, Type type, Position at);
    Value must_be_constant(Value value, Position at);
    Value arithmetic(char op, Value left, Value right, Position at);
    /// Of two values of one type.
    Value equal(Value left, Value right);
    /// `&`, `|`, `^`, `<<` or `>>`.
    Value bit_operation(std::string_view op, Value left, Value right, Position at);
    /// Reports a value that is not a place that can change.
    bool require_writable(const Value& target, const syntax::Expression& source);
    /// Lays it out, the first time. `at` is where it is used.
    Type struct_type(StructInfo& info, Position at);
    void work_out_columns(std::uint16_t enumeration);
    /// Like check_statement, where `source` may call a `function` that waits.
    Value check_waiting(const syntax::Expression& source, const Definition& function);
    /// From now on, `source` gives this value, and is not checked again.
    void substitute(const syntax::Expression& source, Value value) { substitute_ = {&source, std::move(value)}; }
    /// The index of a state of the running type.
    std::optional<std::uint16_t> require_state(const syntax::Word& name);
    /// Where `condition` is true, gives each local that it tests with `is` that type, by adding to locals().
    void narrow(const syntax::Expression& condition);
    Value self(Position at) const;
    /// Whether it is `super()`, and no fn of the maker's has that name.
    bool is_super_call(const syntax::Expression& source) const;
    /// A constant, as a type has it. `name` is where it is used.
    Value constant_value(Constant& constant, std::uint16_t instance, const syntax::Word& name);

    /// If `place` is a palette field, reports each name that `value` is known to give and the game lacks.
    void check_palettes(const Value& place, const Value& value);

    Value fail(Position at, std::string message);

private:
    friend class ScreenChecker;

    struct Argument {
        const syntax::Expression* source = nullptr;
        std::optional<Value> value; ///< Empty until the parameter is known.
    };
    struct Callee {
        Signature signature;
        const sim::Builtin* builtin = nullptr;
        const Definition* function = nullptr;
        bool takes_subject = false; ///< The first argument.
    };

    /// An array or a list that a method works on, which is evaluated once.
    struct Items {
        Value whole;
        Value count;
        Type element;

        /// Refers to the first element.
        Value elements(bool is_changed = false) const {
            return make_reference(whole, is_changed, whole.type.length == 0 ? 1 : 0);
        }
    };
    using Arguments = std::vector<const syntax::Expression*>; ///< Null where one is left out.

    // types.cpp
    Type named_type(const syntax::TypeName& name, std::span<const syntax::Expression>& lengths);
    /// A constant from 1 to `most`, or an enum's members.
    std::optional<std::uint32_t> size_from(const syntax::Expression& source, std::string_view what, Cell most);
    Value construct(const syntax::Expression& source, StructInfo& info);
    Value member_at(const syntax::Expression& source, std::uint16_t enumeration);
    /// A struct's field, an enum's column, or a `length`. It takes `subject` if it gives something.
    std::optional<Value> part_named(Value& subject, const syntax::Word& name);
    Value table_cell(const EnumInfo& info, const CsvCell& cell, const Parameter& column);

    // strings.cpp
    Value string_literal(const syntax::Expression& source, Expectation expected);
    /// Nothing is cut from it, unless `type` is given.
    Value make_string(std::vector<std::string> pieces, std::vector<Value> values, std::optional<Type> type,
                      Position at);
    Value string_length(Value string, Position at);

    // collections.cpp. Each gives nothing if there is no such method.
    std::optional<Value> collection_method(Value& receiver, const syntax::Expression& source);
    Value change_list(const syntax::Expression& source, const Items& items);
    Value search(const syntax::Expression& source, const Items& items);
    Value sort(const syntax::Expression& source, const Items& items);
    /// What `key` gives for each element, which it calls `it`.
    Value map_items(const Items& items, const syntax::Expression* key, Position at);
    /// Matches the operands from `first` on to `names`, of which `required` must be given.
    std::optional<Arguments> arguments_named(const syntax::Expression& source, std::size_t first,
                                             std::initializer_list<std::string_view> names, std::size_t required);
    static Items items_of(Value whole, Temporaries& temporaries);

    // chance.cpp. With no `stream`, numbers come from the running object's.
    std::optional<Value> chance_call(const syntax::Expression& source);
    std::optional<Value> stream_method(Value& receiver, const syntax::Expression& source);
    /// `pick`, `sample` or `shuffle`, of operand `first`, which is `whole`.
    Value draw_items(const syntax::Expression& source, std::size_t first, Value whole, const Value* stream);
    Value weights_of(const Items& items, const syntax::Expression& weight);

    // values.cpp
    Value list_literal(const syntax::Expression& source, Type type);
    bool has_same_cells(Type from, Type to) const;
    Value dispatch(const syntax::Expression& source, Expectation expected);
    Value list(const syntax::Expression& source, Expectation expected);
    /// If it is the name of an enum, an array of its members.
    std::optional<Value> members_of(const syntax::Expression& source) const;
    Value index(const syntax::Expression& source);
    Value conditional(const syntax::Expression& source, Expectation expected);
    Value type_test(const syntax::Expression& source);
    Value component(Value whole, std::uint32_t offset, Type type);
    bool converts(Type from, Type to) const;
    std::optional<Type> common_type(Type a, Type b) const;

    // operators.cpp
    Value unary(const syntax::Expression& source);
    Value binary(const syntax::Expression& source);
    Value comparison(const syntax::Expression& source);
    Value cells_equal(Value left, Value right);

    // number_mistakes.cpp. Each reports what it finds, and then returns false.
    bool check_becomes_fixed(const Value& value);
    bool check_arithmetic(char op, const Value& left, const Value& right, Position at);

    // texts.cpp
    Value text_call(const syntax::Expression& source);
    Value text(const syntax::Word& key, std::span<const syntax::Expression> given);

    // names.cpp
    Value name(const syntax::Expression& source, Expectation expected);
    Value member(const syntax::Expression& source);
    Value value_of(const Symbol& symbol, const syntax::Word& name);
    std::optional<Value> qualified_name(const syntax::Word& owner, const syntax::Word& name);
    std::optional<Value> stored_member(const Value& subject, const syntax::Word& name);
    /// Reports `z` or `vz` of a type that has no height.
    Value checked_field(Value field, std::uint16_t owner, const syntax::Word& name);
    Value match_handle(const syntax::Word& name);
    Value unknown_name(const syntax::Word& name, Expectation expected);
    Value unknown_member(Type type, const syntax::Word& name);
    const Local* find_local(std::string_view name) const;
    const Symbol* find_symbol(const syntax::Word& name) const;
    bool is_keyword(const syntax::Expression& source, std::string_view keyword) const;
    /// Whether it is a name that has a value of its own, whatever is expected.
    bool is_known(const syntax::Expression& source) const;
    bool is_bot() const;
    Value not_constant(const syntax::Word& name);

    // game_names.cpp: the names of the game's buttons, tile kinds, states, actions, sounds and the like.
    std::vector<std::string_view> names_of(Type type) const;
    std::optional<Value> game_name(const syntax::Word& name, Type type);
    /// Whether it has no members. That has been reported, as when its table could not be read.
    bool is_broken_enum(Type type) const;
    Value unknown_game_name(const syntax::Word& name, Type type);
    Value needs_object(Position at, std::string_view lacking, std::string_view remedy_for_fn);
    Value string(const syntax::Word& text, Expectation expected);
    Value action(const syntax::Word& text, Type type);
    /// The action that is named as an enum's member is, or as a Name from a constant is.
    Value action_named(Value name, Type type, Position at);
    std::optional<std::vector<std::string_view>> names_for_role(std::string_view role) const;

    // index_names.cpp
    void index_local(const syntax::Word& name, const Local& local) const;
    void index_field(const syntax::Word& name) const;
    void index_game_name(const syntax::Word& name, Type type) const;
    void index_call(const syntax::Word& name, std::span<const Callee> candidates,
                    const std::vector<Argument>& given) const;
    void index_callee(const syntax::Word& name, const Callee& callee) const;
    /// Checks arguments that do not fit, as those of a call that is being typed do not.
    void index_arguments(const Callee& callee, std::vector<Argument>& given);

    // calls.cpp
    Value call(const syntax::Expression& source);
    Value method_call(const syntax::Expression& source);
    /// `receiver.name`, with or without arguments.
    Value call_on(Value receiver, const syntax::Expression& source);
    /// A fn of another object, in the version that its own type has.
    Value call_member(Value receiver, const syntax::Expression& source, const Definition& function);
    Value call_parent(const syntax::Expression& source);
    Value conversion(const syntax::Expression& source);
    Value in_state(Value subject, const syntax::Word& name, std::span<const syntax::Expression> given);
    std::vector<Callee> callees(const syntax::Word& name, const Value* receiver) const;
    Value apply(const syntax::Expression& source, std::vector<Callee> candidates, std::vector<Argument> given);
    std::optional<std::vector<Argument*>> match(const syntax::Word& name, const Signature& signature,
                                                std::vector<Argument>& given);
    std::optional<int> misfits(const Callee& callee, const syntax::Word& name, std::vector<Argument>& given);
    std::optional<std::vector<Value>> pass(const Callee& callee, const syntax::Word& name,
                                           std::vector<Argument>& given);
    Expectation expectation(const Callee& callee, std::size_t parameter, const std::vector<Argument>& given) const;
    Value invoke(const Callee& callee, const syntax::Expression& source, std::vector<Value> values);
    static std::vector<Argument> arguments_of(const syntax::Expression& source, std::optional<Value> receiver = {});

    Symbols& symbols_;
    sim::Game& game_;
    Context context_;
    Routine& routine_;
    const Definition* definition_;
    Dialect* dialect_ = nullptr;
    std::vector<Local> locals_;
    const syntax::Expression* sequence_ = nullptr;                         ///< What follows `for x in`.
    std::pair<const syntax::Expression*, const Definition*> waiting_call_; ///< The one that may wait.
    std::pair<const syntax::Expression*, Value> substitute_;
    bool is_dead_ = false;
    bool has_needed_object_ = false;
};

// For declarations, whose expressions must be constant.
Value evaluate(Symbols& symbols, Context context, const syntax::Expression& source, Type expected);
Value evaluate(Symbols& symbols, Context context, const syntax::Binding& binding, std::optional<Type> type = {});
Type evaluate(Symbols& symbols, Context context, const syntax::TypeName& name);

/// Whether a fn waits, itself or through a call, as `instance` has it.
bool waits(Symbols& symbols, const Definition& function, std::uint16_t instance);

/// Every builtin, in the order of the table.
std::vector<const sim::Builtin*> all_builtins();
/// One that the language itself is built on.
const sim::Builtin& core_builtin(std::string_view name);

} // namespace tactus::content::script
