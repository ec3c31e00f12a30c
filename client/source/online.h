#pragma once

#include "client/source/game_loader.h"
#include "content/game/online.h"

namespace tactus::net {
class RoomFinder;
}

namespace tactus::client {

/// `game` may be null.
const content::Online& online_of(const GamePtr& game);

/// Makes a request join the room of a code or a link. The error is a sentence for the player.
Result<void> accept_invitation(std::string_view text, Request& request);

/// What the flags of tactus-client and of a shipped game say about rooms.
struct OnlineFlags {
    bool hosts = false;
    bool is_public = false;
    bool matches_quickly = false;
    std::optional<std::string> invitation;
    std::optional<std::string> server_key;

    bool asks_for_room() const { return hosts || matches_quickly || invitation; }
    /// Call it once the request has any address from --connect.
    Result<void> apply_to(Request& request) const;
};

/// For a request to join. `game` is the copy at hand, or null.
Result<std::shared_ptr<net::RoomFinder>> finder_for(const Request& request, const GamePtr& game,
                                                    const GameLoader& loader);

} // namespace tactus::client
