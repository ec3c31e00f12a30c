#include "content/script/screen/screen_checker.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content::script {
namespace {

using syntax::Expression;
using ui::Question;

/// Whether it is one cell that counts through a list: of levels, seats, states and so on.
bool is_ordinal(Type type) {
    return is_single(type) && type.shape == nullptr && type != text_type && type != client_string_type &&
           !type.is_number();
}

/// Another object's state or action is one of that object's type's.
Value with_owner(Value value) {
    const bool is_owned = value.type.kind == ValueKind::state || value.type.kind == ValueKind::action;
    if (is_owned && value.type.detail == no_index && value.kind == Value::Kind::place && value.has_subject) {
        value.type.detail = std::min(value.operands[0].type.detail, Type::special);
    }
    return value;
}

} // namespace

ScreenChecker::ScreenChecker(Symbols& symbols, ScreenCode& code, const Locals& locals)
    : symbols_(symbols), game_(symbols.game), code_(code), locals_(locals),
      core_(symbols, {}, code.scratch(), &definition_) {
    core_.dialect_ = this;
}

void ScreenChecker::begin() {
    code_.scratch() = {};
    core_.locals().clear();
    for (const std::shared_ptr<const ScreenLocal>& local : locals_) {
        core_.locals().push_back({local->name, local->value});
        code_.scratch().locals = std::max(code_.scratch().locals, local->temporaries);
    }
}

Value ScreenChecker::slot(std::uint8_t number, Type type) {
    return code_.ask(Question::local, type, list_of(make_constant(int_type, number, {})));
}

std::shared_ptr<const ScreenLocal> ScreenChecker::bind(std::string name, Value value, std::optional<ClientPath> path) {
    return std::make_shared<const ScreenLocal>(
        ScreenLocal{std::move(name), std::move(value), std::move(path), code_.scratch().locals});
}

std::string ScreenChecker::describe(Type type) const {
    return type == client_string_type ? "a string" : symbols_.describe(type);
}

Type ScreenChecker::type_of(sim::ValueType type) const {
    const Shape* shape = sim::is_composite(type.kind) ? &symbols_.shapes[type.detail] : nullptr;
    return type.kind == ValueKind::array && shape != nullptr ? shape->element
                                                             : Type{type.kind, type.detail, 0, no_index, shape};
}

Value ScreenChecker::require(const Expression& source, Type type, std::string_view what) {
    Value value = core_.check(source, {type});
    if (!core_.converts(value.type, type)) {
        return core_.fail(source.start,
                          fmt::format("{} must be {}, and this is {}", what, describe(type), describe(value.type)));
    }
    return core_.convert(std::move(value), type, source.start);
}

Value ScreenChecker::cell_of(Value whole, std::uint32_t cell) {
    if (whole.type.cells() == 1 && whole.type.shape == nullptr && whole.type.length == 0) {
        return whole;
    }
    if (whole.kind == Value::Kind::bind) {
        whole.type = int_type;
        whole.operands[1] = cell_of(std::move(whole.operands[1]), cell);
        return whole;
    }
    if (whole.kind == Value::Kind::compose && whole.operands.size() == whole.type.cells()) {
        return cell_of(std::move(whole.operands[cell]), 0);
    }
    return core_.component(std::move(whole), cell, int_type);
}

Value ScreenChecker::condition(const Expression& source) {
    Value value = core_.check(source);
    const Type type = value.type;
    if (type.is_error() || type == bool_type) {
        return value;
    }
    if (type.is(ValueKind::object)) {
        return make_type_test(std::move(value), no_index);
    }
    if (!is_single(type) && !type.is(ValueKind::list)) {
        return core_.fail(source.start, fmt::format("{} is no condition; name one of its parts", describe(type)));
    }
    return make_operation(sim::Op::not_equal, bool_type, cell_of(std::move(value), 0),
                          make_default(int_type, source.start));
}

