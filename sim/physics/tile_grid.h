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

/// One level's physics layer as it is now, with its neighbours' tiles beyond its edges. Coordinates are within twice
/// limits::coordinate.
class TileGrid {
public:
    /// `changes`, if there is one, saves searching the world's changed tiles for most squares.
    TileGrid(const State& world, const Game& game, std::uint16_t level, const ChangedTiles* changes = nullptr)
        : world_(world), game_(game), level_(game.levels[level]), index_(level),
          changes_(game.has_edges && (level_.wraps_x || level_.wraps_y || feels_neighbours()) ? nullptr : changes),
          generated_(level_.is_generated ? find_generated(world, level) : nullptr) {}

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
        const std::uint64_t effort = magnitude(across * (std::int64_t{squares.bottom} - squares.top + 1));
        return feels_neighbours() && !contains(level_.bounds, box) ? effort * level_.borders.effort_outside : effort;
    }

    Box square_box(std::int32_t x, std::int32_t y) const {
        const Vec2 size = tile_size();
        const Vec2 corner = {size.x * x, size.y * y};
        return {corner, corner + size};
    }

    Vec2 square_center(std::int32_t x, std::int32_t y) const {
        return square_box(x, y).min + tile_size() * Fixed{Fixed::one_raw / 2};
    }

    /// Calls `visit(const Tile&, const Box& square)` for each tile in a square. A neighbour's grid may not line up with
    /// this one, so its tiles come with their own squares, in this level's pixels, from every square that they overlap.
    template <typename Visit>
    void for_each_part(std::int32_t x, std::int32_t y, Visit visit) const {
        if (!is_as_drawn(x, y)) [[unlikely]] {
            return search_parts(x, y, &visit, [](void* context, const Tile& tile, const Box& square) {
                (*static_cast<Visit*>(context))(tile, square);
            });
        }
        for (std::uint16_t tile = original(x, y); tile != 0; tile = game_.tiles[tile].next) {
            visit(game_.tiles[tile], square_box(x, y));
        }
    }

    /// Whether `test(const TileKind&)` holds for any tile in a square.
    template <typename Test>
    bool any_kind(std::int32_t x, std::int32_t y, Test test) const {
        bool found = false;
        for_each_part(x, y, [&](const Tile& tile, const Box&) { found |= test(game_.tile_kinds[tile.kind]); });
        return found;
    }

    /// Whether no ladder is just above a tile's square, in column `x`.
    bool is_ladder_top(std::int32_t x, const Box& square) const {
        bool goes_on = false;
        for_each_part(x, row(square.min.y - Fixed{1}), [&](const Tile& tile, const Box& above) {
            goes_on |= game_.tile_kinds[tile.kind].ladder && above.min.y < square.min.y;
        });
        return !goes_on;
    }

    /// The kind that stands for the square that holds a point: by precedence, among those that fill that point if any
    /// do.
    std::uint16_t kind_at(Vec2 point, int facing) const {
        const std::int32_t x = column(point.x, facing);
        const std::int32_t y = row(point.y);
        if (is_as_drawn(x, y)) {
            if (const Tile& tile = game_.tiles[original(x, y)]; tile.next == 0 && !level_.grid) {
                return tile.kind;
            }
        }
        return search_kind(point, facing);
    }

    /// A point that a kind fills, in the square with this middle. In a MapGrid, the middle may be in another cell.
    Vec2 point_of(std::uint16_t kind, Vec2 middle) const;

    /// Whether a tile fills a point of its square.
    static bool fills(const Tile& tile, const Box& square, Vec2 point);

    /// What is in one of the level's own squares.
    SquareTiles own_tiles(std::int32_t x, std::int32_t y) const;

    /// The square within the level's bounds that another repeats, where the level wraps.
    TileChange wrapped(std::int32_t x, std::int32_t y) const;

    /// The square that holds a point, in the level that it belongs to.
    TileChange locate(Vec2 point, int facing) const;

    /// The first of a square's tiles as its map or its generator has them, as an index in Game::tiles.
    std::uint16_t original(std::int32_t x, std::int32_t y) const {
        if (level_.is_generated) [[unlikely]] {
            return generated_ == nullptr ? std::uint16_t{0} : generated_->at(x, y);
        }
        const TileChunk* chunk = find_chunk(x >> TileChunk::shift, y >> TileChunk::shift);
        return chunk == nullptr ? std::uint16_t{0} : chunk->tiles[place_in_chunk(x, y)];
    }

    /// Starts to fetch the squares at a body's head and under its feet, which a sweep would wait for in turn.
    void prefetch(const Box& body) const {
        const std::int32_t x = column(body.min.x);
        const std::int32_t bottom = row(body.max.y);
        for (const std::int32_t y : {bottom - 1, bottom, bottom + 1}) {
            if (const TileChunk* chunk = find_chunk(x >> TileChunk::shift, y >> TileChunk::shift)) {
                __builtin_prefetch(&chunk->tiles[place_in_chunk(x, y)]);
            }
        }
    }

    /// Calls `visit(Box)` for the rectangles that `tile` fills in its square, leaving out pixel columns beside `area`.
    template <typename Visit>
    static void for_each_block(const Tile& tile, const Box& square, const Box& area, Visit visit) {
        if (tile.columns.empty()) {
            visit(square);
            return;
        }
        const std::int64_t end = std::min<std::int64_t>((area.max.x - square.min.x).ceil(), std::ssize(tile.columns));
        for (std::int64_t at = std::max<std::int64_t>((area.min.x - square.min.x).floor(), 0); at < end; ++at) {
            const Tile::Column filled = tile.columns[static_cast<std::size_t>(at)];
            if (filled.top < filled.bottom) {
                visit(Box{square.min + Vec2{Fixed::from_int(at), Fixed::from_int(filled.top)},
                          square.min + Vec2{Fixed::from_int(at + 1), Fixed::from_int(filled.bottom)}});
            }
        }
    }

    /// Calls `visit(kind, x, y)` for each tile whose filled part overlaps `box`.
    template <typename Visit>
    void for_each_overlap(const Box& box, Visit visit) const {
        const SquareRange range = squares_in(box);
        for (std::int32_t y = range.top; y <= range.bottom; ++y) {
            for (std::int32_t x = range.left; x <= range.right; ++x) {
                for_each_part(x, y, [&](const Tile& tile, const Box& square) {
                    bool overlaps = false;
                    for_each_block(tile, square, box, [&](const Box& block) { overlaps |= overlap(block, box); });
                    if (overlaps && tile.kind != 0) {
                        visit(tile.kind, x, y);
                    }
                });
            }
        }
    }

    /// Whether `box` overlaps a solid tile on one of the layers in `mask`.
    bool is_solid(const Box& box, std::uint32_t mask) const;

