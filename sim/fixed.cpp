#include "sim/fixed.h"

namespace tactus::sim {

std::string to_string(Fixed value) {
    constexpr std::uint64_t one = Fixed::one_raw;
    const std::uint64_t fraction = magnitude(value.raw) % one;
    std::string text = (value.raw < 0 ? "-" : "") + std::to_string(magnitude(value.raw) / one);
    for (std::uint64_t scale = 10; fraction != 0; scale *= 10) {
        const std::uint64_t digits = (fraction * scale + one / 2) / one;
        if ((digits * one + scale / 2) / scale == fraction) {
            return text + "." + std::to_string(scale + digits).substr(1);
        }
    }
    return text;
}

} // namespace tactus::sim
