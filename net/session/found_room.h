#pragma once

#include "net/protocol/game_server.h"
#include "net/protocol/status.h"

namespace tactus::net {

/// A row in a list of rooms.
struct FoundRoom {
    GameServer server;
    ServerStatus::Room room;
    Time round_trip{};
};

} // namespace tactus::net
