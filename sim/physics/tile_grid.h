#pragma once

#include "sim/tick/workspace.h"

#include <bit>

namespace tactus::sim {

/// Squares from (left, top) to (right, bottom), both included.
struct SquareRange {
    std::int32_t left = 0;
    std::int32_t top = 0;
    std::int32_t right = 0;
    std::int32_t bottom = 0;
};

/// One level's physics layer as it is now. Coordinates are within twice limits::coordinate.
class TileGrid {
public:
    /// `changes`, if there is one, saves searching the world's changed tiles for most squares.
    TileGrid(const State& world, const Game& game, std::uint16_t level, const ChangedTiles* changes = nullptr)
        : world_(world), game_(game), level_(game.levels[level]), index_(level),
          changes_(level_.wraps_x || level_.wraps_y ? nullptr : changes) {}

    TileGrid(const TickView& view, std::uint16_t level)
        : TileGrid(view.world, view.game, level, &view.work.changed_tiles) {}

    Vec2 tile_size() const { return {Fixed::from_int(level_.tile_width), Fixed::from_int(level_.tile_height)}; }
    std::int32_t column(Fixed x) const { return floor_divide(x, level_.tile_width); }
    std::int32_t row(Fixed y) const { return floor_divide(y, level_.tile_height); }

    /// A point on a boundary counts as in the square ahead, so that mirrored levels agree.
    std::int32_t column(Fixed x, int facing) const { return column(facing < 0 ? x - Fixed{1} : x); }

    SquareRange squares_in(const Box& box) const {
        return {column(box.min.x), row(box.min.y), column(box.max.x - Fixed{1}), row(box.max.y - Fixed{1})};
    }

    /// What it costs to look at each square that `box` is in, and at the pixel columns of shaped ones.
    std::uint64_t effort_in(const Box& box) const {
        const SquareRange squares = squares_in(box);
        const std::int64_t across = std::int64_t{squares.right} - squares.left + 1 + box.size().x.floor() / 4;
        return magnitude(across * (std::int64_t{squares.bottom} - squares.top + 1));
    }

    Box square_box(std::int32_t x, std::int32_t y) const {
        const Vec2 size = tile_size();
        const Vec2 corner = {size.x * x, size.y * y};
        return {corner, corner + size};
    }

    Vec2 square_center(std::int32_t x, std::int32_t y) const {
        return square_box(x, y).min + tile_size() * Fixed{Fixed::one_raw / 2};
    }

    /// An index in Game::tiles.
    std::uint16_t at(std::int32_t x, std::int32_t y) const {
        const bool is_as_drawn = changes_ != nullptr && !changes_->may_hold(index_, x, y);
        return is_as_drawn ? original(x, y) : changed_or_original(x, y);
    }

    /// The square within the level's bounds that another repeats, where the level wraps.
    TileChange wrapped(std::int32_t x, std::int32_t y) const;

    const TileKind& kind_at(std::int32_t x, std::int32_t y) const {
        return game_.tile_kinds[game_.tiles[at(x, y)].kind];
    }

    std::uint16_t original(std::int32_t x, std::int32_t y) const {
        const TileChunk* chunk = find_chunk(x >> TileChunk::shift, y >> TileChunk::shift);
        constexpr std::size_t side = TileChunk::side;
        const std::size_t square = static_cast<std::size_t>(y) % side * side + static_cast<std::size_t>(x) % side;
        return chunk == nullptr ? std::uint16_t{0} : chunk->tiles[square];
    }

    /// Calls `visit(Box)` for the rectangles that `tile` fills in its square, leaving out pixel columns beside `area`.
    template <typename Visit>
    void for_each_block(const Tile& tile, std::int32_t x, std::int32_t y, const Box& area, Visit visit) const {
        const Box square = square_box(x, y);
        if (tile.columns.empty()) {
            visit(square);
            return;
        }
        const std::int64_t end = std::min<std::int64_t>((area.max.x - square.min.x).ceil(), level_.tile_width);
        for (std::int64_t at = std::max<std::int64_t>((area.min.x - square.min.x).floor(), 0); at < end; ++at) {
            const Tile::Column filled = tile.columns[static_cast<std::size_t>(at)];
            if (filled.top < filled.bottom) {
                visit(Box{square.min + Vec2{Fixed::from_int(at), Fixed::from_int(filled.top)},
                          square.min + Vec2{Fixed::from_int(at + 1), Fixed::from_int(filled.bottom)}});
            }
        }
    }

    /// Calls `visit(kind, x, y)` for each square, but for empty ones, whose filled part overlaps `box`.
    template <typename Visit>
    void for_each_overlap(const Box& box, Visit visit) const {
        const SquareRange range = squares_in(box);
        for (std::int32_t y = range.top; y <= range.bottom; ++y) {
            for (std::int32_t x = range.left; x <= range.right; ++x) {
                const Tile& tile = game_.tiles[at(x, y)];
                bool overlaps = false;
                if (tile.kind != 0) {
                    for_each_block(tile, x, y, box, [&](const Box& block) { overlaps |= overlap(block, box); });
                }
                if (overlaps) {
                    visit(tile.kind, x, y);
                }
            }
        }
    }

    /// Whether `box` overlaps a solid tile on one of the layers in `mask`.
    bool is_solid(const Box& box, std::uint32_t mask) const;

private:
    static std::int32_t floor_divide(Fixed value, std::int32_t side) {
        const auto pixel = static_cast<std::int32_t>(value.floor());
        if ((side & (side - 1)) == 0) {
            return pixel >> std::countr_zero(static_cast<std::uint32_t>(side));
        }
        return pixel / side - (pixel % side < 0 ? 1 : 0);
    }

    const TileChunk* find_chunk(std::int32_t x, std::int32_t y) const {
        const ChunkDirectory& directory = level_.directory;
        const auto across = static_cast<std::uint32_t>(x - directory.x);
        const auto down = static_cast<std::uint32_t>(y - directory.y);
        if (across < directory.width && down < directory.height) {
            const std::uint32_t entry = directory.chunks[down * directory.width + across];
            return entry == 0 ? nullptr : &level_.chunks[entry - 1];
        }
        return directory.chunks.empty() ? search_chunks(x, y) : nullptr;
    }

    const TileChunk* search_chunks(std::int32_t x, std::int32_t y) const;
    std::uint16_t changed_or_original(std::int32_t x, std::int32_t y) const;

    const State& world_;
    const Game& game_;
    const Level& level_;
    std::uint16_t index_;
    const ChangedTiles* changes_;
};

inline bool is_solid_to(const TileKind& kind, std::uint32_t mask) {
    return kind.blocking == Blocking::solid && (kind.layers & mask) != 0;
}

/// Fills a square with a kind. False if that would pass limits::changed_tiles.
bool change_tile(State& world, const Game& game, TileChange change);

} // namespace tactus::sim
