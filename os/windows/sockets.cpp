#include "os/common/sockets.h"

#include "os/tcp.h"
#include "os/windows/win32.h"

#include <map>
#include <mutex>
#include <system_error>

namespace tactus::os {
namespace {

/// Otherwise another program could bind the same address, and take what comes to it.
bool bind_exclusively(SOCKET socket) {
    const BOOL on = TRUE;
    return ::setsockopt(socket, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<const char*>(&on), sizeof(on)) == 0;
}

} // namespace

void allow_quick_rebind(std::intptr_t socket) {
    bind_exclusively(static_cast<SOCKET>(socket)); // Here SO_REUSEADDR would allow a port that is in use.
}

Socket::~Socket() {
    if (*this) {
        const int code = ::WSAGetLastError(); // The caller may be about to report it.
        ::closesocket(raw(*this));
        ::WSASetLastError(code);
    }
}

void start_sockets() {
    [[maybe_unused]] static const int outcome = [] { // If it fails, so does each later call, with the reason.
        WSADATA details{};
        return ::WSAStartup(MAKEWORD(2, 2), &details);
    }();
}

Socket open_socket(int family, int type, bool is_shared) {
    Socket socket(static_cast<NativeSocket>(
        ::WSASocketW(family, type, 0, nullptr, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT)));
    u_long on = 1;
    if (!socket || ::ioctlsocket(raw(socket), static_cast<long>(FIONBIO), &on) != 0 ||
        !(is_shared ? set_option(socket, SOL_SOCKET, SO_REUSEADDR, 1) : bind_exclusively(raw(socket)))) {
        return {};
    }
    return socket;
}

std::string last_socket_error() {
    switch (const int code = ::WSAGetLastError()) {
    case WSAEADDRINUSE:
    case WSAEACCES: // Another program has bound it exclusively, or the system has reserved it.
        return port_in_use;
    case WSAEADDRNOTAVAIL:
        return "this machine has no such address";
    default:
        return std::system_category().message(code);
    }
}

struct SocketSet::Members {
    std::mutex mutex;
    std::map<NativeSocket, std::uint64_t> tags;
};

Result<SocketSet> SocketSet::create() {
    return SocketSet(std::make_shared<Members>());
}

bool SocketSet::add(NativeSocket socket, std::uint64_t tag) const {
    const std::scoped_lock lock(members_->mutex);
    members_->tags[socket] = tag;
    return true;
}

void SocketSet::remove(NativeSocket socket) const {
    const std::scoped_lock lock(members_->mutex);
    members_->tags.erase(socket);
}

std::vector<std::uint64_t> SocketSet::readable(std::chrono::milliseconds wait) const {
    std::vector<WSAPOLLFD> sockets;
    std::vector<std::uint64_t> tags;
    {
        const std::scoped_lock lock(members_->mutex);
        for (const auto& [socket, tag] : members_->tags) {
            sockets.push_back({.fd = static_cast<SOCKET>(socket), .events = POLLRDNORM});
            tags.push_back(tag);
        }
    }
    const DWORD milliseconds = to_milliseconds(wait);
    if (::WSAPoll(sockets.data(), static_cast<ULONG>(sockets.size()), static_cast<int>(milliseconds)) < 0) {
        ::Sleep(milliseconds); // With no socket that is open, it does not wait.
        return {};
    }
    std::vector<std::uint64_t> ready;
    for (std::size_t index = 0; index < sockets.size(); ++index) {
        if (sockets[index].revents != 0) {
            ready.push_back(tags[index]);
        }
    }
    return ready;
}

} // namespace tactus::os
