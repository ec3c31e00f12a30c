#include "content/script/check/code/expression_checker.h"

#include <fmt/format.h>

namespace tactus::content::script {
namespace {

using sim::Op;
using syntax::Expression;

Value as_fixed(Value value) {
    return value.type == int_type ? make_operation(Op::to_fixed, fixed_type, std::move(value)) : std::move(value);
}

Value scalar_arithmetic(char op, Value left, Value right) {
    const Type type = left.type == int_type && right.type == int_type ? int_type : fixed_type;
    if (op == '*') {
        const bool has_int = left.type == int_type || right.type == int_type;
        return make_operation(has_int ? Op::multiply : Op::multiply_fixed, type, std::move(left), std::move(right));
    }
    if (op == '/' && right.type == int_type) {
        return make_operation(Op::divide, type, std::move(left), std::move(right));
    }
    if (type == fixed_type) {
        left = as_fixed(std::move(left));
        right = as_fixed(std::move(right));
    }
    const Op sum = op == '+' ? Op::add : Op::subtract;
    const Op quotient = op == '/' ? Op::divide_fixed : Op::remainder;
    return make_operation(op == '+' || op == '-' ? sum : quotient, type, std::move(left), std::move(right));
}

/// The division of ints that a binary operation's result comes straight from, if that may have lost a fraction.
/// `i / 4 * 16` is how a grid is laid out, so further arithmetic clears a division, unless it left nothing at all.
std::optional<IntDivision> division_in(const Expression& source, const Value& left, const Value& right) {
    if (left.type != int_type || right.type != int_type) {
        return std::nullopt;
    }
    for (const Value* operand : {&left, &right}) {
        if (operand->division && operand->division->loses_all) {
            return operand->division;
        }
    }
    const bool is_constant = left.is_constant() && right.is_constant();
    const bool is_exact = is_constant ? sim::total_remainder(left.cells[0], right.cells[0]) == 0
                                      : right.is_constant() && sim::magnitude(right.cells[0]) <= 1;
    if (source.word.text != "/" || is_exact) {
        return std::nullopt;
    }
    return IntDivision{source.operands[0].start, source.word.at.offset, source.operands[1].end,
                       is_constant && sim::total_divide(left.cells[0], right.cells[0]) == 0};
}

/// Of a held vector; a number stands for both.
Value axis_of(const Value& value, std::uint32_t axis) {
    return value.type == vec_type ? part_of(value, axis, fixed_type) : value;
}

/// Whether it takes its meaning from the other side of a comparison, as `Coin` does in `Coin == other.type`.
bool is_literal_name(const Expression& source) {
    return source.kind == Expression::Kind::name || source.kind == Expression::Kind::string;
}

} // namespace

Value ExpressionChecker::unary(const Expression& source) {
    if (source.word.text == "not") {
        Value operand = condition(source.operands[0]);
        return operand.type.is_error() ? Value{} : make_not(std::move(operand));
    }
    Value operand = check(source.operands[0]);
    const Type type = operand.type;
    if (source.word.text == "~") {
        return bit_operation("~", std::move(operand), make_constant(int_type, -1, source.start), source.start);
    }
    if (type.is_number()) {
        if (!check_arithmetic('-', make_default(type, source.start), operand, source.start)) {
            return {};
        }
        const std::optional<IntDivision> division = operand.division;
        Value negated = make_operation(Op::negate, type, std::move(operand));
        negated.division = division;
        return negated;
    }
    if (type == vec_type) {
        return arithmetic('-', make_default(vec_type, source.start), std::move(operand), source.start);
    }
    return type.is_error() ? Value{} : fail(source.start, fmt::format("cannot negate {}", symbols_.describe(type)));
}

Value ExpressionChecker::binary(const Expression& source) {
    const std::string& op = source.word.text;
    if (op == "and" || op == "or") {
        std::vector<Value> both = list_of(condition(source.operands[0]));
        const std::size_t outer = locals_.size();
        if (op == "and") {
            narrow(source.operands[0]);
        }
        const DeadCode dead(*this, both[0].is_always(op == "or"));
        both.push_back(condition(source.operands[1]));
        locals_.resize(outer);
        if (both[0].type.is_error() || both[1].type.is_error()) {
            return {};
        }
        return make_logical(op == "and" ? Value::Kind::all : Value::Kind::any, std::move(both), source.start);
    }
    if (op == "&" || op == "|" || op == "^" || op == "<<" || op == ">>") {
        Value left = check(source.operands[0]);
        return bit_operation(op, std::move(left), check(source.operands[1]), source.word.at);
    }
    if (op.find_first_of("=<>") != std::string::npos) {
        return comparison(source);
    }
    Value left = check(source.operands[0]);
    Value right = check(source.operands[1]);
    const std::optional<IntDivision> division = division_in(source, left, right);
    Value result = arithmetic(op[0], std::move(left), std::move(right), source.word.at);
    result.division = division;
    return result;
}

Value ExpressionChecker::bit_operation(std::string_view op, Value left, Value right, Position at) {
    if (left.type.is_error() || right.type.is_error()) {
        return {};
    }
    if (left.type != int_type || right.type != int_type) {
        const Type other = left.type != int_type ? left.type : right.type;
        std::string_view hint = op == "^" && other == fixed_type ? "; for a power, write pow(a, b)" : "";
        hint = other == bool_type ? "; for bools, write 'and', 'or', 'not' or '!='" : hint;
        return fail(
            at, fmt::format("'{}' works on the bits of ints, and this is {}{}", op, symbols_.describe(other), hint));
    }
    if (op.size() == 2) {
        if (right.is_constant() && (right.cells[0] < 0 || right.cells[0] >= sim::bits_in_cell) && !is_dead_) {
            return fail(at, fmt::format("a shift by {} is outside 0 to 63", right.cells[0]));
        }
        return make_operation(op == "<<" ? Op::shift_left : Op::shift_right, int_type, std::move(left),
                              std::move(right));
    }
    const Op either = op == "|" ? Op::bit_or : Op::bit_xor;
    return make_operation(op == "&" ? Op::bit_and : either, int_type, std::move(left), std::move(right));
}

Value ExpressionChecker::arithmetic(char op, Value left, Value right, Position at) {
    const Type a = left.type;
    const Type b = right.type;
    if (a.is_error() || b.is_error()) {
        return {};
    }
    if (a.is_number() && b.is_number()) {
        return check_arithmetic(op, left, right, at) ? scalar_arithmetic(op, std::move(left), std::move(right))
                                                     : Value{};
    }
    const bool adds = (op == '+' || op == '-') && a == vec_type && b == vec_type;
    const bool scales =
        ((op == '*' || op == '/') && a == vec_type && b.is_number()) || (op == '*' && a.is_number() && b == vec_type);
    if (!adds && !scales) {
        return fail(at, fmt::format("cannot use '{}' on {} and {}{}", op, symbols_.describe(a), symbols_.describe(b),
                                    op == '+' && (a.is(ValueKind::string) || b.is(ValueKind::string))
                                        ? "; join strings as in \"{a}{b}\""
                                        : ""));
    }
    for (std::uint32_t axis = 0; axis < 2; ++axis) {
        const auto as_known = [&](const Value& value) {
            return value.type == vec_type && !value.is_constant() ? make_local(0, fixed_type, at)
                                                                  : axis_of(value, axis);
        };
        if (!check_arithmetic(op, as_known(left), as_known(right), at)) {
            return {};
        }
    }
    Temporaries temporaries(routine_);
    const Value first = temporaries.hold(std::move(left));
    const Value second = temporaries.hold(std::move(right));
    const auto along = [&](std::uint32_t axis) {
        return scalar_arithmetic(op, axis_of(first, axis), axis_of(second, axis));
    };
    return temporaries.around(make_composite(vec_type, list_of(along(0), along(1)), at));
}

Value ExpressionChecker::comparison(const Expression& source) {
    const Expression& first = source.operands[0];
    const Expression& second = source.operands[1];
    const bool right_leads =
        is_literal_name(first) && !is_known(first) && (is_known(second) || !is_literal_name(second));
    Value left = check(right_leads ? second : first);
    if (left.type.is_error() && is_literal_name(right_leads ? first : second)) {
        return {};
    }
    Value right = check(right_leads ? first : second, {left.type});
    if (right_leads) {
        std::swap(left, right);
    }

    const std::string& op = source.word.text;
    const std::optional<Type> type = common_type(left.type, right.type);
    if (type && type->is_error()) {
        return {};
    }
    const bool is_equality = op == "==" || op == "!=";
    if (!type ||
        !(is_equality || type->is_number() || type->is(ValueKind::string) || type->is(ValueKind::enumeration))) {
        return fail(source.word.at, fmt::format("cannot compare {} and {} with '{}'", symbols_.describe(left.type),
                                                symbols_.describe(right.type), op));
    }
    if (type->is(ValueKind::object) && (left.type == none_type || right.type == none_type)) {
        Value exists = make_type_test(std::move(right.type == none_type ? left : right), no_index);
        return op == "==" ? make_not(std::move(exists)) : std::move(exists);
    }
    left = convert(std::move(left), *type, first.start);
    right = convert(std::move(right), *type, second.start);
    if (left.type.is_error() || right.type.is_error()) {
        return {};
    }
    check_palettes(left, right);
    check_palettes(right, left);
    if (is_equality && type->cells() > 1) {
        Value same = equal(std::move(left), std::move(right));
        return op == "==" ? std::move(same) : make_not(std::move(same));
    }
    if (!is_equality && type->is(ValueKind::string)) {
        left =
            make_intrinsic(Op::string_compare, int_type, type->cells(),
                           list_of(make_reference(std::move(left)), make_reference(std::move(right))), source.word.at);
        right = make_default(int_type, source.word.at);
    }
    const Op identity = op == "==" ? Op::equal : Op::not_equal;
    const Op order = op.size() == 1 ? Op::less : Op::less_equal;
    return make_operation(is_equality ? identity : order, bool_type, std::move(left), std::move(right), op[0] == '>');
}

Value ExpressionChecker::equal(Value left, Value right) {
    const Type type = left.type;
    const Position at = left.at;
    if (left.is_constant() && right.is_constant()) {
        return make_constant(bool_type, left.cells == right.cells ? 1 : 0, at);
    }
    if (type.is_large()) {
        return make_intrinsic(Op::same, bool_type, type.cells(),
                              list_of(make_reference(std::move(left)), make_reference(std::move(right))), at);
    }
    return type.cells() == 1 ? make_operation(Op::equal, bool_type, std::move(left), std::move(right))
                             : cells_equal(std::move(left), std::move(right));
}

Value ExpressionChecker::cells_equal(Value left, Value right) {
    Temporaries temporaries(routine_);
    const Value first = temporaries.hold(std::move(left));
    const Value second = temporaries.hold(std::move(right));
    std::vector<Value> tests;
    tests.reserve(first.type.cells());
    for (std::uint32_t cell = 0; cell < first.type.cells(); ++cell) {
        tests.push_back(
            make_operation(Op::equal, bool_type, part_of(first, cell, int_type), part_of(second, cell, int_type)));
    }
    return temporaries.around(make_logical(Value::Kind::all, std::move(tests), first.at));
}

} // namespace tactus::content::script
