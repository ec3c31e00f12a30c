#pragma once

#include "base/result.h"
#include "net/transport/transport.h"

#include <memory>
#include <string_view>

namespace tactus::net {

inline constexpr std::uint16_t default_port = 7460;

struct Address {
    std::string host = "127.0.0.1"; ///< An IPv4 address or a name.
    std::uint16_t port = default_port;
};

/// Reads "HOST:PORT", or "HOST" for the default port.
Result<Address> parse_address(std::string_view text);

std::string to_string(const Address& address);

/// Whether it can only mean this machine.
bool is_loopback(const Address& address);

struct UdpListener {
    std::unique_ptr<Transport> transport;
    Address address; ///< As bound: numeric, and with the port that the system chose for port 0.
};

/// A server's ENet transport. The error says why the address cannot be had.
Result<UdpListener> listen_udp(const Address& address, std::size_t max_peers = 512);

/// A client's ENet transport. It sends nothing yet, but looking up a name can block.
Result<std::unique_ptr<Transport>> dial_udp(const Address& server);

} // namespace tactus::net
