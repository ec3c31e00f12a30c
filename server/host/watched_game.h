#pragma once

#include "base/result.h"
#include "content/game/loaded_game.h"
#include "content/load/folder_watcher.h"
#include "server/host/logger.h"
#include "server/host/server_settings.h"

#include <map>
#include <mutex>

namespace tactus::server {

/// A game under --watch, which is loaded again whenever it is saved.
class WatchedGame {
public:
    WatchedGame(const RoomSettings& room, std::vector<std::filesystem::path> written)
        : path_(room.game), level_(room.level), watcher_(path_, std::move(written)) {}

    /// The newest version that had no errors; null until it has been saved. Any thread may call it.
    std::shared_ptr<const content::LoadedGame> latest() const;

private:
    friend class WatchedGames;

    std::filesystem::path path_;
    std::string level_;
    content::FolderWatcher watcher_;
    mutable std::mutex mutex_;
    std::shared_ptr<const content::LoadedGame> latest_;
};

/// Those of a server, for one thread.
class WatchedGames {
public:
    /// Both must outlive it.
    WatchedGames(const ServerSettings& settings, const Logger& logger) : settings_(settings), logger_(logger) {}

    /// Waits until the game has no errors, or the server's time is up. Null without --watch.
    Result<const WatchedGame*> add(const RoomSettings& room);

    /// Whether any has a new version.
    bool poll(net::Time now);

private:
    const ServerSettings& settings_;
    const Logger& logger_;
    std::map<std::pair<std::string, std::string>, WatchedGame> games_; ///< By path and level.
    net::Time polled_at_{};
};

} // namespace tactus::server
