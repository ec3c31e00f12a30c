#pragma once

#include "sim/math/box.h"

namespace tactus::sim {

/// Something's box in its level, rounded outward to whole pixels.
struct PixelBox {
    std::int32_t left = 0;
    std::int32_t top = 0;
    std::int32_t right = 0;
    std::int32_t bottom = 0;
    std::uint32_t id = 0;
    std::uint32_t level = 0;

    /// `box` is within twice limits::coordinate, and under 2^17 pixels each way.
    static PixelBox around(std::uint32_t id, std::uint16_t level, const Box& box) {
        const auto pixel = [](Fixed at) { return static_cast<std::int32_t>(at.floor()); };
        constexpr Fixed nearly_one = {Fixed::one_raw - 1};
        return {pixel(box.min.x),
                pixel(box.min.y),
                pixel(box.max.x + nearly_one),
                pixel(box.max.y + nearly_one),
                id,
                level};
    }

    bool contains(const PixelBox& other) const {
        return left <= other.left && top <= other.top && other.right <= right && other.bottom <= bottom;
    }

    bool overlaps(const PixelBox& other) const {
        // One branch is easier to predict than five.
        return static_cast<bool>(static_cast<unsigned>(left < other.right) & static_cast<unsigned>(other.left < right) &
                                 static_cast<unsigned>(top < other.bottom) & static_cast<unsigned>(other.top < bottom) &
                                 static_cast<unsigned>(level == other.level));
    }
};

} // namespace tactus::sim
