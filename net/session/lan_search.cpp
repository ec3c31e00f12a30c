#include "net/session/lan_search.h"

#include "net/transport/lan.h"

#include <algorithm>

namespace tactus::net {

Address LanList::Host::address() const {
    return {os::to_string(source.host) + (source.scope != 0 ? "%" + std::to_string(source.scope) : ""), source.port};
}

void LanList::read(const os::SocketAddress& sender, ByteSpan reply, ByteSpan query, Time now) {
    std::optional<ServerStatus> status = decode_status(reply, query);
    if (!status) {
        return;
    }
    const auto known = std::ranges::find_if(hosts_, [&](const Host& host) {
        return host.source == sender || (host.status.process == status->process && host.source.port == sender.port);
    });
    const auto is_at_sender = [&](const Host& host) { return host.source.host == sender.host; };
    if (known == hosts_.end()) {
        if (hosts_.size() < max_hosts &&
            static_cast<std::size_t>(std::ranges::count_if(hosts_, is_at_sender)) < max_hosts_per_address) {
            hosts_.push_back({sender, std::move(*status), now});
        }
    } else if (known->source == sender || (sender.host.is_v4() && !known->source.host.is_v4())) {
        *known = {sender, std::move(*status), now};
    }
}

void LanList::forget_silent(Time now) {
    std::erase_if(hosts_, [now](const Host& host) { return now - host.heard_at > memory; });
}

LanSearch::LanSearch() {
    for (const os::IpAddress& everywhere : {os::IpAddress::v4({}), os::IpAddress{}}) {
        Result<os::UdpSocket> socket = os::UdpSocket::open({everywhere}, os::UdpSocket::Use::broadcast);
        if (socket && socket->address().host == everywhere) { // A machine without IPv6 gives IPv4 again.
            sockets_.push_back(std::move(socket).value());
        }
    }
}

void LanSearch::update(Time now) {
    constexpr int max_reads = 128; // For each socket, so that a flood cannot hold up a frame.
    for (os::UdpSocket& socket : sockets_) {
        for (int count = 0; count < max_reads && !query_.empty(); ++count) {
            const std::optional<os::UdpSocket::Datagram> reply = socket.receive();
            if (!reply) {
                break;
            }
            list_.read(reply->sender, reply->bytes, query_, now);
        }
    }
    list_.forget_silent(now);
    if (now < next_query_at_) {
        return;
    }
    next_query_at_ = now + std::chrono::seconds(1);
    query_ = make_status_query();
    for (const os::SocketAddress& everyone : broadcast_addresses(os::interface_addresses(), lan_port)) {
        for (const os::UdpSocket& socket : sockets_) {
            if (socket.address().host.is_v4() == everyone.host.is_v4()) {
                socket.send(everyone, query_);
            }
        }
    }
}

} // namespace tactus::net
