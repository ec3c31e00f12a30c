#pragma once

#include "net/transport/datagram_port.h"
#include "server/room/log.h"
#include "server/web/session_limits.h"

namespace tactus::server {

/// Browsers' WebRTC data channels, over the UDP of `wire`: STUN, and SCTP inside DTLS. Each message is a datagram.
std::unique_ptr<net::DatagramPort> data_channel_port(std::unique_ptr<net::DatagramPort> wire, SessionLimits limits,
                                                     Log log);

} // namespace tactus::server
