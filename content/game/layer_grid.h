#pragma once

#include "content/game/geometry.h"

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <span>

namespace tactus::content {

/// A grid without edges, on which zero is empty. Only squares that hold something take memory.
class LayerGrid {
public:
    static constexpr int shift = 5;
    static constexpr int side = 1 << shift;

    /// Cell (x, y) is in chunk (x >> shift, y >> shift). Chunks sort by y, then x.
    struct Key {
        std::int32_t y = 0;
        std::int32_t x = 0;
        friend auto operator<=>(Key, Key) = default;
    };
    using Chunk = std::array<std::uint32_t, std::size_t{side} * side>; ///< Row by row.

    std::uint32_t at(std::int32_t x, std::int32_t y) const;
    void set(std::int32_t x, std::int32_t y, std::uint32_t value) { set_row(x, y, std::span(&value, 1)); }
    /// Sets cells from (x, y) to the right.
    void set_row(std::int32_t x, std::int32_t y, std::span<const std::uint32_t> values);

    const std::map<Key, Chunk>& chunks() const { return chunks_; }

    /// The smallest rectangle of cells that holds all that are not empty.
    Rect bounds() const;

    /// Calls `visit(x, y, value)` for each cell that is not empty, chunk by chunk.
    template <typename Visit>
    void for_each(Visit visit) const {
        for (const auto& [key, chunk] : chunks_) {
            for (std::int32_t i = 0; i < side * side; ++i) {
                if (const std::uint32_t value = chunk[static_cast<std::size_t>(i)]; value != 0) {
                    visit(key.x * side + i % side, key.y * side + i / side, value);
                }
            }
        }
    }

    friend bool operator==(const LayerGrid&, const LayerGrid&) = default;

private:
    std::map<Key, Chunk> chunks_;
};

} // namespace tactus::content
