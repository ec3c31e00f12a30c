#pragma once

#include "sim/index/stop_map.h"

namespace tactus::sim {

/// The squares that scripts have changed, and a few that they have not. Any other is as it was drawn.
class ChangedTiles {
public:
    /// Takes no time, but suspects every square if any has changed.
    void assume_worst(const State& world);
    void rebuild(const State& world);
    void add(const TileChange& square);

    bool may_hold(std::uint16_t level, std::int32_t x, std::int32_t y) const {
        const auto row = static_cast<std::uint32_t>(y);
        return !is_empty_ && (std::uint32_t{words_[place_of(level, x, row)]} >> row % StopMap::band_rows & 1U) != 0;
    }

    /// The map's bits, with both set for a square that may have changed.
    SquareBits bits_in(const StopMap& map, std::uint16_t level, const StopMap::Window& squares) const {
        const SquareBits drawn = map.bits_in(squares);
        if (is_empty_) {
            return drawn;
        }
        const auto row = static_cast<std::uint32_t>(map.level_row(squares.top));
        const auto word_at = [&](std::uint32_t column) {
            return words_[place_of(level, map.level_column(column), row)];
        };
        const std::uint32_t changed = StopMap::rows_of(StopMap::across(squares, word_at), squares);
        return {drawn.stopping | changed, drawn.unusual | changed};
    }

private:
    std::size_t place_of(std::uint32_t level, std::int32_t x, std::uint32_t y) const {
        const std::uint32_t band = y / StopMap::band_rows;
        return (static_cast<std::uint32_t>(x) + band * 0x9E3779B1U + level * 0x85EBCA6BU) & (words_.size() - 1);
    }

    bool is_empty_ = true;
    std::vector<std::uint16_t> words_; ///< Laid out as a StopMap's, but folded over and over.
};

} // namespace tactus::sim
