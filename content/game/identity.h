#pragma once

#include "content/game/loaded_game.h"
#include "content/game/online.h"

#include <cstdint>
#include <string>
#include <vector>

namespace tactus::content {

/// What a shipped game says of itself, besides its name. None of it changes what happens in the game.
struct Identity {
    static constexpr std::size_t max_line_bytes = 100;
    static constexpr std::int32_t max_icon_side = 2048;

    std::string id; ///< Names the folder of a player's saves and settings. Empty for the game's name.
    std::string version;
    std::string author;
    std::vector<std::uint8_t> icon; ///< A PNG file, or empty.
    bool allows_inspector = false;

    // `tactus export` adds these.
    std::string licenses;             ///< Of the player's libraries, and of the glyphs.
    std::vector<std::uint8_t> glyphs; ///< A TrueType file with what the game's text would take from the system.

    Online online;
};

/// The game's, or an empty one.
inline const Identity& identity_of(const LoadedGame& game) {
    static const Identity none;
    return game.identity ? *game.identity : none;
}

} // namespace tactus::content
