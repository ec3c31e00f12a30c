#pragma once

#include "net/protocol/status.h"
#include "net/transport/udp.h"
#include "os/udp.h"

namespace tactus::net {

/// The hosts and servers that have answered lately, each once, in the order that they were found.
class LanList {
public:
    static constexpr std::size_t max_hosts = 64;
    static constexpr std::size_t max_hosts_per_address = 8;
    static constexpr Time memory = std::chrono::milliseconds(3500);

    struct Host {
        os::SocketAddress source; ///< Its IPv4 one, if it answers on both kinds.
        ServerStatus status;
        Time heard_at{};

        Address address() const;
    };

    /// Takes any bytes.
    void read(const os::SocketAddress& sender, ByteSpan reply, ByteSpan query, Time now);
    void forget_silent(Time now);

    const std::vector<Host>& hosts() const { return hosts_; }

private:
    std::vector<Host> hosts_;
};

/// Asks this machine's networks for games, once a second, for as long as it is updated. No call blocks.
class LanSearch {
public:
    LanSearch();

    void update(Time now);

    const std::vector<LanList::Host>& hosts() const { return list_.hosts(); }

private:
    std::vector<os::UdpSocket> sockets_; ///< One for each kind of address.
    Bytes query_;
    Time next_query_at_ = Time::min();
    LanList list_;
};

} // namespace tactus::net
