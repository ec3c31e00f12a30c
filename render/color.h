#pragma once

#include <cmath>
#include <cstdint>

namespace tactus::render {

/// Straight (not premultiplied) alpha. The default, opaque white, tints nothing.
struct Color {
    std::uint8_t r = 255;
    std::uint8_t g = 255;
    std::uint8_t b = 255;
    std::uint8_t a = 255;

    /// From 0xRRGGBB.
    static constexpr Color rgb(std::uint32_t hex, std::uint8_t alpha = 255) {
        return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
                static_cast<std::uint8_t>(hex), alpha};
    }

    constexpr Color premultiplied() const { return *this * Color{a, a, a, 255}; }

    friend constexpr Color operator*(Color p, Color q) {
        const auto times = [](int m, int n) { return static_cast<std::uint8_t>((m * n + 127) / 255); };
        return {times(p.r, q.r), times(p.g, q.g), times(p.b, q.b), times(p.a, q.a)};
    }
    friend constexpr bool operator==(Color, Color) = default;
};

inline constexpr Color white{};
inline constexpr Color black{0, 0, 0, 255};
inline constexpr Color transparent{0, 0, 0, 0};

/// Rounds to the nearest of 0 to 255.
inline std::uint8_t to_channel(float level) {
    return static_cast<std::uint8_t>(std::lround(level > 0 ? std::fmin(level, 255.0F) : 0.0F));
}

inline Color lerp(Color from, Color to, float t) {
    const auto mix = [t](float m, float n) { return to_channel(m + (n - m) * t); };
    return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), mix(from.a, to.a)};
}

} // namespace tactus::render
