#pragma once

#include "base/result.h"
#include "os/ip_address.h"
#include "os/socket.h"

#include <span>

namespace tactus::os {

/// A UDP socket, on IPv4 or IPv6. No call blocks.
class UdpSocket {
public:
    static constexpr std::size_t max_datagram_bytes = 4096;

    struct Datagram {
        std::span<const std::uint8_t> bytes; ///< Until the next receive(). Empty in place of one that was too long.
        SocketAddress sender;
        IpAddress local; ///< What it was sent to, if the socket is on every address.
    };

    enum class Use : std::uint8_t {
        unicast,   ///< No other socket can have its port.
        broadcast, ///< It may send broadcasts, and shares its port with others of its kind, which each hear them all.
    };

    /// On ::, it takes IPv4 too. The error gives the reason alone.
    static Result<UdpSocket> open(const SocketAddress& address, Use use = Use::unicast);

    std::optional<Datagram> receive();

    /// From `local`, as a Datagram gave it, or else from where the system chooses. What cannot be sent is lost.
    void send(const SocketAddress& to, std::span<const std::uint8_t> bytes, const IpAddress& local = {}) const;

    const SocketAddress& address() const { return address_; } ///< With the port that the system chose for port 0.
    NativeSocket native() const { return socket_.native(); }

private:
    static constexpr int buffer_bytes = 4 << 20;

    UdpSocket(Socket socket, const SocketAddress& address) : socket_(std::move(socket)), address_(address) {}

    Socket socket_;
    SocketAddress address_;
    std::vector<std::uint8_t> received_ = std::vector<std::uint8_t>(max_datagram_bytes);
};

} // namespace tactus::os
