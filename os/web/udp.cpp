#include "os/udp.h"

// A page has no UDP. So nothing here opens, and the rest is never called.

namespace tactus::os {

Result<UdpSocket> UdpSocket::open(const SocketAddress& /*address*/, Use /*use*/) {
    return Error{"a page has no UDP"};
}

std::optional<UdpSocket::Datagram> UdpSocket::receive() {
    return std::nullopt;
}

void UdpSocket::send(const SocketAddress& /*to*/, std::span<const std::uint8_t> /*bytes*/,
                     const IpAddress& /*local*/) const {}

} // namespace tactus::os
