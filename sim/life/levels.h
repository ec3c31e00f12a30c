#pragma once

#include "sim/tick/workspace.h"

// Which levels are live, and how objects get from one to another. Nothing here runs a script.

namespace tactus::sim {

bool is_live(const State& world, std::uint16_t level);

/// Whether a player is in it. While there are no players, the home level counts as occupied.
bool is_occupied(const State& world, std::uint16_t level);

/// Makes a level's placed objects, but for those that exist already, wherever they are, or have a key in `skipped`,
/// which is sorted. A generated level that is new is left blank instead, for settle() to generate.
void place_objects(const Tick& tick, std::uint16_t level, std::span<const std::uint64_t> skipped);

/// Makes the objects of a stamp's room, which is the last of a generated level's.
void place_stamped_objects(const Tick& tick, const GeneratedLevel& made);

/// Makes a level live, with its placed objects, unless the tick is too much work already.
void load_level(const Tick& tick, std::uint16_t level);

/// Removes a level's objects, but for the match, and forgets its changed tiles.
void unload_level(const Tick& tick, std::uint16_t level);

/// Unloads every level, and loads this one as the home of the match and all players.
void replace_levels(const Tick& tick, std::uint16_t home);

/// Moves an object to a place in any level, without sweeping, and notes a change of level in Workspace::arrivals.
void relocate(const Tick& tick, std::uint32_t slot, std::uint16_t level, Vec2 position);

/// Likewise, with what it holds, off what it stands on, and out of anything solid that it is put in.
void travel(const Tick& tick, std::uint32_t slot, std::uint16_t level, Vec2 position);

/// Takes each held object that is not in its holder's level there.
void bring_held_along(const Tick& tick);

/// Brings each player's view to their avatar's level.
void follow_avatars(State& world);

// Object::is_asleep is set for the length of a step.
void freeze_empty_levels(const Tick& tick);
/// On a client: those of generated levels whose tiles have yet to come, which would otherwise fall.
void freeze_absent_levels(const Tick& tick);
void wake_all(const Tick& tick);

} // namespace tactus::sim
