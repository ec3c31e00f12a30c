#pragma once

#include "net/protocol/keys.h"
#include "net/transport/udp.h"

namespace tactus::net {

/// A server that a client may play on.
struct GameServer {
    Address address; ///< In a page, with the server's --web port.
    std::optional<Key> key;
    char letter = 0; ///< What its rooms' codes begin with. 0 unless the game names this server.
};

} // namespace tactus::net
