#pragma once

#include <cstdint>

namespace tactus::content {

struct Color {
    std::uint8_t r = 255;
    std::uint8_t g = 255;
    std::uint8_t b = 255;
    std::uint8_t a = 255;
    friend bool operator==(Color, Color) = default;
};

/// Whole pixels, or cells.
struct Rect {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;
    friend bool operator==(Rect, Rect) = default;
};

} // namespace tactus::content
