#include "content/text/decimal.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <string>

namespace tactus::content {
namespace {

constexpr int fraction_bits = 16;
constexpr std::uint64_t max_raw = std::numeric_limits<std::int64_t>::max();

/// Every value, and every point halfway between two, has at most 17 decimals. Later ones cannot change the result.
constexpr int deciding_decimals = 17;
constexpr std::uint64_t half_step = 762'939'453'125; // 2^-17, in units of 10^-17.

std::string_view take_digits(std::string_view& text) {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits;
}

bool take(std::string_view& text, char wanted) {
    const bool found = text.starts_with(wanted);
    text.remove_prefix(found ? 1 : 0);
    return found;
}

} // namespace

std::optional<std::int64_t> parse_integer(std::string_view text) {
    if (take(text, '+') && text.starts_with('-')) {
        return std::nullopt;
    }
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::optional<sim::Fixed> parse_fixed(std::string_view text) {
    const bool negative = !take(text, '+') && take(text, '-');
    std::string digits(take_digits(text));
    std::int64_t point = std::ssize(digits); // How many of the digits stand before the decimal point.
    if (take(text, '.')) {
        digits += take_digits(text);
    }
    if (take(text, 'e') || take(text, 'E')) {
        const std::optional<std::int64_t> exponent = parse_integer(text);
        if (!exponent) {
            return std::nullopt;
        }
        point += std::clamp<std::int64_t>(*exponent, -1'000'000'000, 1'000'000'000);
        text = {};
    }
    if (digits.empty() || !text.empty()) {
        return std::nullopt;
    }
    const std::size_t zeros = digits.find_first_not_of('0');
    if (zeros == std::string::npos) {
        return sim::Fixed{};
    }
    const auto digit = [&](std::int64_t place) -> std::uint64_t {
        const bool is_written = place >= 0 && place < std::ssize(digits);
        return is_written ? static_cast<std::uint64_t>(digits[static_cast<std::size_t>(place)] - '0') : 0;
    };
    std::uint64_t whole = 0;
    for (auto place = static_cast<std::int64_t>(zeros); place < point; ++place) {
        whole = whole * 10 + digit(place);
        if (whole > max_raw >> fraction_bits) {
            return std::nullopt;
        }
    }
    std::uint64_t decimals = 0;
    for (int i = 0; i < deciding_decimals; ++i) {
        decimals = decimals * 10 + digit(point + i);
    }
    const std::uint64_t raw = (whole << fraction_bits) + (decimals + half_step) / (2 * half_step);
    if (raw > max_raw) {
        return std::nullopt;
    }
    return sim::Fixed::from_raw(negative ? -static_cast<std::int64_t>(raw) : static_cast<std::int64_t>(raw));
}

} // namespace tactus::content
