#pragma once

#include "sim/bytes.h"
#include "sim/world.h"

// Levels that scripts make, as data: their rooms, their bytes and their hash.

namespace tactus::sim {

/// The squares of a level's map that a stamp copies.
struct RoomArea {
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t columns = 0;
    std::int32_t rows = 0;
};

RoomArea area_of(const Level& room);

/// One square of a level as its map has it, as an index in Game::tiles.
std::uint16_t drawn_tile(const Level& level, std::int32_t x, std::int32_t y);

/// Whether a room's squares are the shape and size of a level's.
bool is_on_same_grid(const Level& room, const Level& level);

/// Whether a stamp's room is on the level's grid, and lies inside it.
bool can_hold(const Game& game, const GeneratedLevel& made, const Stamp& stamp);

/// For each square, the last stamp that covers it, as its index plus 1; or 0.
std::vector<std::uint16_t> covering_stamps(const Game& game, const GeneratedLevel& made);

/// What a stamp put in a square that it covers.
std::uint16_t stamped_tile(const Game& game, const Stamp& stamp, std::int32_t x, std::int32_t y);

/// Pixels from a room's own to where a stamp put them.
Vec2 shift_of(const Game& game, const Stamp& stamp);

/// A level that a map with these squares would give.
Level as_drawn(const Game& game, const GeneratedLevel& made);

/// Whether the limits let a level have this size, in place of the one that it has.
bool has_room_for_squares(const State& world, std::uint16_t level, std::int64_t columns, std::int64_t rows);

/// Sets GeneratedLevel::hash.
void seal(GeneratedLevel& made);

/// Its size, and a hash by names, which stays the same when a game's tile kinds and levels are numbered anew.
std::string summary_of(const Game& game, const GeneratedLevel& made);

/// docs/state.md has the layout.
void write_generated(ByteWriter& out, const GeneratedLevel& made);

/// Takes bytes from anywhere.
Result<GeneratedLevel> read_generated(ByteReader& in, const Game& game);

/// A value of the kind `path`. That of a stamped object also holds how far its room was moved.
struct PathValue {
    Cell path = 0; ///< Index in Game::paths plus 1, or 0 for none.
    Vec2 shift;    ///< Whole pixels, within `reach` either way.

    static constexpr std::int64_t reach = (1 << 20) - 1;
    static PathValue from_cell(Cell cell);
    Cell cell() const;
};

/// The key of a stamp's copy of a placement. turn_of() gives it the placement's turn.
std::uint64_t stamped_key(const Game& game, std::uint64_t placement, std::uint16_t level, std::size_t stamp);

} // namespace tactus::sim
