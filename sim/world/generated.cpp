#include "sim/world/generated.h"

#include "sim/math/hashing.h"

#include <algorithm>
#include <utility>

namespace tactus::sim {
namespace {

constexpr unsigned path_part_bits = 21;
constexpr std::uint64_t path_part_mask = (std::uint64_t{1} << path_part_bits) - 1;

std::int32_t square_holding(Fixed pixels, std::int32_t side) {
    const std::int64_t pixel = pixels.floor();
    return static_cast<std::int32_t>(pixel / side - (pixel % side < 0 ? 1 : 0));
}

/// A shaped tile fits only a grid of its own size.
bool fits_grid(const Game& game, const Level& level, std::uint16_t tile) {
    const auto is_inside = [&level](Tile::Column column) { return column.bottom <= level.tile_height; };
    for (; tile != 0; tile = game.tiles[tile].next) {
        const std::vector<Tile::Column>& columns = game.tiles[tile].columns;
        if (!columns.empty() && (std::ssize(columns) != level.tile_width || !std::ranges::all_of(columns, is_inside))) {
            return false;
        }
    }
    return true;
}

bool read_stamps(ByteReader& in, const Game& game, GeneratedLevel& made) {
    std::int64_t covered = 0;
    for (std::uint64_t count = in.varint(limits::stamps); count > 0 && in.ok(); --count) {
        const Stamp stamp = {static_cast<std::uint16_t>(in.varint(game.levels.size() - 1)),
                             static_cast<std::int32_t>(in.varint(limits::generated_side)),
                             static_cast<std::int32_t>(in.varint(limits::generated_side))};
        if (!can_hold(game, made, stamp)) {
            return false;
        }
        const RoomArea area = area_of(game.levels[stamp.room]);
        covered += std::int64_t{area.columns} * area.rows;
        made.stamps.push_back(stamp);
    }
    return covered <= limits::stamped_squares;
}

bool read_squares(ByteReader& in, const Game& game, GeneratedLevel& made) {
    const std::size_t count = made.index_of(0, made.rows);
    std::vector<bool> is_checked(game.tiles.size());
    std::uint16_t tile = 0;
    std::uint16_t earlier = 0;
    while (made.squares.size() < count && in.ok()) {
        const std::uint64_t code = in.varint(2 * (count - made.squares.size()) - 1);
        const auto next = code % 2 == 0 ? earlier : static_cast<std::uint16_t>(in.varint(game.tiles.size() - 1));
        earlier = std::exchange(tile, next);
        if (!is_checked[tile] && !fits_grid(game, game.levels[made.level], tile)) {
            return false;
        }
        is_checked[tile] = true;
        made.squares.insert(made.squares.end(), static_cast<std::size_t>(code / 2 + 1), tile);
    }
    return true;
}

} // namespace

const GeneratedLevel* find_generated(const State& world, std::uint16_t level) {
    const auto found = std::ranges::lower_bound(world.generated, level, {}, &GeneratedLevel::level);
    return found != world.generated.end() && found->level == level ? &*found : nullptr;
}

Box bounds_of(const State& world, const Game& game, std::uint16_t level) {
    const Level& map = game.levels[level];
    const GeneratedLevel* made = find_generated(world, level);
    if (made == nullptr) {
        return map.bounds;
    }
    return {{}, {Fixed::from_int(map.tile_width) * made->columns, Fixed::from_int(map.tile_height) * made->rows}};
}

RoomArea area_of(const Level& room) {
    const std::int32_t x = square_holding(room.bounds.min.x, room.tile_width);
    const std::int32_t y = square_holding(room.bounds.min.y, room.tile_height);
    if (room.bounds.empty()) {
        return {x, y};
    }
    return {x, y, square_holding(room.bounds.max.x - Fixed{1}, room.tile_width) - x + 1,
            square_holding(room.bounds.max.y - Fixed{1}, room.tile_height) - y + 1};
}

std::uint16_t drawn_tile(const Level& level, std::int32_t x, std::int32_t y) {
    const auto place_of = [](const TileChunk& chunk) { return std::pair(chunk.y, chunk.x); };
    const std::pair place(y >> TileChunk::shift, x >> TileChunk::shift);
    const auto found = std::ranges::lower_bound(level.chunks, place, {}, place_of);
    if (found == level.chunks.end() || place_of(*found) != place) {
        return 0;
    }
    constexpr std::size_t side = TileChunk::side;
    return found->tiles[static_cast<std::size_t>(y) % side * side + static_cast<std::size_t>(x) % side];
}

bool is_on_same_grid(const Level& room, const Level& level) {
    return !room.grid && room.tile_width == level.tile_width && room.tile_height == level.tile_height;
}

bool can_hold(const Game& game, const GeneratedLevel& made, const Stamp& stamp) {
    const Level& room = game.levels[stamp.room];
    const RoomArea area = area_of(room);
    return is_on_same_grid(room, game.levels[made.level]) && made.holds(stamp.x, stamp.y) &&
           area.columns <= made.columns - stamp.x && area.rows <= made.rows - stamp.y;
}

std::vector<std::uint16_t> covering_stamps(const Game& game, const GeneratedLevel& made) {
    std::vector<std::uint16_t> covering(made.squares.size());
    std::uint16_t number = 0;
    for (const Stamp& stamp : made.stamps) {
        const RoomArea area = area_of(game.levels[stamp.room]);
        ++number;
        for (std::int32_t row = 0; row < area.rows; ++row) {
            std::fill_n(&covering[made.index_of(stamp.x, stamp.y + row)], area.columns, number);
        }
    }
    return covering;
}

std::uint16_t stamped_tile(const Game& game, const Stamp& stamp, std::int32_t x, std::int32_t y) {
    const Level& room = game.levels[stamp.room];
    const RoomArea area = area_of(room);
    return drawn_tile(room, area.x + x - stamp.x, area.y + y - stamp.y);
}

Vec2 shift_of(const Game& game, const Stamp& stamp) {
    const Level& room = game.levels[stamp.room];
    const RoomArea area = area_of(room);
    return {Fixed::from_int(room.tile_width) * (stamp.x - area.x),
            Fixed::from_int(room.tile_height) * (stamp.y - area.y)};
}

Level as_drawn(const Game& game, const GeneratedLevel& made) {
    const Level& map = game.levels[made.level];
    Level level = {
        .tile_width = map.tile_width, .tile_height = map.tile_height, .wraps_x = map.wraps_x, .wraps_y = map.wraps_y};
    constexpr std::int32_t side = TileChunk::side;
    for (std::int32_t y = 0; y < made.rows; y += side) {
        for (std::int32_t x = 0; x < made.columns; x += side) {
            TileChunk& chunk = level.chunks.emplace_back(TileChunk{x / side, y / side});
            for (std::int32_t square = 0; square < side * side; ++square) {
                chunk.tiles[static_cast<std::size_t>(square)] = made.at(x + square % side, y + square / side);
            }
        }
    }
    return level;
}

bool has_room_for_squares(const State& world, std::uint16_t level, std::int64_t columns, std::int64_t rows) {
    if (std::max(columns, rows) > limits::generated_side || columns * rows > limits::generated_squares) {
        return false;
    }
    std::int64_t all = columns * rows;
    for (const GeneratedLevel& other : world.generated) {
        all += other.level == level ? 0 : std::ssize(other.squares);
    }
    return all <= limits::all_generated_squares;
}

void seal(GeneratedLevel& made) {
    std::vector<std::uint8_t> bytes;
    ByteWriter out(bytes);
    write_generated(out, made);
    made.hash = hash_text({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, 0);
}

std::string summary_of(const Game& game, const GeneratedLevel& made) {
    std::vector<std::uint64_t> kinds(game.tiles.size()); // Of all in a tile's list.
    for (std::size_t tile = 1; tile < kinds.size(); ++tile) {
        kinds[tile] = hash_text(game.tile_kinds[game.tiles[tile].kind].name, kinds[game.tiles[tile].next]);
    }
    std::uint32_t sum = 0;
    for (const std::uint16_t tile : made.squares) {
        sum = sum * 0x9E3779B1U + static_cast<std::uint32_t>(kinds[tile]);
    }
    return std::to_string(made.columns) + "x" + std::to_string(made.rows) + " cells, checksum " + std::to_string(sum);
}

void write_generated(ByteWriter& out, const GeneratedLevel& made) {
    out.varint(made.level);
    out.varint(magnitude(made.columns));
    out.varint(magnitude(made.rows));
    out.varint(made.stamps.size());
    for (const Stamp& stamp : made.stamps) {
        out.varint(stamp.room);
        out.varint(magnitude(stamp.x));
        out.varint(magnitude(stamp.y));
    }
    // Most runs go back to the tile of the run before the last, as from rock to floor to rock. That takes one bit.
    std::uint16_t tile = 0;
    std::uint16_t earlier = 0;
    for (auto run = made.squares.begin(); run != made.squares.end();) {
        const auto end =
            std::find_if(run, made.squares.end(), [first = *run](std::uint16_t it) { return it != first; });
        out.varint(magnitude(end - run - 1) * 2 + (*run == earlier ? 0 : 1));
        if (*run != earlier) {
            out.varint(*run);
        }
        earlier = std::exchange(tile, *run);
        run = end;
    }
}

Result<GeneratedLevel> read_generated(ByteReader& in, const Game& game) {
    GeneratedLevel made = {static_cast<std::uint16_t>(in.varint(game.levels.size() - 1)),
                           static_cast<std::int32_t>(in.varint(limits::generated_side)),
                           static_cast<std::int32_t>(in.varint(limits::generated_side))};
    if (!game.levels[made.level].is_generated || made.index_of(0, made.rows) > limits::generated_squares ||
        !read_stamps(in, game, made) || !read_squares(in, game, made) || !in.ok()) {
        return Error{"a generated level is cut short, too large, or not of this game"};
    }
    seal(made);
    return made;
}

PathValue PathValue::from_cell(Cell cell) {
    const auto part = [cell](unsigned index) {
        return static_cast<Cell>(static_cast<std::uint64_t>(cell) >> (index * path_part_bits) & path_part_mask);
    };
    const auto pixels = [](Cell bits) { return Fixed::from_int(bits > reach ? bits - 2 * (reach + 1) : bits); };
    return {part(0), {pixels(part(1)), pixels(part(2))}};
}

Cell PathValue::cell() const {
    const auto bits = [](Cell value) { return static_cast<std::uint64_t>(value) & path_part_mask; };
    return static_cast<Cell>(bits(path) | bits(shift.x.floor()) << path_part_bits |
                             bits(shift.y.floor()) << (2 * path_part_bits));
}

} // namespace tactus::sim
