#pragma once

#include "net/transport/datagram_port.h"
#include "os/interfaces.h"
#include "os/udp.h"

// Games on the local network are found by a status query that is broadcast to one port, which all hosts share. Each
// replies from its game's port. A host joins no group and announces nothing, so it is silent until it is asked.

namespace tactus::net {

inline constexpr std::uint16_t lan_port = 7459;

using Interfaces = std::span<const os::InterfaceAddress>;

/// Whether the internet can reach it: it is not private, link-local, loopback or a carrier's.
bool is_public(const os::IpAddress& address);

/// Whether it is on the same network as one of `own`.
bool is_neighbour(const os::IpAddress& address, Interfaces own);

/// Whether it is plain HTTP to such an address, given as a number.
bool is_neighbour_url(std::string_view url, Interfaces own);

/// Where a datagram reaches every machine of those networks: each IPv4 broadcast address, and IPv6's all-nodes group.
std::vector<os::SocketAddress> broadcast_addresses(Interfaces own, std::uint16_t port);

/// What others can type to reach a socket.
struct ReachableAddresses {
    os::IpAddress nearby;            ///< From its own network. It is loopback on a machine that has none.
    std::optional<os::IpAddress> v4; ///< From the internet, with no help from a router.
    std::optional<os::IpAddress> v6; ///< Likewise.
};

ReachableAddresses reachable_addresses(const os::IpAddress& bound, Interfaces own);

/// The status queries that neighbours broadcast, for a server on one address or on all.
class LanQueries {
public:
    /// Nothing for a server on loopback, or if another program has the port to itself.
    static std::optional<LanQueries> open(const os::IpAddress& served);

    /// Empty in place of anything else that came.
    std::optional<DatagramPort::Datagram> receive(Time now);

    os::NativeSocket native() const { return socket_.native(); }

private:
    LanQueries(os::UdpSocket socket, const os::IpAddress& served) : socket_(std::move(socket)), served_(served) {}

    os::UdpSocket socket_;
    os::IpAddress served_;
    std::vector<os::InterfaceAddress> networks_; ///< That the server is on.
    Time networks_expire_ = Time::min();
};

} // namespace tactus::net
