#include "os/udp.h"

#include "os/common/sockets.h"

#include <mswsock.h>

#include <array>
#include <cstring>

namespace tactus::os {
namespace {

constexpr std::size_t control_header_bytes = sizeof(WSACMSGHDR);

constexpr std::size_t control_space(std::size_t bytes) {
    return (bytes + alignof(WSACMSGHDR) - 1) / alignof(WSACMSGHDR) * alignof(WSACMSGHDR);
}

/// A datagram, its other end, and room for its local address.
struct AddressedMessage {
    AddressedMessage(const std::uint8_t* data, std::size_t size, const RawAddress& other)
        : bytes{static_cast<ULONG>(size), reinterpret_cast<char*>(const_cast<std::uint8_t*>(data))}, remote(other) {
        header.name = remote.get();
        header.namelen = remote.size;
        header.lpBuffers = &bytes;
        header.dwBufferCount = 1;
    }

    void use_control(std::size_t size) { header.Control = {static_cast<ULONG>(size), control.data()}; }

    template <typename Info>
    void set_control(int level, int type, const Info& info) {
        const WSACMSGHDR first{control_header_bytes + sizeof(info), level, type};
        std::memcpy(control.data(), &first, sizeof(first));
        std::memcpy(&control[control_header_bytes], &info, sizeof(info));
        use_control(control_space(first.cmsg_len));
    }

    IpAddress local_address() const {
        WSACMSGHDR item{};
        for (std::size_t at = 0; at + control_header_bytes + sizeof(in6_addr) <= control.size() &&
                                 at + control_header_bytes <= header.Control.len;
             at += control_space(item.cmsg_len)) {
            std::memcpy(&item, &control[at], sizeof(item));
            // Both structures begin with the address.
            if (in_addr narrow{}; item.cmsg_level == IPPROTO_IP && item.cmsg_type == IP_PKTINFO) {
                std::memcpy(&narrow, &control[at + control_header_bytes], sizeof(narrow));
                return from_raw(narrow);
            }
            if (in6_addr wide{}; item.cmsg_level == IPPROTO_IPV6 && item.cmsg_type == IPV6_PKTINFO) {
                std::memcpy(&wide, &control[at + control_header_bytes], sizeof(wide));
                return from_raw(wide);
            }
            if (item.cmsg_len < control_header_bytes) {
                break;
            }
        }
        return {};
    }

    WSABUF bytes;
    RawAddress remote;
    alignas(WSACMSGHDR) std::array<char, 128> control{};
    WSAMSG header{};
};

/// It is the same for every UDP socket.
LPFN_WSARECVMSG receive_function(const Socket& socket) {
    static const LPFN_WSARECVMSG function = [&] {
        GUID name = WSAID_WSARECVMSG;
        LPFN_WSARECVMSG found = nullptr;
        DWORD size = 0;
        ::WSAIoctl(raw(socket), SIO_GET_EXTENSION_FUNCTION_POINTER, &name, sizeof(name), &found, sizeof(found), &size,
                   nullptr, nullptr);
        return found;
    }();
    return function;
}

/// By default, each ICMP reply from a peer that has gone makes a later read fail.
void ignore_resets(const Socket& socket) {
    constexpr DWORD connection_resets = IOC_IN | IOC_VENDOR | 12; // SIO_UDP_CONNRESET
    constexpr DWORD network_resets = IOC_IN | IOC_VENDOR | 15;    // SIO_UDP_NETRESET
    for (const DWORD reports : {connection_resets, network_resets}) {
        BOOL off = FALSE;
        DWORD size = 0;
        ::WSAIoctl(raw(socket), reports, &off, sizeof(off), nullptr, 0, &size, nullptr, nullptr);
    }
}

} // namespace

Result<UdpSocket> UdpSocket::open(const SocketAddress& address, Use use) {
    Result<BoundSocket> bound = bind_socket(address, SOCK_DGRAM, use == Use::broadcast);
    if (!bound) {
        return bound.error();
    }
    auto& [socket, local] = *bound;
    if (receive_function(socket) == nullptr) {
        return Error{last_socket_error()};
    }
    if (local.host.is_any()) { // The first fails if the machine has no IPv4.
        set_option(socket, IPPROTO_IP, IP_PKTINFO, 1);
        if (!local.host.is_v4()) {
            set_option(socket, IPPROTO_IPV6, IPV6_PKTINFO, 1);
        }
    }
    ignore_resets(socket);
    set_option(socket, SOL_SOCKET, SO_RCVBUF, buffer_bytes);
    set_option(socket, SOL_SOCKET, SO_SNDBUF, buffer_bytes);
    return UdpSocket(std::move(socket), local);
}

std::optional<UdpSocket::Datagram> UdpSocket::receive() {
    AddressedMessage message(received_.data(), received_.size(), {});
    message.use_control(message.control.size());
    DWORD size = 0;
    if (receive_function(socket_)(raw(socket_), &message.header, &size, nullptr, nullptr) != 0) {
        const int code = ::WSAGetLastError();
        return code == WSAEMSGSIZE || code == WSAECONNRESET ? std::optional(Datagram{}) : std::nullopt;
    }
    return Datagram{std::span(received_).first(size), message.remote.read(), message.local_address()};
}

void UdpSocket::send(const SocketAddress& to, std::span<const std::uint8_t> bytes, const IpAddress& local) const {
    AddressedMessage message(bytes.data(), bytes.size(), {to, !address_.host.is_v4()});
    if (local.is_v4()) {
        message.set_control(IPPROTO_IP, IP_PKTINFO, IN_PKTINFO{to_raw_v4(local), 0});
    } else if (!local.is_any()) {
        message.set_control(IPPROTO_IPV6, IPV6_PKTINFO, IN6_PKTINFO{to_raw_v6(local), 0});
    }
    DWORD size = 0;
    ::WSASendMsg(raw(socket_), &message.header, 0, &size, nullptr, nullptr);
}

} // namespace tactus::os
