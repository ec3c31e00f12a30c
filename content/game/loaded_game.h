#pragma once

#include "sim/game.h"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace tactus::content {

struct Art;
struct Identity;
struct Sounds;

/// How a client's confirmed world advances. The numbers are stored in packs.
enum class Feed : std::uint8_t { state, inputs };

/// How a game asks to be served. None of it changes what happens in the game.
struct Settings {
    /// What an older version of the game called a variable, an enum member, a level, ... in its saves.
    struct Renaming {
        std::string from;
        std::string to;
    };
    /// Bounds, both included, on each int and fixed number in the variables of this name, when a player brings them.
    struct Range {
        std::string name;
        std::int64_t low = 0; ///< Whole numbers.
        std::int64_t high = 0;
    };
    static constexpr std::int32_t max_view_side = 8192;
    static constexpr std::int32_t max_input_delay = 10;
    static constexpr std::int32_t automatic_delay = -1;

    Feed feed = Feed::state;
    std::uint32_t snapshot_rate = 30; ///< A second, on the state feed; from 1 to the tick rate.
    bool share_pack = true;           ///< Whether a server may send the pack to its clients.
    std::int32_t view_width = 480;    ///< Pixels of the level that a player sees.
    std::int32_t view_height = 270;

    bool bots_replace_leavers = false; ///< A bot plays on in the seat of a player who leaves.
    std::uint32_t fill_with_bots = 0;  ///< Bots keep the match at this many players, and make room for people.
    bool auto_save = true;             ///< The save is written soon after each change, and not only when a script asks.
    std::vector<Renaming> renamed;
    std::int32_t input_delay = automatic_delay;               ///< Ticks, on the inputs feed.
    std::uint32_t max_lag_ms = sim::limits::lag_milliseconds; ///< The furthest that a server lets attacks look back.

    std::vector<std::string> carried; ///< The saved player variables that players keep on their own devices.
    bool carries_world = false;       ///< Whoever opens a room brings the saved variables of the world and its objects.
    std::vector<Range> carried_ranges;
};

/// A game that is ready to run, from a folder or a pack.
struct LoadedGame {
    sim::Game logic; ///< Prepared.
    Settings settings;
    std::uint16_t first_level = 0; ///< Index in Game::levels of the one to start on.

    /// Both are null in a pack of logic alone. Otherwise every index in them has been checked, against `logic` too.
    std::shared_ptr<const Art> art;
    std::shared_ptr<const Sounds> sounds;
    std::shared_ptr<const Identity> identity; ///< Null without art, or if the game says none of it.
};

} // namespace tactus::content
