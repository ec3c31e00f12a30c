#pragma once

#include "base/result.h"
#include "os/ip_address.h"
#include "os/socket.h"

#ifdef _WIN32
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#endif

// What the sockets of every system share.

namespace tactus::os {

#ifdef _WIN32
using RawSocket = SOCKET;
#else
using RawSocket = int;
#endif

inline RawSocket raw(const Socket& socket) {
    return static_cast<RawSocket>(socket.native());
}

/// An address as the system takes it and gives it.
struct RawAddress {
    RawAddress() = default;
    /// An IPv6 socket takes IPv4 addresses in their mapped form.
    RawAddress(const SocketAddress& address, bool is_for_v6_socket);

    sockaddr* get() { return reinterpret_cast<sockaddr*>(&storage); }
    SocketAddress read() const;

    sockaddr_in6 storage{};
    socklen_t size = sizeof(storage);
};

IpAddress from_raw(const in_addr& address);
IpAddress from_raw(const in6_addr& address);
in_addr to_raw_v4(const IpAddress& address);
in6_addr to_raw_v6(const IpAddress& address);

bool set_option(const Socket& socket, int level, int option, int value);

struct BoundSocket {
    Socket socket;
    SocketAddress address;
};

/// Of type SOCK_DGRAM or SOCK_STREAM. On ::, it takes IPv4 too, and only that on a machine without IPv6.
Result<BoundSocket> bind_socket(SocketAddress address, int type, bool is_for_broadcasts = false);

// Each system has its own of these.

void start_sockets();
/// It never blocks, and no child inherits it. Unless it is shared, no other program can take its address once it is
/// bound.
Socket open_socket(int family, int type, bool is_shared);
/// Why this thread's last call on a socket failed.
std::string last_socket_error();

} // namespace tactus::os