Value ScreenChecker::dispatch(const Expression& source, Expectation expected) {
    Value value = meaning(source, expected);
    const Type wanted = expected.type;
    const bool is_clients = value.type == client_string_type;
    if (wanted == Type{} || wanted.is_error() || value.type.is_error() ||
        is_clients == (wanted == client_string_type)) {
        return value;
    }
    if (is_clients && wanted.is(ValueKind::string)) {
        return code_.from_client_string(std::move(value), wanted);
    }
    if (!is_clients && value.type.is(ValueKind::string)) {
        return code_.to_client_string(std::move(value));
    }
    // The scripts' checker would take a client's string for a Name.
    return core_.fail(source.start, fmt::format("expected {}, not {}", describe(wanted), describe(value.type)));
}

Value ScreenChecker::meaning(const Expression& source, Expectation expected) {
    const std::string& word = source.word.text;
    const bool is_named = source.kind == Expression::Kind::name || source.kind == Expression::Kind::call;
    if (is_named && word.find('.') != std::string::npos && core_.find_symbol(source.word) == nullptr) {
        return core_.fail(source.start, fmt::format("the game has no '{}'; of a package, it has only what its scripts "
                                                    "use, so use it in a const or a fn of your own",
                                                    word));
    }
    switch (source.kind) {
    case Expression::Kind::name:
        return name(source, expected);
    case Expression::Kind::member:
        return with_owner(member(source, expected));
    case Expression::Kind::index:
        return index(source);
    case Expression::Kind::string:
        if (!source.operands.empty()) {
            return filled_string(source, expected);
        }
        if (expected.type == Type{} || expected.type == client_string_type) {
            return code_.quotation(word);
        }
        break;
    case Expression::Kind::call:
        if (std::optional<Value> counted = census(source)) {
            return std::move(*counted);
        }
        break;
    case Expression::Kind::binary:
        if (word == "and" || word == "or") {
            return logical(source);
        }
        if (word == "<" || word == "<=" || word == ">" || word == ">=") {
            return order(source);
        }
        if (word == "==" || word == "!=") {
            return equality(source);
        }
        break;
    default:
        break;
    }
    return core_.dispatch(source, expected);
}

Value ScreenChecker::with_operands(const Expression& source, std::vector<Value> operands, Expectation expected) {
    Expression stand_in = source;
    stand_in.operands.clear();
    const std::size_t outer = core_.locals().size();
    for (Value& operand : operands) {
        if (operand.type.is_error()) {
            core_.locals().resize(outer);
            return {};
        }
        const std::size_t number = stand_in.operands.size();
        const syntax::Word word{fmt::format("${}", number), operand.at};
        const Position start = number < source.operands.size() ? source.operands[number].start : source.start;
        stand_in.operands.push_back({.kind = Expression::Kind::name, .start = start, .word = word});
        core_.locals().push_back({word.text, std::move(operand)});
    }
    Value value = core_.dispatch(stand_in, expected);
    core_.locals().resize(outer);
    return value;
}

/// Any enum, a level, or a player by seat, will do as an index.
Value ScreenChecker::index(const Expression& source) {
    if (std::optional<ClientPath> path = client_path(source)) {
        return client_value(std::move(*path), source.start);
    }
    Value array = core_.check(source.operands[0]);
    const Expression& given = source.operands[1];
    std::optional<Value> member;
    if (is_bare(given) && array.type.index_enum != no_index) {
        member = core_.game_name(given.word, {ValueKind::enumeration, array.type.index_enum});
    }
    Value position = member ? std::move(*member) : core_.check(given);
    if (position.type.is(ValueKind::player)) {
        position = code_.ask(Question::seat, int_type, list_of(std::move(position)));
    } else if (position.type.is(ValueKind::enumeration) || position.type.is(ValueKind::level)) {
        position.type = int_type;
    }
    return with_operands(source, list_of(std::move(array), std::move(position)));
}

