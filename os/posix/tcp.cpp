#include "os/tcp.h"

#include "os/common/sockets.h"

#include <cerrno>

namespace tactus::os {
namespace {

std::optional<std::size_t> bytes_moved(ssize_t count) {
    if (count >= 0) {
        return static_cast<std::size_t>(count);
    }
    return errno == EAGAIN || errno == EINTR ? std::optional<std::size_t>(0) : std::nullopt;
}

} // namespace

void allow_quick_rebind(std::intptr_t socket) {
    const int yes = 1;
    ::setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof(yes));
}

std::optional<std::size_t> TcpStream::read(std::span<std::uint8_t> into) const {
    const ssize_t count = ::recv(raw(socket_), into.data(), into.size(), 0);
    return count == 0 ? std::nullopt : bytes_moved(count);
}

std::optional<std::size_t> TcpStream::write(std::span<const std::uint8_t> bytes) const {
    return bytes_moved(::send(raw(socket_), bytes.data(), bytes.size(), MSG_NOSIGNAL));
}

Result<TcpListener> TcpListener::open(const SocketAddress& address) {
    Result<BoundSocket> bound = bind_socket(address, SOCK_STREAM);
    if (!bound) {
        return bound.error();
    }
    if (::listen(raw(bound->socket), SOMAXCONN) != 0) {
        return Error{last_socket_error()};
    }
    return TcpListener(std::move(bound->socket), bound->address);
}

std::optional<TcpStream> TcpListener::accept() const {
    RawAddress remote;
    Socket socket(::accept4(raw(socket_), remote.get(), &remote.size, SOCK_NONBLOCK | SOCK_CLOEXEC));
    if (!socket) {
        return std::nullopt;
    }
    set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
    return TcpStream(std::move(socket), remote.read());
}

} // namespace tactus::os
