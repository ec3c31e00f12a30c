#pragma once

#include "client/source/request.h"
#include "content/game/loaded_game.h"
#include "net/protocol/game_server.h"
#include "record/playback.h"

namespace tactus::client {

using GamePtr = std::shared_ptr<const content::LoadedGame>;

/// Where games come from. A shipped game has only `own_game`, and tactus-client only the functions.
struct GameLoader {
    GamePtr own_game;
    /// A folder or a pack. The error lists all of its problems.
    Result<content::LoadedGame> (*open)(const std::filesystem::path& path, const std::string& level) = nullptr;
    /// For a test's replay, which has no art.
    Result<void> (*borrow_art)(record::Playback& replay) = nullptr;

    // In a page.
    std::optional<net::GameServer> home_server; ///< The one that sent it, or that its export or its link names.
    std::string page;                           ///< Its own URL.

    /// Null for a join that has no copy of the game.
    Result<GamePtr> load(const Request& request) const;
    /// A shipped game plays only itself, though in any version.
    bool may_play(const content::LoadedGame& game) const;
};

} // namespace tactus::client
