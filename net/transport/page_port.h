#pragma once

#include "net/transport/datagram_port.h"
#include "net/transport/udp.h"

namespace tactus::net {

/// In a page only: a client's port, to a server's --web port.
std::unique_ptr<DatagramPort> page_port(const Address& server);

} // namespace tactus::net
