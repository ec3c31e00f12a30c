#pragma once

#include "net/transport/transport.h"
#include "os/ip_address.h"

#include <string_view>

// The part of ICE that a server with a reachable address needs: it answers a browser's checks (RFC 8445, 2.5).

namespace tactus::server {

/// It is no secret: see docs/security.md. client/web/page/link.js has it too.
inline constexpr std::string_view ice_password = "tactustactustactustactus";

/// On a port that it shares with DTLS (RFC 7983).
inline bool is_stun(net::ByteSpan datagram) {
    return !datagram.empty() && datagram[0] < 4;
}

/// Empty unless it is a sound binding request that is signed with the password. It is never longer than the request.
net::Bytes answer_stun(net::ByteSpan request, const os::SocketAddress& sender);

/// Ends a message with its signature and its checksum, and sets its length.
void seal_stun(net::Bytes& message);

} // namespace tactus::server
