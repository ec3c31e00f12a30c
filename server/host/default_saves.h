#pragma once

#include "content/game/loaded_game.h"
#include "os/file_lock.h"
#include "server/room/log.h"

#include <map>

namespace tactus::server {

/// Where a server without --save keeps its saves: in STATE/saves/GAME/SERVER, a folder that it has to itself.
class DefaultSaves {
public:
    /// `port` is the one that was asked for. If that is 0, the server goes by its name; with neither, it takes the
    /// first such folder that is not in use.
    DefaultSaves(std::uint16_t port, const std::string& name, Log log);

    /// The save of the room called "main". A game that has been renamed brings its folder along.
    Result<std::filesystem::path> file_for(const content::LoadedGame& game);

private:
    Result<std::filesystem::path> take_folder(const std::filesystem::path& game_folder);
    Result<void> move_from_old_names(const content::LoadedGame& game, const std::filesystem::path& folder) const;
    void mention_others(const std::filesystem::path& folder) const;

    std::string server_; ///< Its folder's name.
    Log log_;
    std::map<std::string, std::filesystem::path> files_; ///< By the game's name.
    std::vector<os::FileLock> locks_;
};

} // namespace tactus::server
