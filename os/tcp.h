#pragma once

#include "base/result.h"
#include "os/ip_address.h"
#include "os/socket.h"

#include <cstdint>
#include <span>

namespace tactus::os {

/// Lets a library's listening socket take a port whose last connections still linger, but not one that is in use.
void allow_quick_rebind(std::intptr_t socket);

// The rest is not on Windows. No call blocks.

class TcpStream {
public:
    TcpStream(Socket socket, const SocketAddress& remote) : socket_(std::move(socket)), remote_(remote) {}

    /// These give how many bytes they moved, which may be none; or nothing, once the connection has ended.
    std::optional<std::size_t> read(std::span<std::uint8_t> into) const;
    std::optional<std::size_t> write(std::span<const std::uint8_t> bytes) const;

    const SocketAddress& remote() const { return remote_; }
    NativeSocket native() const { return socket_.native(); }

private:
    Socket socket_;
    SocketAddress remote_;
};

class TcpListener {
public:
    /// On ::, it takes IPv4 too. The error gives the reason alone.
    static Result<TcpListener> open(const SocketAddress& address);

    /// The stream sends what it is given at once.
    std::optional<TcpStream> accept() const;

    const SocketAddress& address() const { return address_; } ///< With the port that the system chose for port 0.
    NativeSocket native() const { return socket_.native(); }

private:
    TcpListener(Socket socket, const SocketAddress& address) : socket_(std::move(socket)), address_(address) {}

    Socket socket_;
    SocketAddress address_;
};

} // namespace tactus::os