private:
    using PartVisitor = void (*)(void* context, const Tile& tile, const Box& square);

    bool feels_neighbours() const { return level_.borders.effort_outside != 0; }

    /// Whether original() tells all about a square. May be false where it does.
    bool is_as_drawn(std::int32_t x, std::int32_t y) const {
        return changes_ != nullptr && !changes_->may_hold(index_, x, y);
    }

    static std::int32_t floor_divide(Fixed value, std::int32_t side) {
        const auto pixel = static_cast<std::int32_t>(value.floor());
        if ((side & (side - 1)) == 0) {
            return pixel >> std::countr_zero(static_cast<std::uint32_t>(side));
        }
        return pixel / side - (pixel % side < 0 ? 1 : 0);
    }

    static std::size_t place_in_chunk(std::int32_t x, std::int32_t y) {
        constexpr std::size_t side = TileChunk::side;
        return static_cast<std::size_t>(y) % side * side + static_cast<std::size_t>(x) % side;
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
    void search_parts(std::int32_t x, std::int32_t y, void* context, PartVisitor visit) const;
    std::uint16_t search_kind(Vec2 point, int facing) const;
    void visit_own(std::int32_t x, std::int32_t y, Vec2 shift, void* context, PartVisitor visit) const;
    /// From a point to the one within the level's bounds that it repeats.
    Vec2 way_into_bounds(std::int32_t x, std::int32_t y) const;

    const State& world_;
    const Game& game_;
    const Level& level_;
    std::uint16_t index_;
    const ChangedTiles* changes_;
    const GeneratedLevel* generated_;
};

inline bool is_solid_to(const TileKind& kind, std::uint32_t mask) {
    return kind.blocking == Blocking::solid && (kind.layers & mask) != 0;
}

/// Whether a body that is stopped by a square also meets this kind in it, which it may be kept from ever entering.
inline bool is_felt_from_outside(const TileKind& kind) {
    return kind.hazard || kind.blocking == Blocking::solid;
}

/// A square's change, or else one that would leave it as its map has it.
TileChange present_change(const State& world, const Game& game, TileChange square);

/// A bit for each of the tiles that a square's map has of a kind, as in TileChange::kept; for no_index, of any kind.
std::uint16_t drawn_parts(const State& world, const Game& game, const TileChange& square, std::uint16_t kind);

/// Adds a kind to a change: in the shape that the map has it there, or else filling the square. False if there is no
/// room.
bool add_kind(const State& world, const Game& game, TileChange& change, std::uint16_t kind);

void remove_kind(const State& world, const Game& game, TileChange& change, std::uint16_t kind);

/// Gives a square new contents. False if that would pass limits::changed_tiles.
bool change_tile(State& world, const Game& game, TileChange change);

} // namespace tactus::sim
