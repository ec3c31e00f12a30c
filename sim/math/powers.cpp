#include "sim/math/powers.h"

#include "sim/math/checked.h"

#include <bit>

namespace tactus::sim {
namespace {

constexpr unsigned log_bits = 56; ///< After the point, in a logarithm.

/// The upper 64 bits of a product.
constexpr std::uint64_t multiply_high(std::uint64_t a, std::uint64_t b) {
    constexpr std::uint64_t half = 0xFFFFFFFF;
    const std::uint64_t one = (a >> 32U) * (b & half) + ((a & half) * (b & half) >> 32U);
    const std::uint64_t other = (a & half) * (b >> 32U) + (one & half);
    return (a >> 32U) * (b >> 32U) + (one >> 32U) + (other >> 32U);
}

/// Of a Fixed::raw. Each squaring of the mantissa gives one more bit.
std::int64_t precise_logarithm(std::uint64_t raw) {
    const int zeros = std::countl_zero(raw);
    std::uint64_t mantissa = raw << zeros; // From 1 to 2, with 63 bits after the point.
    std::int64_t logarithm = 63 - zeros - Fixed::fraction_bits;
    for (unsigned bit = 0; bit < log_bits; ++bit) {
        mantissa = multiply_high(mantissa, mantissa);
        const bool reaches_two = mantissa >> 63U != 0;
        mantissa <<= reaches_two ? 0U : 1U;
        logarithm = 2 * logarithm + (reaches_two ? 1 : 0);
    }
    return logarithm;
}

/// 2 to the power of `logarithm` times `exponent`.
std::optional<Fixed> raise_two(std::int64_t logarithm, Fixed exponent) {
    constexpr std::uint64_t ln_2 = 0xB17217F7D1CF79AC; // 64 bits after the point.
    const bool is_negative = (logarithm < 0) != (exponent.raw < 0);
    const std::uint64_t high = multiply_high(magnitude(logarithm), magnitude(exponent.raw));
    if (high >= std::uint64_t{64} << 8U) {
        return is_negative ? std::optional(Fixed{}) : std::nullopt;
    }
    const auto size = static_cast<std::int64_t>(high << 48U | magnitude(logarithm) * magnitude(exponent.raw) >> 16U);
    const std::int64_t product = is_negative ? -size : size;
    const std::int64_t shift = 62 - Fixed::fraction_bits - (product >> log_bits);
    if (shift < 0 || shift > 63) {
        return shift < 0 ? std::nullopt : std::optional(Fixed{});
    }
    const std::uint64_t x = multiply_high(static_cast<std::uint64_t>(product) << (64 - log_bits), ln_2);
    std::uint64_t sum = 0; // The series of e to the x, with 62 bits after the point.
    for (std::uint64_t n = 1, term = std::uint64_t{1} << 62U; term != 0; ++n) {
        sum += term;
        term = multiply_high(term, x) / n;
    }
    return Fixed{static_cast<std::int64_t>((sum + (std::uint64_t{1} << shift >> 1U)) >> shift)};
}

} // namespace

std::optional<std::int64_t> whole_power(std::int64_t base, std::int64_t exponent) {
    std::int64_t result = 1;
    for (; exponent > 0; exponent /= 2) {
        if ((exponent % 2 != 0 && !multiply_fits(result, base, result)) ||
            (exponent > 1 && !multiply_fits(base, base, base))) {
            return std::nullopt;
        }
    }
    return result;
}

std::optional<Fixed> power(Fixed base, Fixed exponent) {
    if (base.raw % Fixed::one_raw == 0 && exponent.raw % Fixed::one_raw == 0 && exponent.raw >= 0) {
        const std::optional<std::int64_t> whole = whole_power(base.truncate(), exponent.truncate());
        Fixed result;
        return whole && multiply_fits(*whole, Fixed::one_raw, result.raw) ? std::optional(result) : std::nullopt;
    }
    if (base.raw == 0) {
        return Fixed{};
    }
    const std::optional<Fixed> size = raise_two(precise_logarithm(magnitude(base.raw)), exponent);
    return size && base.raw < 0 && exponent.truncate() % 2 != 0 ? -*size : size;
}

std::optional<Fixed> exponential(Fixed exponent) {
    constexpr std::int64_t log2_e = 0x0171547652B82FE1;
    return raise_two(log2_e, exponent);
}

Fixed binary_logarithm(Fixed value) {
    constexpr unsigned spare_bits = log_bits - Fixed::fraction_bits;
    return {(precise_logarithm(magnitude(value.raw)) + (std::int64_t{1} << (spare_bits - 1))) >> spare_bits};
}

} // namespace tactus::sim
