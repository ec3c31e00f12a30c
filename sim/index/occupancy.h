#pragma once

#include "sim/index/pixel_box.h"

#include <bit>
#include <vector>

namespace tactus::sim {

/// Tells from one bit that a small box is near none of some others. Squares share bits, in all levels alike.
class Occupancy {
public:
    /// With room for about so many boxes.
    void clear(std::size_t boxes) {
        words_.assign(std::bit_ceil(boxes * 8 + 1), 0);
        is_everywhere_ = false;
    }

    void add(const PixelBox& box) {
        const std::int32_t left = (box.left >> shift) - 1;
        const std::int32_t top = (box.top >> shift) - 1;
        constexpr std::int32_t most_squares = 64;
        is_everywhere_ |= ((box.right >> shift) - left) * ((box.bottom >> shift) - top) > most_squares;
        for (std::int32_t y = top; y <= box.bottom >> shift && !is_everywhere_; ++y) {
            for (std::int32_t x = left; x <= box.right >> shift; ++x) {
                const std::uint32_t bit = bit_of(x, y);
                words_[bit / 64] |= std::uint64_t{1} << bit % 64;
            }
        }
    }

    bool may_meet(const Box& box) const {
        const auto x = static_cast<std::int32_t>(box.min.x.floor() >> shift);
        const auto y = static_cast<std::int32_t>(box.min.y.floor() >> shift);
        constexpr Fixed side = Fixed::from_int(1 << shift);
        if (const Vec2 size = box.size(); std::max(size.x, size.y) >= side) {
            return size.x >= side || size.y >= side * 2 || is_marked(x, y) || is_marked(x, y + 1);
        }
        return is_marked(x, y);
    }

private:
    static constexpr int shift = 5; ///< A square is 2^shift pixels.

    /// Whether a box under a square's size, with its top left in this square, may meet one.
    bool is_marked(std::int32_t x, std::int32_t y) const {
        const std::uint32_t bit = bit_of(x, y);
        return (words_[bit / 64] >> bit % 64 & 1U) != 0 || is_everywhere_;
    }

    std::uint32_t bit_of(std::int32_t x, std::int32_t y) const {
        const std::uint32_t mixed = static_cast<std::uint32_t>(x) + static_cast<std::uint32_t>(y) * 0x9E3779B1U;
        return mixed & static_cast<std::uint32_t>(words_.size() * 64 - 1);
    }

    std::vector<std::uint64_t> words_;
    bool is_everywhere_ = false;
};

} // namespace tactus::sim
