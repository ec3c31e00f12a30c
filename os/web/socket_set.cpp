#include "os/socket.h"

// A page has no sockets. So no set is made, and the rest is never called.

namespace tactus::os {

Result<SocketSet> SocketSet::create() {
    return Error{"a page has no sockets"};
}

bool SocketSet::add(NativeSocket /*socket*/, std::uint64_t /*tag*/) const {
    return false;
}

void SocketSet::remove(NativeSocket /*socket*/) const {}

std::vector<std::uint64_t> SocketSet::readable(std::chrono::milliseconds /*wait*/) const {
    return {};
}

} // namespace tactus::os
