#pragma once

#include "net/protocol/game_server.h"

// What a player sends a friend. client/web/page/invitation.js reads the same links.

namespace tactus::net {

struct Invitation {
    std::string code;
    std::optional<GameServer> server; ///< Unless the code's letter is enough.
};

/// From a code or a link, as a player typed or pasted it. It takes any bytes. The error is a sentence for the player.
Result<Invitation> read_invitation(std::string_view text);

/// For a link to a server that the game does not name.
struct LinkedServer {
    Address address;
    std::uint16_t web_port = 0; ///< 0 if it takes no browsers.
    Key key{};
};

/// Without a `page`, it can only be pasted into the game.
std::string write_link(std::string_view page, const std::string& code, const std::optional<LinkedServer>& server);

} // namespace tactus::net
