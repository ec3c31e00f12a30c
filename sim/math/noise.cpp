#include "sim/math/noise.h"

#include "sim/math/random.h"

#include <algorithm>
#include <array>

namespace tactus::sim {
namespace {

/// From one value to the other, with no slope at either end.
Fixed ease_between(Fixed from, Fixed to, Fixed place) {
    const Fixed t = {place.raw & (Fixed::one_raw - 1)};
    return from + (to - from) * (t * t * (Fixed::from_int(3) - t * 2));
}

} // namespace

std::int64_t scramble(std::span<const std::int64_t> numbers) {
    std::uint64_t bits = 0;
    for (const std::int64_t number : numbers) {
        std::uint64_t stream = bits ^ static_cast<std::uint64_t>(number);
        bits = draw(stream);
    }
    return static_cast<std::int64_t>(bits >> 1U);
}

Fixed value_noise(Vec2 at, std::int64_t seed, std::int64_t octaves) {
    Fixed sum;
    std::int64_t weights = 0;
    for (std::int64_t octave = 0; octave < std::clamp<std::int64_t>(octaves, 1, most_octaves); ++octave) {
        const auto along_row = [&](std::int64_t y) {
            const auto corner = [&](std::int64_t x) {
                return Fixed{scramble(std::array{seed, octave, x, y}) & (Fixed::one_raw - 1)};
            };
            return ease_between(corner(at.x.floor()), corner(at.x.floor() + 1), at.x);
        };
        sum = sum * 2 + ease_between(along_row(at.y.floor()), along_row(at.y.floor() + 1), at.y);
        weights = weights * 2 + 1;
        at += at;
    }
    return sum / weights;
}

} // namespace tactus::sim
