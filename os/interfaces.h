#pragma once

#include "os/ip_address.h"

#include <cstdint>
#include <vector>

namespace tactus::os {

/// One of this machine's addresses on a network.
struct InterfaceAddress {
    IpAddress address;
    unsigned prefix_bits = 0;   ///< Of its network: up to 32 for IPv4, or up to 128.
    std::uint32_t index = 0;    ///< Of its interface, as SocketAddress::scope has it.
    bool can_broadcast = false; ///< A tunnel cannot.
};

/// Those of the interfaces that are connected, other than loopback, in the system's order. It sends nothing. A page has
/// none.
std::vector<InterfaceAddress> interface_addresses();

} // namespace tactus::os
