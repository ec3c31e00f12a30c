#include "base/trim.h"
#include "content/script/check/code/expression_checker.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

// Arithmetic that would run, and give a number that its author cannot have meant.

namespace tactus::content::script {
namespace {

constexpr Cell largest_whole_fixed = std::numeric_limits<Cell>::max() / sim::Fixed::one_raw;

bool fits_a_fixed(Cell whole) {
    return -largest_whole_fixed - 1 <= whole && whole <= largest_whole_fixed;
}

bool overflows(char op, Cell a, Cell b) {
    Cell result = 0;
    switch (op) {
    case '+':
        return __builtin_add_overflow(a, b, &result);
    case '-':
        return __builtin_sub_overflow(a, b, &result);
    case '*':
        return __builtin_mul_overflow(a, b, &result);
    default:
        return op == '/' && a == std::numeric_limits<Cell>::min() && b == -1;
    }
}

enum class Fit : std::uint8_t { fits, too_large, too_small };

/// Of an operation on two constants, where an int that meets a fixed is known to fit one.
Fit fit_of(char op, const Value& left, const Value& right) {
    const auto raw = [](const Value& value) {
        return value.type == int_type ? sim::Fixed::from_int(value.cells[0]).raw : value.cells[0];
    };
    if (left.type == int_type && right.type == int_type) {
        return overflows(op, left.cells[0], right.cells[0]) ? Fit::too_large : Fit::fits;
    }
    const Cell a = raw(left);
    const Cell b = raw(right);
    if (op != '*' && op != '/') {
        return overflows(op, a, b) ? Fit::too_large : Fit::fits;
    }
    if (a == 0 || b == 0) {
        return Fit::fits;
    }
    // Only the size matters here, so doubles will do. The value itself is folded exactly.
    constexpr auto one = static_cast<double>(sim::Fixed::one_raw);
    const double x = std::abs(static_cast<double>(a));
    const double y = std::abs(static_cast<double>(b));
    const double steps = op == '*' ? x * y / one : x / y * one;
    if (steps < 1) {
        return Fit::too_small;
    }
    return steps >= 0x1p63 ? Fit::too_large : Fit::fits;
}

/// A part of a script on one line, without its comments.
std::string source_between(std::string_view script, std::uint32_t start, std::uint32_t end) {
    std::string line;
    for (std::string_view rest = script.substr(start, end - start); !rest.empty();) {
        const std::string_view part = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
        line += line.empty() ? "" : " ";
        line += trimmed(part.substr(0, part.find('#')));
    }
    return std::string(trimmed(line));
}

} // namespace

bool ExpressionChecker::check_becomes_fixed(const Value& value) {
    if (value.type != int_type) {
        return true;
    }
    if (value.is_constant() && !fits_a_fixed(value.cells[0])) {
        fail(value.at, fmt::format("{} does not fit in a fixed, which holds up to {} either way", value.cells[0],
                                   largest_whole_fixed));
        return false;
    }
    if (!value.division) {
        return true;
    }
    const Reporter& reporter = symbols_.reporter;
    const IntDivision& division = *value.division;
    const std::string_view script = reporter.files()[division.start.file].text.text();
    const std::string dividend = source_between(script, division.start.offset, division.sign);
    const std::string divisor = source_between(script, division.sign + 1, division.end);
    const bool is_digits = dividend.find_first_not_of("-0123456789_") == std::string::npos;
    const Position sign{division.start.file, division.sign};
    const std::string use = reporter.cite(value.at);
    fail(sign, fmt::format("an int divided by an int drops the fraction, and this one is used as a fixed{0}; write "
                           "'{1} / {3}' to keep the fraction, or 'int({2} / {3})' to drop it",
                           use == reporter.cite(sign) ? "" : " at " + use,
                           is_digits ? dividend + ".0" : "fixed(" + dividend + ")", dividend, divisor));
    return false;
}

bool ExpressionChecker::check_arithmetic(char op, const Value& left, const Value& right, Position at) {
    const bool is_fixed = left.type != int_type || right.type != int_type;
    if (is_fixed && !(check_becomes_fixed(left) && check_becomes_fixed(right))) {
        return false;
    }
    if (is_dead_ || !right.is_constant()) {
        return true;
    }
    if ((op == '/' || op == '%') && right.cells[0] == 0) {
        fail(at,
             right.division ? "this divides by zero, as the ints in its divisor divide to 0" : "this divides by zero");
        return false;
    }
    const Fit fit = left.is_constant() ? fit_of(op, left, right) : Fit::fits;
    if (fit == Fit::too_small) {
        fail(at, "the result is too small, and would be 0: a fixed has steps of 1/65536, or 0.000015");
    } else if (fit == Fit::too_large) {
        fail(at, fmt::format("the result does not fit in {}, which holds up to {} either way",
                             is_fixed ? "a fixed" : "an int",
                             is_fixed ? largest_whole_fixed : std::numeric_limits<Cell>::max()));
    }
    return fit == Fit::fits;
}

} // namespace tactus::content::script
