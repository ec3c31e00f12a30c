#pragma once

#include "content/import/map/map.h"
#include "content/load/media/sound_library.h"

namespace tactus::content {

/// A map file of a game, with what game.toml and any Tiled world say of it.
struct ListedMap {
    std::filesystem::path file;
    Location where;
    std::string name; ///< In place of its own, unless it is empty.
    std::optional<std::string> music;
    std::string world; ///< The Tiled world that it is in, if any, and its place there.
    std::int32_t x = 0;
    std::int32_t y = 0;
};

/// The maps in game.toml's `levels`, or else in levels/. One that is also in a Tiled world is there once.
std::vector<ListedMap> list_maps(const TomlValue& list, const GameFolder& folder, const SoundLibrary& library,
                                 Diagnostics& diagnostics);

/// Gives the level of a Tiled map its place in its world.
void place_in_world(map::Map& map, const ListedMap& listed, Diagnostics& diagnostics);

} // namespace tactus::content
