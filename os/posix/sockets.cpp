#include "os/common/sockets.h"

#include "os/common/system.h"
#include "os/handle.h"

#include <cerrno>

namespace tactus::os {

Socket::~Socket() {
    const Handle closed(native_);
}

void start_sockets() {}

Socket open_socket(int family, int type, bool is_shared) {
    Socket socket(::socket(family, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    if (socket && (is_shared || type == SOCK_STREAM)) { // A stream's last connections may still linger.
        set_option(socket, SOL_SOCKET, SO_REUSEADDR, 1);
    }
    return socket;
}

std::string last_socket_error() {
    if (errno == EADDRINUSE) {
        return port_in_use;
    }
    return errno == EADDRNOTAVAIL ? "this machine has no such address" : last_error();
}

} // namespace tactus::os
