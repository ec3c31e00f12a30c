#include "content/script/check/code/expression_checker.h"

#include <fmt/format.h>

#include <numeric>

namespace tactus::content::script {
namespace {

using syntax::Expression;
/// Of nested expressions, counting those of the constants that they name.
constexpr int max_depth = 200;

Value checked_index(Value index, std::uint32_t length, Position at) {
    return {.kind = Value::Kind::checked_index,
            .type = int_type,
            .at = at,
            .operands = list_of(std::move(index)),
            .id = length};
}

} // namespace

Value ExpressionChecker::fail(Position at, std::string message) {
    symbols_.reporter.error(at, std::move(message));
    return {};
}

Value ExpressionChecker::check(const Expression& source, Expectation expected) {
    if (symbols_.depth >= max_depth) {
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
    const auto count = static_cast<std::uint32_t>(game_.enums[symbol->enumeration].members.size());
    Value members = make_default({ValueKind::enumeration, symbol->enumeration, count}, source.start);
    std::iota(members.cells.begin(), members.cells.end(), 0);
    return members;
}

Value ExpressionChecker::require(const Expression& source, Expectation expected) {
    return convert(check(source, expected), expected.type, source.start);
}

Value ExpressionChecker::dispatch(const Expression& source, Expectation expected) {
    switch (source.kind) {
    case Expression::Kind::integer:
        return make_constant(int_type, source.number, source.start);
    case Expression::Kind::decimal:
        return make_constant(fixed_type, source.number, source.start);
    case Expression::Kind::string:
        return string(source.word, expected);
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

Type ExpressionChecker::resolve(const syntax::TypeName& name) {
    const Symbol* symbol = symbols_.find_global(name.name);
    std::optional<Type> type = find_basic_type(name.name.text);
    if (symbol != nullptr && symbol->enumeration != no_index) {
        type = Type{ValueKind::enumeration, symbol->enumeration};
    } else if (symbol != nullptr && symbol->type != no_index) {
        type = symbols_.require_type(name.name) ? Type{ValueKind::object, symbol->type} : error_type;
    } else if (!type) {
        std::vector<std::string_view> known = basic_type_names();
        for (const auto& [spelling, global] : symbols_.globals) {
            if (global.type != no_index || global.enumeration != no_index) {
                known.emplace_back(spelling);
            }
        }
        const std::string& text = name.name.text;
        const std::string hint = did_you_mean(text == "float" || text == "double"    ? "fixed"
                                              : text == "string" || text == "String" ? "Text"
                                                                                     : text,
                                              known);
        return fail(name.name.at, fmt::format("no type '{}'{}", text, hint)).type;
    }
    if (name.length && !type->is_error()) {
        const std::optional<Value> members = members_of(*name.length);
        const Value length = members ? make_constant(int_type, members->type.length, members->at)
                                     : must_be_constant(require(*name.length, {int_type}), name.length->start);
        if (!length.is_constant()) {
            return error_type;
        }
        if (length.cells[0] < 1 || length.cells[0] > sim::limits::cells_per_owner) {
            return fail(name.length->start, fmt::format("an array has 1 to {} elements, not {}",
                                                        sim::limits::cells_per_owner, length.cells[0]))
                .type;
        }
        type->length = static_cast<std::uint32_t>(length.cells[0]);
        type->index_enum = members ? members->type.detail : no_index;
    }
    return *type;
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
    if (from.kind != to.kind) {
        return false;
    }
    if (from.kind == ValueKind::object) {
        return to.detail != Type::special && sim::derives_from(game_, from.detail, to.detail);
    }
    return from.kind != ValueKind::enumeration || from.detail == to.detail;
}

Value ExpressionChecker::convert(Value value, Type type, Position at) {
    const Type from = value.type;
    if (from.is_error() || type.is_error()) {
        return {};
    }
    if (!converts(from, type)) {
        std::string hint;
        if (from == fixed_type && type == int_type) {
            hint = "; int(...) drops the fraction";
        } else if (from.is(ValueKind::object) && type.is(ValueKind::object) && converts(type, from)) {
            hint = fmt::format("; 'as {}' gives none if it is something else", symbols_.spell(type));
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
    // A type value remembers which type it is, as that decides what `spawn` and `nearest` give.
    value.type = type.kind == ValueKind::type ? from : type;
    value.type.index_enum = type.index_enum;
    return value;
}

std::optional<Type> ExpressionChecker::common_type(Type a, Type b) const {
    if (a.is_error() || b.is_error()) {
        return error_type;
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
    if (source.operands.empty() || source.operands.size() > sim::limits::cells_per_owner) {
        return fail(source.start, fmt::format("an array has 1 to {} elements", sim::limits::cells_per_owner));
    }
    const bool is_typed = expected.type.length != 0;
    Type element = is_typed ? expected.type.element() : Type{};
    std::vector<Value> items;
    for (const Expression& item : source.operands) {
        const Type type = items.emplace_back(check(item, {element})).type;
        if (type.length != 0) {
            return fail(item.start, "an array cannot hold arrays; use one array, and the index row * width + column");
        }
        if (!is_typed) {
            element = items.size() == 1 ? type : common_type(element, type).value_or(element);
        }
    }
    bool is_broken = false;
    for (std::size_t i = 0; i < items.size(); ++i) {
        items[i] = convert(std::move(items[i]), element, source.operands[i].start);
        is_broken = is_broken || items[i].type.is_error();
    }
    element.length = static_cast<std::uint32_t>(items.size());
    return is_broken ? Value{} : make_composite(element, std::move(items), source.start);
}

Value ExpressionChecker::component(Value whole, std::uint32_t offset, Type type) {
    if (whole.kind == Value::Kind::place) {
        return part_of(std::move(whole), offset, type);
    }
    Temporaries temporaries(routine_);
    return temporaries.around(part_of(temporaries.hold(std::move(whole)), offset, type));
}

Value ExpressionChecker::element_of(Value array, Value index) {
    const Type element = array.type.element();
    if (array.is_constant()) {
        return {.kind = Value::Kind::lookup,
                .type = element,
                .at = array.at,
                .operands = list_of(std::move(index)),
                .cells = std::move(array.cells)};
    }
    Temporaries temporaries(routine_);
    Value place = array.kind == Value::Kind::place ? std::move(array) : temporaries.hold(std::move(array));
    if (element.cells() > 1) {
        index = make_operation(sim::Op::multiply, int_type, std::move(index),
                               make_constant(int_type, element.cells(), place.at));
    }
    place.type = element;
    place.has_index = true;
    place.operands.push_back(std::move(index));
    return temporaries.around(std::move(place));
}

Value ExpressionChecker::index(const Expression& source) {
    Value array = check(source.operands[0]);
    Value position = check(source.operands[1], {int_type});
    const Type type = array.type;
    if (position.type.is(ValueKind::enumeration)) {
        const sim::EnumDef& enumeration = game_.enums[position.type.detail];
        if (type.length != 0 && type.length != enumeration.members.size()) {
            return fail(source.operands[1].start,
                        fmt::format("{0} has {1} members, and this array has {2} elements; declare it {3}[{0}]",
                                    enumeration.name, enumeration.members.size(), type.length,
                                    symbols_.spell(type.element())));
        }
        const bool is_saved = array.variable != nullptr && array.variable->is_saved;
        if (is_saved && type.length != 0 && type.index_enum != position.type.detail) {
            return fail(source.operands[1].start,
                        fmt::format("'{0}' is saved, but not by the members of {1}, so a change to {1} would mix its "
                                    "elements up; declare it {2}[{1}]",
                                    array.variable->name, enumeration.name, symbols_.spell(type.element())));
        }
        position.type = int_type;
    }
    position = convert(std::move(position), int_type, source.operands[1].start);
    if (type.is_error() || position.type.is_error()) {
        return {};
    }
    if (type.length == 0) {
        return fail(source.word.at, fmt::format("only an array has elements, and this is {}", symbols_.describe(type)));
    }
    if (!position.is_constant()) {
        return element_of(std::move(array), checked_index(std::move(position), type.length, source.word.at));
    }
    const Cell fixed_position = position.cells[0];
    if (fixed_position < 0 || fixed_position >= type.length) {
        return fail(source.operands[1].start,
                    fmt::format("index {} is outside 0 to {}", fixed_position, type.length - 1));
    }
    return component(std::move(array), static_cast<std::uint32_t>(fixed_position) * type.element().cells(),
                     type.element());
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
