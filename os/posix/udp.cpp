#include "os/udp.h"

#include "os/common/sockets.h"

#include <array>
#include <cstring>

namespace tactus::os {
namespace {

/// A datagram, its other end, and room for its local address in both forms.
struct AddressedMessage {
    AddressedMessage(const std::uint8_t* data, std::size_t size, const RawAddress& other)
        : bytes{const_cast<std::uint8_t*>(data), size}, remote(other) {
        header.msg_name = remote.get();
        header.msg_namelen = remote.size;
        header.msg_iov = &bytes;
        header.msg_iovlen = 1;
    }

    void use_control(std::size_t size) {
        header.msg_control = control.data();
        header.msg_controllen = size;
    }

    template <typename Info>
    void set_control(int level, int type, const Info& info) {
        use_control(CMSG_SPACE(sizeof(info)));
        auto* first = reinterpret_cast<cmsghdr*>(control.data());
        first->cmsg_level = level;
        first->cmsg_type = type;
        first->cmsg_len = CMSG_LEN(sizeof(info));
        std::memcpy(&control[CMSG_LEN(0)], &info, sizeof(info));
    }

    IpAddress local_address() {
        for (cmsghdr* item = CMSG_FIRSTHDR(&header); item != nullptr; item = CMSG_NXTHDR(&header, item)) {
            if (in_pktinfo narrow{}; item->cmsg_level == IPPROTO_IP && item->cmsg_type == IP_PKTINFO) {
                std::memcpy(&narrow, CMSG_DATA(item), sizeof(narrow));
                return from_raw(narrow.ipi_spec_dst); // For a broadcast too, it is one of our own.
            }
            if (in6_pktinfo wide{}; item->cmsg_level == IPPROTO_IPV6 && item->cmsg_type == IPV6_PKTINFO) {
                std::memcpy(&wide, CMSG_DATA(item), sizeof(wide));
                if (!from_raw(wide.ipi6_addr).is_v4()) {
                    return from_raw(wide.ipi6_addr);
                }
            }
        }
        return {};
    }

    iovec bytes;
    RawAddress remote;
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(in_pktinfo)) + CMSG_SPACE(sizeof(in6_pktinfo))> control{};
    msghdr header{};
};

} // namespace

Result<UdpSocket> UdpSocket::open(const SocketAddress& address, Use use) {
    Result<BoundSocket> bound = bind_socket(address, SOCK_DGRAM, use == Use::broadcast);
    if (!bound) {
        return bound.error();
    }
    auto& [socket, local] = *bound;
    if (local.host.is_any() && (!set_option(socket, IPPROTO_IP, IP_PKTINFO, 1) ||
                                (!local.host.is_v4() && !set_option(socket, IPPROTO_IPV6, IPV6_RECVPKTINFO, 1)))) {
        return Error{last_socket_error()};
    }
    set_option(socket, SOL_SOCKET, SO_RCVBUF, buffer_bytes);
    set_option(socket, SOL_SOCKET, SO_SNDBUF, buffer_bytes);
    return UdpSocket(std::move(socket), local);
}

std::optional<UdpSocket::Datagram> UdpSocket::receive() {
    AddressedMessage message(received_.data(), received_.size(), {});
    message.use_control(message.control.size());
    const ssize_t size = ::recvmsg(raw(socket_), &message.header, 0);
    if (size < 0) {
        return std::nullopt;
    }
    const bool is_cut = (message.header.msg_flags & MSG_TRUNC) != 0;
    return Datagram{std::span(received_).first(is_cut ? 0 : static_cast<std::size_t>(size)), message.remote.read(),
                    message.local_address()};
}

void UdpSocket::send(const SocketAddress& to, std::span<const std::uint8_t> bytes, const IpAddress& local) const {
    AddressedMessage message(bytes.data(), bytes.size(), {to, !address_.host.is_v4()});
    if (local.is_v4()) {
        message.set_control(IPPROTO_IP, IP_PKTINFO, in_pktinfo{.ipi_spec_dst = to_raw_v4(local)});
    } else if (!local.is_any()) {
        message.set_control(IPPROTO_IPV6, IPV6_PKTINFO, in6_pktinfo{.ipi6_addr = to_raw_v6(local)});
    }
    ::sendmsg(raw(socket_), &message.header, 0);
}

} // namespace tactus::os
