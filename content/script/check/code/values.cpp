#include "content/script/check/code/expression_checker.h"

#include <fmt/format.h>

#include <numeric>

namespace tactus::content::script {
namespace {

using syntax::Expression;

/// A list that starts with these cells, and has zeros after them.
Value padded(Type list, std::vector<Value> parts, Position at) {
    std::uint32_t spare = list.cells();
    for (const Value& part : parts) {
        spare -= part.type.cells();
    }
    if (spare != 0) {
        parts.push_back(make_constant({ValueKind::integer, no_index, spare}, 0, at));
    }
    return make_composite(list, std::move(parts), at);
}

/// Whether `place`, which is inside `value`, is a local that only holds a result for the length of that expression.
bool is_temporary(const Value& value, const Value& place) {
    return value.kind == Value::Kind::bind && place.storage == Storage::local &&
           (value.id == place.id || is_temporary(value.operands[1], place));
}

} // namespace

Value ExpressionChecker::fail(Position at, std::string message) {
    symbols_.reporter.error(at, std::move(message));
    return {};
}

Value ExpressionChecker::check(const Expression& source, Expectation expected) {
    if (symbols_.depth >= Symbols::max_depth) {
        return fail(source.start, "too many constants depend on each other here; declare them before they are used");
    }
    ++symbols_.depth;
    Value value = dialect_ != nullptr ? dialect_->dispatch(source, expected) : dispatch(source, expected);
    --symbols_.depth;
    if (value.type == Type{}) {
        return fail(source.word.at, fmt::format("'{}' gives no value", source.word.text));
    }
    return value;
}

Value ExpressionChecker::check_statement(const Expression& source) {
    return dispatch(source, {});
}

Value ExpressionChecker::check_waiting(const Expression& source, const Definition& function) {
    waiting_call_ = {&source, &function};
    return dispatch(source, {});
}

bool ExpressionChecker::require_writable(const Value& target, const Expression& source) {
    const Value& place = root_of(target);
    const bool is_place = place.kind == Value::Kind::place;
    if (target.type.is_error() || (is_place && place.is_writable)) {
        return !target.type.is_error();
    }
    const Expression* root = &source;
    while (root->kind == Expression::Kind::index) {
        root = &root->operands[0];
    }
    if (is_place && place.storage == Storage::field) {
        fail(source.start, fmt::format("'{}' can be read, but only the engine changes it{}", root->word.text,
                                       target.type.is(ValueKind::state) ? "; use 'goto'" : ""));
    } else if (is_place && place.storage == Storage::level) {
        fail(source.start, fmt::format("only its map sets the level var '{}'; to change it, copy it to a "
                                       "'world var' or to an object's",
                                       place.variable->name));
    } else if (source.kind == Expression::Kind::member && source.word.text == "length") {
        fail(source.start, "a 'length' cannot be set; a list has push, pop, insert, remove and clear");
    } else if ((is_place && !is_temporary(target, place)) || place.is_constant()) {
        fail(source.start, "this cannot change; only what is declared with 'var' can");
    } else {
        fail(source.start, "this is not a variable, so it cannot be set");
    }
    return false;
}

Value ExpressionChecker::check_sequence(const Expression& source) {
    sequence_ = &source;
    std::optional<Value> members = members_of(source);
    return members ? std::move(*members) : check(source);
}

std::optional<Value> ExpressionChecker::members_of(const Expression& source) const {
    const bool is_global = source.kind == Expression::Kind::name && find_local(source.word.text) == nullptr;
    const Symbol* symbol = is_global ? find_symbol(source.word) : nullptr;
    if (symbol == nullptr || symbol->enumeration == no_index || game_.enums[symbol->enumeration].members.empty()) {
        return std::nullopt;
    }
    symbols_.mention(source.word, symbol->at);
    const auto count = static_cast<std::uint32_t>(game_.enums[symbol->enumeration].members.size());
    Value members =
        make_default({ValueKind::enumeration, symbol->enumeration, count, symbol->enumeration}, source.start);
    std::iota(members.cells.begin(), members.cells.end(), 0);
    return members;
}

Value ExpressionChecker::require(const Expression& source, Expectation expected) {
    return convert(check(source, expected), expected.type, source.start);
}

Value ExpressionChecker::dispatch(const Expression& source, Expectation expected) {
    if (&source == substitute_.first) {
        return substitute_.second;
    }
    switch (source.kind) {
    case Expression::Kind::integer:
        return make_constant(int_type, source.number, source.start);
    case Expression::Kind::decimal:
        return make_constant(fixed_type, source.number, source.start);
    case Expression::Kind::string:
        return string_literal(source, expected);
    case Expression::Kind::name:
        return name(source, expected);
    case Expression::Kind::member:
        return member(source);
    case Expression::Kind::index:
        return index(source);
    case Expression::Kind::call:
        return call(source);
    case Expression::Kind::method_call:
        return method_call(source);
    case Expression::Kind::vector: {
        std::vector<Value> parts = list_of(require(source.operands[0], {fixed_type}));
        parts.push_back(require(source.operands[1], {fixed_type}));
        const bool is_broken = parts[0].type.is_error() || parts[1].type.is_error();
        return is_broken ? Value{} : make_composite(vec_type, std::move(parts), source.start);
    }
    case Expression::Kind::list:
        return list(source, expected);
    case Expression::Kind::unary:
        return unary(source);
    case Expression::Kind::binary:
        return binary(source);
    case Expression::Kind::type_test:
    case Expression::Kind::cast:
        return type_test(source);
    case Expression::Kind::conditional:
        return conditional(source, expected);
    }
    return {};
}

Value ExpressionChecker::condition(const Expression& source) {
    if (dialect_ != nullptr) {
        return dialect_->condition(source);
    }
    Value value = check(source);
    const bool is_property = value.builtin != nullptr && value.builtin->name == "property";
    if (value.type.is(ValueKind::object)) {
        return make_type_test(std::move(value), no_index);
    }
    if (value.type == text_type) {
        return make_operation(sim::Op::not_equal, bool_type, component(std::move(value), 0, int_type),
                              make_default(int_type, source.start));
    }
    if (value.type.is(ValueKind::player) || value.type.is(ValueKind::path) || is_property) {
        return make_operation(sim::Op::not_equal, bool_type, std::move(value), make_default(int_type, source.start));
    }
    if (value.type.is_number()) {
        return fail(source.start,
                    fmt::format("expected a bool, not {}; compare it, as in '!= 0'", symbols_.describe(value.type)));
    }
    return convert(std::move(value), bool_type, source.start);
}

Value ExpressionChecker::initial_value(const syntax::Binding& binding, std::optional<Type> type) {
    if (binding.type) {
        type = resolve(*binding.type);
    }
    if (!binding.value) {
        return make_default(type.value_or(error_type), binding.name.at);
    }
    if (type) {
        Value value = require(*binding.value, {*type});
        if (binding.type) { // Who writes `: int` means an int.
            value.division.reset();
        }
        return value;
    }
    Value value = check(*binding.value);
    if (value.type.element() == none_type) {
        value.type.detail = no_index;
    }
    return value;
}

Value ExpressionChecker::must_be_constant(Value value, Position at) {
    if (value.is_constant() || value.type.is_error()) {
        return value;
    }
    return fail(at, "this must be a constant: it is needed before the game runs");
}

bool ExpressionChecker::converts(Type from, Type to) const {
    if (from.is_error() || to.is_error() || (from == int_type && to == fixed_type)) {
        return true;
    }
    if (from.length != to.length) {
        return false;
    }
    if (from.element() == none_type) {
        return to.kind == ValueKind::object || to.kind == ValueKind::player || to.kind == ValueKind::path ||
               to.kind == ValueKind::state || to.kind == ValueKind::action || to.kind == ValueKind::text;
    }
    if (to.is(ValueKind::string)) {
        return from.kind == ValueKind::string || from.kind == ValueKind::name;
    }
    if (from.kind != to.kind) {
        return false;
    }
    if (from.kind == ValueKind::array || from.kind == ValueKind::list) {
        return has_same_cells(from.shape->element, to.shape->element) &&
               (from.length == 0 ? from.cells() <= to.cells() : from.cells() == to.cells());
    }
    if (from.shape != nullptr) {
        return from.detail == to.detail;
    }
    if (from.kind == ValueKind::object) {
        return to.detail != Type::special && sim::derives_from(game_, from.detail, to.detail);
    }
    return from.kind != ValueKind::enumeration || from.detail == to.detail;
}

/// Whether it converts with no work.
bool ExpressionChecker::has_same_cells(Type from, Type to) const {
    return from.kind == to.kind && from.cells() == to.cells() && converts(from, to) &&
           (from.kind != ValueKind::string || from.detail == to.detail);
}

Value ExpressionChecker::convert(Value value, Type type, Position at) {
    const Type from = value.type;
    if (from.is_error() || type.is_error()) {
        return {};
    }
    const bool is_known_name =
        from == name_type && (value.is_constant() || (value.storage == Storage::table && value.id != 0));
    if (type.is(ValueKind::action) && (from.is(ValueKind::enumeration) || is_known_name)) {
        return action_named(std::move(value), type, at);
    }
    if (!converts(from, type)) {
        std::string hint;
        if (from == fixed_type && type == int_type) {
            hint = "; int(...) drops the fraction";
        } else if (from.is(ValueKind::object) && type.is(ValueKind::object) && converts(type, from)) {
            hint = fmt::format("; 'as {}' gives none if it is something else", symbols_.spell(type));
        } else if (from == int_type && type.is(ValueKind::enumeration)) {
            hint = fmt::format("; {}(...) gives the member with that number", symbols_.spell(type));
        } else if (from.kind == ValueKind::name && type.kind == ValueKind::text) {
            hint = "; write text(\"key\") where it is made, or declare that a Text";
        }
        return fail(at, fmt::format("expected {}, not {}{}", symbols_.describe(type), symbols_.describe(from), hint));
    }
    if (from == int_type && type == fixed_type) {
        return check_becomes_fixed(value) ? make_operation(sim::Op::to_fixed, fixed_type, std::move(value)) : Value{};
    }
    if (from.element() == none_type && (value.is_constant() || type.kind == ValueKind::text)) {
        Temporaries temporaries(routine_);
        temporaries.hold(std::move(value));
        return temporaries.around(make_default(type, at));
    }
    if (type.is(ValueKind::string) && from != type) {
        return make_string({"", ""}, list_of(std::move(value)), type, at);
    }
    if (type.is(ValueKind::list) && from.cells() < type.cells()) {
        return padded(type, list_of(std::move(value)), at);
    }
    // A type value remembers which type it is, as that decides what `spawn` and `nearest` give.
    value.type = type.kind == ValueKind::type ? from : type;
    value.type.index_enum = type.index_enum;
    return value;
}

std::optional<Type> ExpressionChecker::common_type(Type a, Type b) const {
    if (a.is_error() || b.is_error()) {
        return error_type;
    }
    if (a.is(ValueKind::string) && b.is(ValueKind::string)) {
        return a.shape->capacity >= b.shape->capacity ? a : b;
    }
    const bool are_types = a.is(ValueKind::type) && b.is(ValueKind::type);
    if (!are_types && (converts(a, b) || converts(b, a))) {
        return converts(b, a) ? a : b;
    }
    if (!are_types && !(a.is(ValueKind::object) && b.is(ValueKind::object))) {
        return std::nullopt;
    }
    while (!sim::derives_from(game_, b.detail, a.detail)) {
        a.detail = game_.types[a.detail].parent;
    }
    return a;
}

Value ExpressionChecker::list(const Expression& source, Expectation expected) {
    if (expected.type.is(ValueKind::layers)) {
        Cell bits = 0;
        for (const Expression& item : source.operands) {
            const Value layer = must_be_constant(require(item, expected), item.start);
            bits |= layer.is_constant() ? layer.cells[0] : 0;
        }
        return make_constant(expected.type, bits, source.start);
    }
    if (expected.type.is(ValueKind::list)) {
        return list_literal(source, expected.type);
    }
    if (source.operands.empty()) {
        return expected.type.is_error()
                   ? Value{}
                   : fail(source.start,
                          "an array has at least 1 element; an empty list needs a type, such as list[int, 8]");
    }
    const bool is_typed = expected.type.length != 0;
    Type element = is_typed ? expected.type.element() : Type{};
    std::vector<Value> items;
    for (const Expression& item : source.operands) {
        const Type type = items.emplace_back(check(item, {element})).type;
        if (!is_typed) {
            element = items.size() == 1 ? type : common_type(element, type).value_or(element);
        }
    }
    bool is_broken = false;
    for (std::size_t i = 0; i < items.size(); ++i) {
        items[i] = convert(std::move(items[i]), element, source.operands[i].start);
        is_broken = is_broken || items[i].type.is_error();
    }
    const Type type = is_broken ? error_type : symbols_.array_of(element, items.size(), source.start);
    return type.is_error() ? Value{} : make_array(type, std::move(items), source.start);
}

Value ExpressionChecker::list_literal(const Expression& source, Type type) {
    const Type element = element_type(type);
    const auto count = static_cast<std::uint32_t>(source.operands.size());
    if (count > capacity_of(type)) {
        return fail(source.start, fmt::format("{} has no room for {} elements", symbols_.describe(type), count));
    }
    std::vector<Value> parts = list_of(make_constant(int_type, count, source.start));
    for (const Expression& item : source.operands) {
        parts.push_back(require(item, {element}));
    }
    if (std::ranges::any_of(parts, [](const Value& part) { return part.type.is_error(); })) {
        return {};
    }
    return padded(type, std::move(parts), source.start);
}

Value ExpressionChecker::component(Value whole, std::uint32_t offset, Type type) {
    Temporaries temporaries(routine_);
    return temporaries.around(part_of(temporaries.locate(std::move(whole)), offset, type));
}

Value ExpressionChecker::index(const Expression& source) {
    Value array = check(source.operands[0]);
    const Type type = array.type;
    // A bare member is an index, unless a local, a variable or a constant has its name.
    const Expression& inside = source.operands[1];
    const Symbol* symbol = find_symbol(inside.word);
    const bool may_be_member = type.index_enum != no_index && inside.kind == Expression::Kind::name &&
                               find_local(inside.word.text) == nullptr &&
                               (symbol == nullptr || (symbol->variable == nullptr && symbol->constant == nullptr));
    const Type expected = may_be_member ? Type{ValueKind::enumeration, type.index_enum} : int_type;
    Value position = check(inside, {type.is_error() ? error_type : expected});
    if (position.type.is(ValueKind::enumeration) && !type.is(ValueKind::list)) {
        const sim::EnumDef& enumeration = game_.enums[position.type.detail];
        if (type.length != 0 && type.length != enumeration.members.size()) {
            return fail(source.operands[1].start,
                        fmt::format("{0} has {1} members, and this array has {2} elements; declare it {3}[{0}]",
                                    enumeration.name, enumeration.members.size(), type.length,
                                    symbols_.spell(type.element())));
        }
        const Variable* variable = root_of(array).variable;
        const bool is_saved = variable != nullptr && variable->is_saved;
        if (is_saved && type.length != 0 && type.index_enum != position.type.detail) {
            return fail(source.operands[1].start,
                        fmt::format("'{0}' is saved, but not by the members of {1}, so a change to {1} would mix its "
                                    "elements up; declare it {2}[{1}]",
                                    variable->name, enumeration.name, symbols_.spell(type.element())));
        }
        position.type = int_type;
    }
    position = convert(std::move(position), int_type, source.operands[1].start);
    if (type.is_error() || position.type.is_error()) {
        return {};
    }
    if (type.length == 0 && !type.is(ValueKind::list)) {
        return fail(source.word.at,
                    fmt::format("only an array or a list has elements, and this is {}", symbols_.describe(type)));
    }
    if (position.is_constant() && (position.cells[0] < 0 || position.cells[0] >= capacity_of(type))) {
        return fail(source.operands[1].start,
                    fmt::format("index {} is outside 0 to {}", position.cells[0], capacity_of(type) - 1));
    }
    Temporaries temporaries(routine_);
    Value items = type.length != 0 ? temporaries.locate(std::move(array)) : temporaries.pin(std::move(array));
    Value count = count_of(items);
    if (!position.is_constant() || !count.is_constant() || position.cells[0] >= count.cells[0]) {
        position = make_checked_index(std::move(position), std::move(count), source.word.at);
    }
    return temporaries.around(element_at(std::move(items), std::move(position)));
}

Value ExpressionChecker::conditional(const Expression& source, Expectation expected) {
    Value test = condition(source.operands[0]);
    const std::size_t outer = locals_.size();
    narrow(source.operands[0]);
    const auto outcome = [&](const Expression& operand, Expectation wanted, bool is_dead) {
        const DeadCode dead(*this, is_dead);
        return check(operand, wanted);
    };
    Value if_true = outcome(source.operands[1], expected, test.is_always(false));
    locals_.resize(outer);
    Value if_false = outcome(source.operands[2], expected.type == Type{} ? Expectation{if_true.type} : expected,
                             test.is_always(true));
    const std::optional<Type> type = common_type(if_true.type, if_false.type);
    if (!type) {
        return fail(source.operands[2].start,
                    fmt::format("'then' gives {}, but 'else' gives {}", symbols_.describe(if_true.type),
                                symbols_.describe(if_false.type)));
    }
    if (type->is_error() || test.type.is_error()) {
        return {};
    }
    if_true = convert(std::move(if_true), *type, source.start);
    if_false = convert(std::move(if_false), *type, source.start);
    if (if_true.type.is_error() || if_false.type.is_error()) {
        return {};
    }
    Value choice = make_choice(std::move(test), std::move(if_true), std::move(if_false));
    choice.type = *type;
    return choice;
}

Value ExpressionChecker::type_test(const Expression& source) {
    Value handle = require(source.operands[0], {object_type});
    if (source.kind == Expression::Kind::cast && (source.word.text == "int" || source.word.text == "fixed")) {
        return fail(source.word.at, fmt::format("'as' is for objects; write {}(...)", source.word.text));
    }
    const std::optional<std::uint16_t> wanted = symbols_.require_type(source.word);
    if (!wanted || handle.type.is_error()) {
        return {};
    }
    if (source.kind == Expression::Kind::type_test) {
        return make_type_test(std::move(handle), *wanted);
    }
    Temporaries temporaries(routine_);
    Value held = temporaries.hold(std::move(handle));
    held.type = {ValueKind::object, *wanted};
    return temporaries.around(make_choice(make_type_test(held, *wanted), held, make_default(held.type, source.start)));
}

void ExpressionChecker::narrow(const Expression& condition) {
    if (condition.kind == Expression::Kind::binary && condition.word.text == "and") {
        narrow(condition.operands[0]);
        narrow(condition.operands[1]);
    } else if (condition.kind == Expression::Kind::type_test && condition.operands[0].kind == Expression::Kind::name) {
        const Local* local = find_local(condition.operands[0].word.text);
        const Type type{ValueKind::object, symbols_.find_type(condition.word).value_or(no_index)};
        if (local != nullptr && !local->is_var && local->value.type.is(ValueKind::object) &&
            !converts(local->value.type, type)) {
            Local narrowed = *local;
            narrowed.value.type = type;
            locals_.push_back(std::move(narrowed));
        }
    }
}

Value evaluate(Symbols& symbols, Context context, const Expression& source, Type expected) {
    Routine scratch;
    ExpressionChecker checker(symbols, context, scratch);
    return checker.must_be_constant(checker.require(source, {expected}), source.start);
}

Value evaluate(Symbols& symbols, Context context, const syntax::Binding& binding, std::optional<Type> type) {
    Routine scratch;
    ExpressionChecker checker(symbols, context, scratch);
    return checker.must_be_constant(checker.initial_value(binding, type),
                                    binding.value ? binding.value->start : binding.name.at);
}

Type evaluate(Symbols& symbols, Context context, const syntax::TypeName& name) {
    Routine scratch;
    return ExpressionChecker(symbols, context, scratch).resolve(name);
}

} // namespace tactus::content::script
