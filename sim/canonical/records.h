#pragma once

#include "sim/world.h"

// A world's parts as rows of cells that owe nothing to C++ layout. Keyframes and network deltas are made of these.
// Every put_ function checks its record, and leaves the world unchanged if it is refused.

namespace tactus::sim {

/// Replaces `record` with the object's fields, in Field order, and then its variables.
void object_record(const State& world, const Game& game, const Object& object, std::vector<Cell>& record);

/// The record of a newly spawned object of `type`, near enough to be a good baseline for a delta.
void initial_object_record(const Game& game, std::uint16_t type, std::vector<Cell>& record);

/// Makes the slot hold this object, in place of any that was there. It is not passive.
Result<void> put_object(State& world, const Game& game, ObjectId id, std::span<const Cell> record);

/// Empties a slot, if it is not empty, running no handler.
void remove_object(State& world, const Game& game, std::uint32_t slot);

/// Where things are in a player's record. An absent player's is all zero.
namespace player_cell {
inline constexpr std::size_t is_present = 0; ///< 1 for a person, and 2 for a bot.
inline constexpr std::size_t identity = 1;
inline constexpr std::size_t avatar = 2;
inline constexpr std::size_t level = 3;
inline constexpr std::size_t lag = 4;
inline constexpr std::size_t controls = 5; ///< Buttons, four axes and the aim, then their history, up to `variables`.
inline constexpr std::size_t history = 12;
inline constexpr std::size_t variables = history + 2 * std::size_t{limits::buttons} + 17;
} // namespace player_cell

/// A player's record, up to its variables.
using PlayerCells = std::array<Cell, player_cell::variables>;
PlayerCells player_cells(const Player& player);

void player_record(const State& world, const Game& game, std::size_t seat, std::vector<Cell>& record);
Result<void> put_player(State& world, const Game& game, std::size_t seat, std::span<const Cell> record);

inline std::array<Cell, 6> prism_cells(const Prism& prism) {
    const Box& box = prism.ground;
    return {box.min.x.raw, box.min.y.raw, box.max.x.raw, box.max.y.raw, prism.low.raw, prism.high.raw};
}

Result<void> put_levels(State& world, const Game& game, std::span<const std::uint16_t> levels);
Result<void> put_tiles(State& world, const Game& game, std::span<const TileChange> tiles);

} // namespace tactus::sim
