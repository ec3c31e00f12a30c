#pragma once

#include <cstdint>

namespace tactus::content::map {

// A placed tile is an id, which is unique in its Map and is never 0, with these bits. The diagonal flip, which swaps x
// and y, applies first.
constexpr std::uint32_t flip_x_bit = 0x8000'0000;
constexpr std::uint32_t flip_y_bit = 0x4000'0000;
constexpr std::uint32_t flip_diagonal_bit = 0x2000'0000;
constexpr std::uint32_t tile_id_mask = 0x0fff'ffff;

/// One step of a tile's animation.
struct TileFrame {
    std::uint32_t tile = 0; ///< An id in the same map.
    std::int32_t milliseconds = 0;
};

/// An LDtk tile that a grid cannot hold: it is stacked on another, off the grid, or translucent.
struct LooseTile {
    std::uint32_t tile = 0; ///< With flips.
    std::int32_t x = 0;     ///< Of its cell's top left, in the layer's pixels.
    std::int32_t y = 0;
    std::uint8_t alpha = 255;
};

enum class RenderOrder { right_down, right_up, left_down, left_up };

} // namespace tactus::content::map
