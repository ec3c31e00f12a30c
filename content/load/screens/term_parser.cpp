#include "content/load/screens/term_parser.h"

#include "base/ascii.h"
#include "base/trim.h"
#include "content/game/names.h"
#include "content/text/decimal.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace tactus::content::ui {
namespace {

using Op = Term::Op;
using sim::ValueKind;

constexpr std::size_t max_tokens = 128;

struct Operator {
    std::string_view sign;
    Op op;
    std::size_t level; ///< Higher binds tighter.
};
constexpr std::size_t comparison_level = 2;
constexpr std::size_t unary_level = 5;
constexpr auto operators = std::to_array<Operator>({
    {"or", Op::either, 0},
    {"and", Op::both, 1},
    {"==", Op::equal, 2},
    {"!=", Op::not_equal, 2},
    {"<", Op::less, 2},
    {"<=", Op::less_equal, 2},
    {">", Op::greater, 2},
    {">=", Op::greater_equal, 2},
    {"+", Op::add, 3},
    {"-", Op::subtract, 3},
    {"*", Op::multiply, 4},
    {"/", Op::divide, 4},
    {"%", Op::remainder, 4},
});

bool is_number(const Term& term) {
    return term.type.kind == ValueKind::integer || term.type.kind == ValueKind::fixed;
}

std::size_t token_length(std::string_view text) {
    std::size_t length = 1;
    if (is_letter(text[0]) || is_digit(text[0])) {
        const auto is_point = [&](std::size_t at) {
            return is_digit(text[0]) && text[at] == '.' && at + 1 < text.size() && is_digit(text[at + 1]);
        };
        while (length < text.size() && (is_letter(text[length]) || is_digit(text[length]) || is_point(length))) {
            ++length;
        }
        return length;
    }
    constexpr std::array<std::string_view, 7> pairs{"==", "!=", "<=", ">=", "..", "&&", "||"};
    return std::ranges::count(pairs, text.substr(0, 2)) > 0 ? 2 : 1;
}

} // namespace

Ref TermScope::add(const Term& term) {
    has_used_viewer |= term.op == Op::viewer || term.op == Op::subject;
    terms.push_back(term);
    return static_cast<Ref>(terms.size() - 1);
}

bool TermScope::is_zero(const Term& term) const {
    return term.op == Op::to_fixed ? is_zero(terms[term.left]) : term.op == Op::constant && term.value == 0;
}

bool TermScope::drops_fraction(const Term& term) const {
    if (term.type.kind != ValueKind::integer) {
        return false;
    }
    if (term.op == Op::subtract) { // A minus sign is a subtraction from zero.
        return is_zero(terms[term.left]) && drops_fraction(terms[term.right]);
    }
    if (term.op != Op::divide) {
        return false;
    }
    const Term& left = terms[term.left];
    const Term& right = terms[term.right];
    return left.op != Op::constant || right.op != Op::constant || sim::total_remainder(left.value, right.value) != 0;
}

TermParser::TermParser(TermScope& scope, const TomlValue& value, std::string_view text)
    : scope_(scope), game_(scope.game), value_(value), rest_(text) {
    advance();
}

void TermParser::advance() {
    rest_ = trimmed(rest_);
    token_ = rest_.substr(0, rest_.empty() ? 0 : token_length(rest_));
    rest_.remove_prefix(token_.size());
    if (++tokens_ > max_tokens) {
        fail("this is too long; work some of it out in a script");
    }
}

Term TermParser::fail(const std::string& message) {
    if (!has_failed_) {
        value_.error(message);
    }
    has_failed_ = true;
    rest_ = token_ = {};
    return {};
}

Term TermParser::fail_to_find(const std::string& message) {
    has_failed_ |= !scope_.knows_all_names;
    return fail(message);
}

bool TermParser::accept(std::string_view token) {
    const bool is_next = token_ == token;
    if (is_next) {
        advance();
    }
    return is_next;
}

void TermParser::expect(std::string_view token) {
    if (!accept(token)) {
        fail(token_.empty() ? fmt::format("'{}' is missing at the end", token)
                            : fmt::format("expected '{}' before '{}'", token, token_));
    }
}

std::string TermParser::name() {
    std::string word(token_);
    if (word.empty() || !is_letter(word[0])) {
        fail(word.empty() ? "a name or a value is missing at the end"
                          : fmt::format("expected a name or a value before '{}'", word));
    }
    advance();
    return word;
}

bool TermParser::finish() {
    if (!token_.empty()) {
        const char* hint = token_ == "="    ? "; compare with '=='"
                           : token_ == "&&" ? "; write 'and'"
                           : token_ == "||" ? "; write 'or'"
                                            : "";
        fail(fmt::format("'{}' makes no sense here{}", token_, hint));
    }
    return !has_failed_;
}

Term TermParser::value(const Term& like) {
    return single(binary(0, like));
}

Term TermParser::value_or_array() {
    const Term term = binary(0, {});
    return is_array(term) ? term : single(term);
}

Term TermParser::number() {
    const Term term = value();
    return is_number(term) ? term
                           : fail(fmt::format("'{}' is {}; expected a number", value_.string().value_or(""),
                                              describe(game_, term.type)));
}

Term TermParser::value_of(sim::ValueType type, std::string_view what) {
    Term term = value({.type = type});
    if (type.kind == ValueKind::fixed && is_number(term)) {
        term = as_fixed(term);
    }
    const bool fits = term.type.kind == type.kind && (type.kind != ValueKind::enumeration || term.type == type);
    return fits ? term
                : fail(fmt::format("{} must be {}, and this is {}", what, describe(game_, type),
                                   describe(game_, term.type)));
}

