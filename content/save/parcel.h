#pragma once

#include "content/game/loaded_game.h"
#include "content/save/save_document.h"

#include <map>
#include <span>
#include <string>
#include <vector>

// Carried values, on their way between a player's own save and a room. Both ends have the same game, so they go as
// cells; the save has them by name.

namespace tactus::content {

/// A parcel's players are its client's, from 1, as they are in that machine's own save.
inline constexpr std::uint64_t parcel_players = 4;
/// Of all that one client could carry. A game that declares more is refused.
inline constexpr std::size_t max_carried_cells = 65'536;
/// Room for that many cells, even if each is the only one of its object.
inline constexpr std::size_t max_parcel_bytes = 25 * (max_carried_cells + 1);
/// Of one that a client brings. It comes all at once, and a server holds only so much of a client's.
inline constexpr std::size_t max_brought_bytes = 96'000;

struct Parcel {
    bool has_world = false; ///< It may have the world and its objects.
    bool is_erased = false; ///< A script has erased those, so the save keeps a dated copy.
    /// Whole variables, in order. Those that are missing stay as they were; an object's go back to how it was placed.
    std::map<SaveHolder, std::vector<sim::SavedCell>> holders;
};

inline bool carries_values(const LoadedGame& game) {
    return !game.settings.carried.empty() || game.settings.carries_world;
}

/// A private variable of the world or an object never is, since no player may know it.
bool is_carried(const Settings& settings, sim::SavedCell::Owner owner, const sim::Variable& variable);

/// The most that a parcel of this game has.
std::size_t most_carried_cells(const LoadedGame& game);

/// Drops the cells of variables that are not carried.
void keep_carried(const LoadedGame& game, std::vector<sim::SavedCell>& cells);

std::vector<std::uint8_t> encode_parcel(const sim::Game& game, const Parcel& parcel);

/// Takes any bytes. What it gives has only carried variables, each with a value that its type allows.
Result<Parcel> decode_parcel(const LoadedGame& game, std::span<const std::uint8_t> bytes);

/// Moves each number to the nearest in its Settings::Range. Gives the names of the variables that it changed.
std::vector<std::string> hold_to_ranges(const LoadedGame& game, Parcel& parcel);

/// What turns `had` into `now`.
Parcel changes_between(const sim::Game& game, const Parcel& had, const Parcel& now);

} // namespace tactus::content
