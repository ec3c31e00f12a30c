#pragma once

#include "content/game/online.h"
#include "net/protocol/game_server.h"

#include <vector>

namespace tactus::net {

/// Those of a game's servers that this kind of client can reach. A `home` is the one that a page came with: it gives
/// its address to the server that has its key, and if none has, it takes the place of all.
std::vector<GameServer> servers_of(const content::Online& online, const std::optional<GameServer>& home = {});

/// `given`, with the key and the letter that the game has for it, if it has any.
GameServer as_named_in(const content::Online& online, GameServer given);

/// Where to ask for `room`, which is a code or empty. The error is a sentence for the player.
Result<std::vector<GameServer>> servers_for(std::vector<GameServer> servers, std::string_view room);

} // namespace tactus::net