Term TermParser::single(const Term& term) {
    if (is_array(term)) {
        return fail(fmt::format("'{0}' is an array; write '{0}[0]' to '{0}[{1}]'", last_variable_, term.length - 1));
    }
    return term.type.kind == ValueKind::vector ? fail(fmt::format("'{}' is a vec; add '.x' or '.y'", last_variable_))
                                               : term;
}

Term TermParser::as_fixed(const Term& term) {
    if (scope_.drops_fraction(term)) {
        return fail(std::string(dropped_fraction_problem));
    }
    return term.type.kind == ValueKind::fixed
               ? term
               : Term{Op::to_fixed, {ValueKind::fixed}, 0, sim::no_index, scope_.add(term)};
}

Term TermParser::binary(std::size_t level, const Term& like) {
    if (level == unary_level) {
        return unary(like);
    }
    if (level == comparison_level && accept("not")) {
        return {.op = Op::negation, .type = {ValueKind::boolean}, .left = scope_.add(single(binary(level, {})))};
    }
    Term left = binary(level + 1, like);
    while (true) {
        const auto found = std::ranges::find(operators, token_, &Operator::sign);
        if (found == operators.end() || found->level != level) {
            return left;
        }
        advance();
        left = single(left);
        const Term right = single(binary(level + 1, level == comparison_level ? left : Term{}));
        left = combine(found->op, found->sign, left, right);
    }
}

Term TermParser::combine(Op op, std::string_view sign, Term left, Term right) {
    const bool are_numbers = is_number(left) && is_number(right);
    if (are_numbers && left.type.kind != right.type.kind) {
        left = as_fixed(left);
        right = as_fixed(right);
    }
    if (op >= Op::add && !are_numbers) {
        return fail(fmt::format("'{}' needs numbers, and this is {}", sign,
                                describe(game_, (is_number(left) ? right : left).type)));
    }
    const bool are_alike = left.type.kind == right.type.kind &&
                           (left.type.kind != ValueKind::enumeration || left.type.detail == right.type.detail);
    if (op >= Op::equal && !are_alike) {
        return fail(fmt::format("cannot compare {} with {}", describe(game_, left.type), describe(game_, right.type)));
    }
    if ((op == Op::divide || op == Op::remainder) && scope_.is_zero(right)) {
        return fail("this divides by zero");
    }
    return {.op = op,
            .type = op >= Op::add ? left.type : sim::ValueType{ValueKind::boolean},
            .left = scope_.add(left),
            .right = scope_.add(right)};
}

Term TermParser::unary(const Term& like) {
    return accept("-") ? combine(Op::subtract, "-", {}, single(unary({}))) : suffixed(like);
}

Term TermParser::suffixed(const Term& like) {
    Term term = primary(like);
    while (true) {
        if (accept("[")) {
            if (!is_array(term)) {
                return fail(fmt::format("'{}' is not an array, so it cannot be followed by '['", last_variable_));
            }
            const std::string array = last_variable_;
            const Term index = value();
            last_variable_ = array;
            term = element(term, index);
            expect("]");
        } else if (accept(".")) {
            term = member(is_array(term) ? single(term) : term, name());
        } else {
            return term;
        }
    }
}

Term TermParser::element(Term array, const Term& index) {
    const ValueKind kind = index.type.kind;
    if (kind == ValueKind::player) {
        array.right = scope_.add({.op = Op::seat, .left = scope_.add(index)});
    } else if (kind != ValueKind::integer && kind != ValueKind::enumeration && kind != ValueKind::level) {
        return fail(fmt::format("an index must be an int, and this is {}", describe(game_, index.type)));
    } else if (index.op == Op::constant && index.value >= array.length) {
        return single(array);
    } else {
        array.right = scope_.add(index);
    }
    return array;
}

Term TermParser::primary(const Term& like) {
    if (accept("(")) {
        const Term inner = value(like);
        expect(")");
        return inner;
    }
    if (token_.empty() || !is_digit(token_[0])) {
        return token_ == "!" ? fail("write 'not' in place of '!'") : named(name(), like);
    }
    const std::string_view digits = token_;
    advance();
    if (const std::optional<std::int64_t> whole = parse_integer(digits)) {
        return {.value = *whole};
    }
    const std::optional<sim::Fixed> fixed = parse_fixed(digits);
    return fixed ? Term{.type = {ValueKind::fixed}, .value = fixed->raw}
                 : fail(fmt::format("'{}' is not a number that a game can hold", digits));
}

Ref read_condition(TermScope& scope, const TomlValue& value) {
    if (value.is_boolean()) {
        return *value.boolean() ? none : scope.add({.type = {ValueKind::boolean}});
    }
    const std::optional<std::string> text = value.string();
    if (!text) {
        return none;
    }
    TermParser parser(scope, value, *text);
    const Term term = parser.value();
    parser.finish();
    return scope.add(term);
}

Ref read_quantity(TermScope& scope, const TomlValue& value) {
    if (value.is_integer()) {
        return scope.add({.value = *value.integer()});
    }
    if (value.is_number()) {
        return scope.add({.type = {ValueKind::fixed}, .value = value.fixed().value_or(sim::Fixed{}).raw});
    }
    const std::optional<std::string> text = value.string();
    if (!text) {
        return none;
    }
    TermParser parser(scope, value, *text);
    const Term term = parser.number();
    parser.finish();
    return scope.add(term);
}

} // namespace tactus::content::ui
