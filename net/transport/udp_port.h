#pragma once

#include "net/transport/datagram_port.h"
#include "net/transport/udp.h"
#include "os/udp.h"

namespace tactus::net {

/// A name's best address of each kind. It can block.
Result<std::vector<os::SocketAddress>> resolve(const Address& address);

/// Where a server that is told `address` listens. Of a name's addresses, IPv4 comes first. It can block.
Result<os::SocketAddress> resolve_local(const Address& address);

Address numeric_address(const os::SocketAddress& address);

/// A server's port. It answers each client from the address that was asked.
std::unique_ptr<DatagramPort> udp_server_port(os::UdpSocket socket);

struct UdpServer {
    std::unique_ptr<DatagramPort> port;
    Address address;                ///< As UdpListener has it.
    std::function<void(Time)> wait; ///< Likewise.
};

/// If it `hears_lan`, the status queries that neighbours broadcast come out of its port too.
Result<UdpServer> open_udp_server(const Address& address, bool hears_lan = true);

/// A client's port. It sends to all of the server's addresses until one answers, and then keeps to that.
Result<std::unique_ptr<DatagramPort>> udp_client_port(const std::vector<os::SocketAddress>& server);

/// The same, but a name is looked up meanwhile, on a thread of its own.
Result<std::unique_ptr<DatagramPort>> udp_client_port(const Address& server);

} // namespace tactus::net
