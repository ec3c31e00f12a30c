#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace tactus::sim {

// Integer arithmetic that wraps where C++ would leave the result undefined.
constexpr std::int64_t wrapping_add(std::int64_t a, std::int64_t b) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
}
constexpr std::int64_t wrapping_subtract(std::int64_t a, std::int64_t b) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) - static_cast<std::uint64_t>(b));
}
constexpr std::int64_t wrapping_multiply(std::int64_t a, std::int64_t b) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b));
}
constexpr std::uint64_t magnitude(std::int64_t a) {
    return static_cast<std::uint64_t>(a < 0 ? wrapping_subtract(0, a) : a);
}

/// Rounds toward zero. Dividing by zero gives zero.
constexpr std::int64_t total_divide(std::int64_t a, std::int64_t b) {
    if (b == 0 || b == -1) {
        return wrapping_multiply(a, b);
    }
    return a / b;
}

/// Has the sign of `a`. Dividing by zero leaves zero.
constexpr std::int64_t total_remainder(std::int64_t a, std::int64_t b) {
    return b == 0 || b == -1 ? 0 : a % b;
}

/// A Q47.16 number. Overflow wraps, dividing by zero gives zero, and rounding is toward zero, so that negating the
/// operands of any sum or product negates its result exactly.
struct Fixed {
    static constexpr int fraction_bits = 16;
    static constexpr std::int64_t one_raw = std::int64_t{1} << fraction_bits;

    std::int64_t raw = 0;

    static constexpr Fixed from_raw(std::int64_t raw) { return {raw}; }
    static constexpr Fixed from_int(std::int64_t whole) { return {wrapping_multiply(whole, one_raw)}; }

    constexpr std::int64_t truncate() const { return raw / one_raw; }
    constexpr std::int64_t floor() const { return raw >> fraction_bits; }
    constexpr std::int64_t ceil() const { return floor() + ((raw & (one_raw - 1)) != 0 ? 1 : 0); }
    /// Halves go away from zero.
    constexpr std::int64_t round() const { return truncate() + (raw % one_raw) / (one_raw / 2); }

    friend constexpr auto operator<=>(Fixed, Fixed) = default;

    friend constexpr Fixed operator+(Fixed a, Fixed b) { return {wrapping_add(a.raw, b.raw)}; }
    friend constexpr Fixed operator-(Fixed a, Fixed b) { return {wrapping_subtract(a.raw, b.raw)}; }
    friend constexpr Fixed operator-(Fixed a) { return Fixed{} - a; }
    friend constexpr Fixed operator*(Fixed a, std::int64_t b) { return {wrapping_multiply(a.raw, b)}; }
    friend constexpr Fixed operator/(Fixed a, std::int64_t b) { return {total_divide(a.raw, b)}; }

    friend constexpr Fixed operator*(Fixed a, Fixed b) {
        // Splitting at the point gives bits 16 to 79 of the product without a 128-bit type.
        constexpr std::uint64_t mask = one_raw - 1;
        const std::uint64_t x = magnitude(a.raw);
        const std::uint64_t y = magnitude(b.raw);
        const std::uint64_t product =
            (x >> fraction_bits) * y + (x & mask) * (y >> fraction_bits) + (((x & mask) * (y & mask)) >> fraction_bits);
        return with_sign(product, (a.raw < 0) != (b.raw < 0));
    }

    friend constexpr Fixed operator/(Fixed a, Fixed b) {
        const std::uint64_t x = magnitude(a.raw);
        const std::uint64_t y = magnitude(b.raw);
        if (y == 0) {
            return {};
        }
        const bool negative = (a.raw < 0) != (b.raw < 0);
        if (x >> (64 - fraction_bits) == 0) {
            return with_sign((x << fraction_bits) / y, negative);
        }
        std::uint64_t quotient = x / y;
        std::uint64_t rest = x % y;
        for (int bit = 0; bit < fraction_bits; ++bit) {
            rest <<= 1U;
            quotient = quotient << 1U | (rest >= y ? 1U : 0U);
            rest -= rest >= y ? y : 0;
        }
        return with_sign(quotient, negative);
    }

    constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
    constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }

private:
    static constexpr Fixed with_sign(std::uint64_t size, bool negative) {
        return {static_cast<std::int64_t>(negative ? 0 - size : size)};
    }
};

constexpr Fixed abs(Fixed a) {
    return a.raw < 0 ? -a : a;
}

/// -1, 0 or 1.
constexpr int sign(Fixed a) {
    return (a.raw > 0 ? 1 : 0) - (a.raw < 0 ? 1 : 0);
}

/// `value` moved toward `target` by at most `step`.
constexpr Fixed approach(Fixed value, Fixed target, Fixed step) {
    return abs(target - value) <= step ? target : value + step * sign(target - value);
}

/// The shortest decimal that reads back as the same number: "2.25", "-3", "0.35".
std::string to_string(Fixed value);

/// Pixels; y points down.
struct Vec2 {
    Fixed x;
    Fixed y;

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 a, Fixed b) { return {a.x * b, a.y * b}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
};

} // namespace tactus::sim
