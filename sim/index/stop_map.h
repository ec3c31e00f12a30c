#pragma once

#include "sim/world.h"

#include <optional>

namespace tactus::sim {

/// Two bits about each of some squares in a column, or in several columns together. The top square's are the lowest.
struct SquareBits {
    std::uint32_t stopping = 0; ///< It may stop a body.
    std::uint32_t unusual = 0;  ///< It holds something other than the level's usual floor.

    bool is_empty() const { return (stopping | unusual) == 0; }
};

/// A level's physics layer as it was drawn, in two bits a square, so that one look tells whether a small body's way is
/// clear. A word holds 16 rows of a column and the next band's word starts 8 rows lower, so any 9 rows share a word.
/// It reaches a little past the level's tiles. A level that wraps, or is nearly all empty space, has a map of no size.
class StopMap {
public:
    /// Some squares, counted from the map's corner.
    struct Window {
        std::uint32_t left = 0;
        std::uint32_t top = 0;
        std::uint32_t right = 0; ///< These two are included.
        std::uint32_t bottom = 0;
    };

    static constexpr std::uint32_t band_rows = 8;

    StopMap() = default;
    StopMap(const Game& game, const Level& level);

    /// One of no size, which stands for a map that is made when it is first needed.
    static StopMap put_off() {
        StopMap map;
        map.is_put_off_ = true;
        return map;
    }
    bool is_put_off() const { return is_put_off_; }

    /// The commonest kind that fills its square and blocks, and does not bounce.
    std::uint16_t usual_floor() const { return usual_floor_; }

    /// The squares that `box` is in. Nothing if they are too many, or not all in the map.
    std::optional<Window> window(const Box& box) const {
        const auto x = static_cast<std::uint64_t>((box.min.x - corner_.x).floor());
        const auto y = static_cast<std::uint64_t>((box.min.y - corner_.y).floor());
        const auto last_x = static_cast<std::uint64_t>((box.max.x - Fixed{1} - corner_.x).floor());
        const auto last_y = static_cast<std::uint64_t>((box.max.y - Fixed{1} - corner_.y).floor());
        if (std::max(x, last_x) >= width_ || std::max(y, last_y) >= height_) {
            return std::nullopt;
        }
        const Window squares = {divide(x, per_width_), divide(y, per_height_), divide(last_x, per_width_),
                                divide(last_y, per_height_)};
        const bool is_small = squares.right - squares.left <= band_rows && squares.bottom - squares.top <= band_rows;
        return is_small ? std::optional(squares) : std::nullopt;
    }

    SquareBits bits_in(const Window& squares) const {
        const std::uint32_t* band = &words_[std::size_t{squares.top / band_rows} * columns_];
        const std::uint32_t word = across(squares, [band](std::uint32_t column) { return band[column]; });
        return {rows_of(word, squares), rows_of(word >> 16U, squares)};
    }

    /// Starts to fetch what a look near `point` will need: in a large level, it is rarely in the nearer caches.
    void prefetch(Vec2 point) const {
        const auto x = static_cast<std::uint64_t>((point.x - corner_.x).floor());
        const auto y = static_cast<std::uint64_t>((point.y - corner_.y).floor());
        if (x < width_ && y < height_) {
            __builtin_prefetch(
                &words_[std::size_t{divide(y, per_height_) / band_rows} * columns_ + divide(x, per_width_)]);
        }
    }

    /// The words of a window's columns, together.
    static std::uint32_t across(const Window& squares, auto word_at) {
        // Whether a body is in one column or two is as good as random, so neither has a branch of its own.
        std::uint32_t word = std::uint32_t{word_at(squares.left)} | word_at(squares.right);
        for (std::uint32_t column = squares.left + 1; column < squares.right; ++column) {
            word |= word_at(column);
        }
        return word;
    }

    /// A window's rows among those of its band.
    static std::uint32_t rows_of(std::uint32_t band, const Window& squares) {
        return band >> squares.top % band_rows & ((2U << (squares.bottom - squares.top)) - 1);
    }

    // A square's place in the level.
    std::int32_t level_column(std::uint32_t column) const { return first_column_ + static_cast<std::int32_t>(column); }
    std::int32_t level_row(std::uint32_t row) const { return first_row_ + static_cast<std::int32_t>(row); }
    Fixed top_of(std::int32_t level_row) const { return square_height_ * level_row; }

private:
    /// Exact for up to 2^26 pixels, and squares of up to 2^10.
    static constexpr unsigned reciprocal_shift = 36;
    static std::uint32_t divide(std::uint64_t pixels, std::uint64_t reciprocal) {
        return static_cast<std::uint32_t>(pixels * reciprocal >> reciprocal_shift);
    }

    void mark(const Game& game, const TileChunk& chunk);
    void mark_outside(const Level& level, std::size_t rows);
    void mark_square(std::size_t column, std::size_t row, std::uint32_t bits);

    Vec2 corner_;
    Fixed square_height_;
    std::uint64_t width_ = 0; ///< Pixels.
    std::uint64_t height_ = 0;
    std::uint64_t per_width_ = 0; ///< The reciprocal of a square's width.
    std::uint64_t per_height_ = 0;
    std::int32_t first_column_ = 0;
    std::int32_t first_row_ = 0; ///< A multiple of band_rows.
    std::uint32_t columns_ = 0;
    std::uint16_t usual_floor_ = 0;
    bool is_put_off_ = false;
    std::vector<std::uint32_t> words_; ///< Band by band. `stopping` is the low half.
};

inline bool can_stop(const TileKind& kind) {
    return kind.blocking != Blocking::none || kind.ladder;
}

/// Whether a tile is a floor that a body simply comes to rest on.
inline bool is_flat_floor(const Game& game, std::uint16_t tile) {
    return tile < game.tile_kinds.size() && game.tile_kinds[tile].blocking != Blocking::none &&
           game.tile_kinds[tile].bounce.raw == 0;
}

} // namespace tactus::sim
