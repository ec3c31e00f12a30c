#pragma once

#include "net/transport/datagram_port.h"
#include "net/transport/udp.h"

// Connections, with reliable and unreliable messages, over any datagrams. Timers run on the time that is passed in.

namespace tactus::net {

std::unique_ptr<Transport> listen_over(std::unique_ptr<DatagramPort> port, ListenOptions options = {});

/// If the port fails, the `disconnected` event's bytes are its sentence for the player.
std::unique_ptr<Transport> dial_over(std::unique_ptr<DatagramPort> port);

} // namespace tactus::net
