#pragma once

#include "base/result.h"
#include "content/game/loaded_game.h"
#include "net/session/client_session.h"

#include <deque>

namespace tactus::client {

/// Remembers the last while of a match, in bounded memory, so that it can be saved after something has happened.
class RecentPlay {
public:
    static constexpr std::uint64_t seconds = 30;

    RecentPlay(std::shared_ptr<const content::LoadedGame> game, const sim::State& start);

    /// Call after every step(), with what it was given.
    void append(const sim::State& world, std::span<const sim::Input> inputs);

    /// Writes a replay that ends now. `players` are by seat.
    Result<void> save(const std::filesystem::path& path, std::span<const net::PlayerInfo> players) const;

private:
    struct Stretch {
        sim::Snapshot start;
        std::vector<std::vector<sim::Input>> ticks;
    };

    std::shared_ptr<const content::LoadedGame> game_;
    std::deque<Stretch> stretches_; ///< The one under way, and the whole one before it.
};

/// A name in the user's folder of replays that says when it was made, and that no file has yet.
std::filesystem::path new_replay_path(const std::filesystem::path& data_folder, const std::string& label);

} // namespace tactus::client
