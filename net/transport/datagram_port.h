#pragma once

#include "net/transport/transport.h"
#include "os/ip_address.h"

#include <memory>

namespace tactus::net {

/// The longest datagram that Tactus sends.
inline constexpr std::size_t max_datagram_bytes = 1196;

/// Where a datagram came from, and how its reply gets back. A client has one server, so its routes are all empty.
struct Route {
    os::SocketAddress remote;
    os::IpAddress local;       ///< What it was sent to, on a machine with several addresses.
    std::uint32_t session = 0; ///< For the port that made the route, if it has connections of its own.
    std::uint8_t port = 0;     ///< Which of several merged ports.

    friend bool operator==(const Route&, const Route&) = default;
};

/// Nobody outside the process can foresee it, and so nobody can crowd one bucket.
struct RouteHash {
    std::size_t operator()(const Route& route) const;
};

/// Carries datagrams, which may be lost, repeated or reordered: UDP, a browser's data channel, a WebSocket, or memory.
/// No call blocks.
class DatagramPort {
public:
    struct Datagram {
        Route route;
        ByteSpan bytes; ///< Until the next receive().
    };

    DatagramPort() = default;
    DatagramPort(const DatagramPort&) = delete;
    DatagramPort& operator=(const DatagramPort&) = delete;
    virtual ~DatagramPort() = default;

    virtual std::optional<Datagram> receive(Time now) = 0;

    /// It may be kept until flush().
    virtual void send(const Route& route, ByteSpan bytes, Time now) = 0;
    virtual void flush(Time /*now*/) {}

    // The rest is for a client's port.

    /// A new connection begins, since there was none or the last has failed.
    virtual void redial() {}
    /// False while it looks for the way to its server, which receive() goes on with.
    virtual bool is_ready() const { return true; }
    /// Once it has found that there is no way, a sentence for the player.
    virtual std::string failure() const { return ""; }
};

/// A server's ports as one.
std::unique_ptr<DatagramPort> merge_ports(std::vector<std::unique_ptr<DatagramPort>> ports);

} // namespace tactus::net