/// A side that is not there counts as false.
Value ScreenChecker::logical(const Expression& source) {
    const bool is_and = source.word.text == "and";
    std::vector<Value> sides = list_of(code_.guarded(condition(source.operands[0])));
    const std::size_t outer = core_.locals().size();
    if (is_and) {
        core_.narrow(source.operands[0]);
    }
    const ExpressionChecker::DeadCode dead(core_, sides[0].is_always(!is_and));
    sides.push_back(code_.guarded(condition(source.operands[1])));
    core_.locals().resize(outer);
    if (sides[0].type.is_error() || sides[1].type.is_error()) {
        return {};
    }
    return make_logical(is_and ? Value::Kind::all : Value::Kind::any, std::move(sides), source.start);
}

/// Levels, states and players have an order too.
Value ScreenChecker::order(const Expression& source) {
    Value left = core_.check(source.operands[0]);
    Value right = core_.check(source.operands[1], {left.type});
    if (is_ordinal(left.type) && !left.type.is(ValueKind::enumeration) && right.type.is(left.type.kind)) {
        left.type = right.type = int_type;
    }
    if (left.type == client_string_type) {
        return core_.fail(source.word.at, "the client's strings have no order; compare them with '=='");
    }
    return with_operands(source, list_of(std::move(left), std::move(right)));
}

/// A client's value goes first, so that it is not cut to the length of a script's string.
Value ScreenChecker::equality(const Expression& source) {
    if (!client_path(source.operands[1])) {
        return core_.dispatch(source, {});
    }
    Expression swapped = source;
    std::swap(swapped.operands[0], swapped.operands[1]);
    return core_.dispatch(swapped, {});
}

/// One with `{values}` in it.
Value ScreenChecker::filled_string(const Expression& source, Expectation expected) {
    constexpr std::uint32_t longest_of_client = 128; // Characters.
    std::vector<Value> values;
    values.reserve(source.operands.size());
    for (const Expression& hole : source.operands) {
        Value& value = values.emplace_back(core_.check(hole));
        if (value.type == client_string_type) {
            const Type type = symbols_.string_type(longest_of_client, hole.start);
            value = type.is_error() ? Value{} : code_.from_client_string(std::move(value), type);
        }
    }
    return with_operands(source, std::move(values), expected.type == client_string_type ? Expectation{} : expected);
}

ScreenRange ScreenChecker::range(const Expression& source, std::uint8_t first_slot, bool is_start) {
    const Value number = slot(first_slot, int_type);
    if (is_start) {
        Value from = require(source, int_type, "the start of a range");
        return {.item = from.type.is_error() ? Value{} : number, .from = std::move(from)};
    }
    if (source.is_name("players")) {
        return {.item = slot(first_slot, player_type), .is_over_players = true};
    }
    if (const std::optional<Value> members = core_.members_of(source)) {
        return {.item = slot(first_slot, members->type.element()),
                .length = make_constant(int_type, members->type.length, source.start)};
    }
    if (std::optional<ClientPath> path = client_path(source); path && is_list(*path)) {
        if (!check_indices(*path)) {
            return {};
        }
        Value length = client_value(*path, source.start);
        path->rows.push_back(number);
        path->is_item = true;
        return {.item = number, .path = std::move(path), .length = std::move(length), .is_indexed = true};
    }
    const Value items = core_.check(source);
    if (items.type.length == 0 && !items.type.is(ValueKind::list) && !items.type.is_error()) {
        core_.fail(source.start, "expected an enum, an array, a list, 'players' or a range such as 0..3 after 'in'");
        return {};
    }
    const auto part = [&](Expression::Kind kind, std::vector<Value> operands) {
        return with_operands({.kind = kind, .start = source.start, .word = {"length", source.start}},
                             std::move(operands));
    };
    return {.item = part(Expression::Kind::index, {items, number}),
            .length = part(Expression::Kind::member, {items}),
            .is_indexed = true};
}

} // namespace tactus::content::script
