#pragma once

#include "base/result.h"
#include "net/transport/impaired.h"
#include "net/transport/transport.h"

#include <functional>
#include <memory>
#include <string_view>

namespace tactus::net {

inline constexpr std::uint16_t default_port = 7460;

struct Address {
    std::string host = "127.0.0.1"; ///< A name, or an IP address without brackets.
    std::uint16_t port = default_port;
};

/// Reads "HOST:PORT" or "[::1]:PORT", or the host alone for the default port.
Result<Address> parse_address(std::string_view text);

std::string to_string(const Address& address);

/// Whether it can only mean this machine.
bool is_loopback(const Address& address);

struct UdpListener {
    std::unique_ptr<Transport> transport;
    Address address; ///< As bound: numeric, and with the port that the system chose for port 0.

    /// Blocks until a datagram or a signal comes, or for this long at most. Any thread may call it.
    std::function<void(Time)> wait;
};

struct ListenOptions {
    std::size_t max_peers = 512;  ///< When they are all taken, a half-open one makes way for the next.
    std::size_t max_per_host = 0; ///< From one IPv4 address or IPv6 /64; more get no answer. 0 is no limit.

    /// If set, it is given each status query, from within receive(). An empty reply is not sent. Those that
    /// neighbours broadcast come too, so the server is found on its local network.
    std::function<Bytes(ByteSpan query)> answer_status;
};

/// A server's ENet transport. 0.0.0.0 is every IPv4 address, and :: is every address of both kinds. The error says why
/// the address cannot be had.
Result<UdpListener> listen_udp(const Address& address, ListenOptions options = {}, const Impairment& impairment = {});

/// A client's ENet transport. It sends nothing yet, and never blocks. If a name is not found, the bytes of the
/// `disconnected` event say so.
Result<std::unique_ptr<Transport>> dial_udp(const Address& server, const Impairment& impairment = {});

/// Sends a datagram, again and again, until `is_answer` takes a reply. Returns its round trip, or nothing if none came.
Result<std::optional<Time>> ask_udp(const Address& server, ByteSpan query, Time patience,
                                    const std::function<bool(ByteSpan)>& is_answer);

} // namespace tactus::net
