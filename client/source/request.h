#pragma once

#include "net/protocol/keys.h"
#include "net/protocol/opening.h"
#include "net/transport/impaired.h"
#include "net/transport/udp.h"

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tactus::content {
class FolderWatcher;
} // namespace tactus::content

namespace tactus::client {

/// What to play or watch, from the command line or a menu.
struct Request {
    enum class Kind : std::uint8_t { play, host, join, replay };

    Kind kind = Kind::play;
    std::filesystem::path path; ///< The game or the replay. In a join, a copy of the game, or empty.
    net::Address address;       ///< To host on, or to join.
    std::string password;
    std::string room;   ///< On a server that has several.
    std::string ticket; ///< From a matchmaker.
    std::optional<net::Key> server_key;
    net::Impairment impairment;
    bool asks_router = false;                 ///< A host has its router open the port.
    std::optional<std::uint32_t> input_delay; ///< Ticks, on the inputs feed. Unless it is given, the game chooses.
    std::string name = "Player";
    std::size_t local_players = 1; ///< With none, it spectates.

    // For a match on this machine.
    std::string level;
    std::uint32_t bots = 0;
    std::vector<std::string> bot_choices; ///< Of those, as content::choose_bots() takes them.
    std::optional<std::uint64_t> seed;    ///< Unless it is given, each match draws its own.
    std::filesystem::path recording;
    std::vector<std::string> options; ///< The game's, each as NAME=VALUE.
    /// Unless it is given, the game's own in the user's data folder. An empty path keeps none.
    std::optional<std::filesystem::path> save;
    std::string save_problem;                        ///< Why there is none after all, for the player to read.
    std::shared_ptr<content::FolderWatcher> watcher; ///< If set, the game is reloaded whenever this sees a change.

    std::optional<std::uint64_t> tick; ///< Where to open a replay.
    /// In a replay, or for a spectator. Unless it is given, anyone who is there will do.
    std::optional<std::uint16_t> followed_seat;

    // For a join.
    net::Opening opening = net::Opening::none;
    bool uses_game_servers = false; ///< Those that the game names, in place of `address`.

    /// Takes the player's setting, where -1 is none, for a server that no flag has chosen a delay for.
    void prefer_input_delay(int ticks) {
        if (kind == Kind::join && !input_delay && ticks >= 0) {
            input_delay = static_cast<std::uint32_t>(ticks);
        }
    }

    bool is_online() const { return kind == Kind::host || kind == Kind::join; }
};

} // namespace tactus::client
