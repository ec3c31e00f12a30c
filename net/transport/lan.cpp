#include "net/transport/lan.h"

#include "net/transport/prefix.h"
#include "net/transport/status_datagram.h"

#include <algorithm>

namespace tactus::net {
namespace {

bool is_link_local(const os::IpAddress& address) {
    return Prefix{os::IpAddress::v4({169, 254, 0, 0}), 16}.contains(address) ||
           Prefix{{{0xFE, 0x80}}, 10}.contains(address);
}

/// Whether a socket that is bound there has this address.
bool covers(const os::IpAddress& bound, const os::IpAddress& address) {
    return bound == address || (bound.is_any() && (address.is_v4() || !bound.is_v4()));
}

} // namespace

bool is_public(const os::IpAddress& address) {
    constexpr auto v4 = os::IpAddress::v4;
    // RFC 6890's blocks that are never routed on the internet, less those for documentation.
    constexpr auto unrouted = std::to_array<Prefix>({{v4({0, 0, 0, 0}), 8},
                                                     {v4({10, 0, 0, 0}), 8},
                                                     {v4({100, 64, 0, 0}), 10},
                                                     {v4({127, 0, 0, 0}), 8},
                                                     {v4({169, 254, 0, 0}), 16},
                                                     {v4({172, 16, 0, 0}), 12},
                                                     {v4({192, 0, 0, 0}), 24},
                                                     {v4({192, 168, 0, 0}), 16},
                                                     {v4({198, 18, 0, 0}), 15},
                                                     {v4({224, 0, 0, 0}), 3}});
    if (!address.is_v4()) {
        return Prefix{{{0x20}}, 3}.contains(address);
    }
    return std::ranges::none_of(unrouted, [&](const Prefix& block) { return block.contains(address); });
}

bool is_neighbour(const os::IpAddress& address, Interfaces own) {
    return std::ranges::any_of(own, [&](const os::InterfaceAddress& each) {
        return prefix_around(each.address, each.prefix_bits).contains(address);
    });
}

bool is_neighbour_url(std::string_view url, Interfaces own) {
    constexpr std::string_view scheme = "http://";
    if (!url.starts_with(scheme)) {
        return false;
    }
    url.remove_prefix(scheme.size());
    const std::optional<os::IpAddress> host = os::parse_ip_address(url.substr(0, url.find_first_of(":/")));
    return host && is_neighbour(*host, own);
}

std::vector<os::SocketAddress> broadcast_addresses(Interfaces own, std::uint16_t port) {
    constexpr os::IpAddress all_nodes{{0xFF, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};
    std::vector<os::SocketAddress> all;
    for (const os::InterfaceAddress& each : own) {
        os::SocketAddress everyone{all_nodes, port, each.index};
        if (each.address.is_v4()) {
            everyone = {each.address, port};
            for (unsigned bit = 96 + each.prefix_bits; bit < 128; ++bit) {
                everyone.host.bytes[bit / 8] |= static_cast<std::uint8_t>(0x80U >> (bit % 8));
            }
        }
        const bool has_broadcast = each.can_broadcast && (!each.address.is_v4() || each.prefix_bits <= 30);
        if (has_broadcast && std::ranges::count(all, everyone) == 0) {
            all.push_back(everyone);
        }
    }
    return all;
}

ReachableAddresses reachable_addresses(const os::IpAddress& bound, Interfaces own) {
    std::vector<os::InterfaceAddress> usable;
    if (!bound.is_any()) {
        usable.push_back({bound});
    }
    for (const os::InterfaceAddress& each : own) { // A link-local IPv6 address is no use without the friend's own zone.
        if (bound.is_any() && covers(bound, each.address) && (each.address.is_v4() || !is_link_local(each.address))) {
            usable.push_back(each);
        }
    }
    ReachableAddresses found{os::IpAddress::v4({127, 0, 0, 1})};
    int best = -1;
    for (const os::InterfaceAddress& each : usable) {
        const int merit =
            (is_link_local(each.address) ? 0 : 4) + (each.can_broadcast ? 2 : 0) + (each.address.is_v4() ? 1 : 0);
        if (merit > best) {
            best = merit;
            found.nearby = each.address;
        }
        if (auto& outside = each.address.is_v4() ? found.v4 : found.v6; !outside && is_public(each.address)) {
            outside = each.address;
        }
    }
    return found;
}

std::optional<LanQueries> LanQueries::open(const os::IpAddress& served) {
    if (served.is_loopback()) {
        return std::nullopt;
    }
    const os::IpAddress everywhere = served.is_v4() ? os::IpAddress::v4({}) : os::IpAddress{};
    Result<os::UdpSocket> socket = os::UdpSocket::open({everywhere, lan_port}, os::UdpSocket::Use::broadcast);
    return socket ? std::optional(LanQueries(std::move(socket).value(), served)) : std::nullopt;
}

std::optional<DatagramPort::Datagram> LanQueries::receive(Time now) {
    const std::optional<os::UdpSocket::Datagram> datagram = socket_.receive();
    if (!datagram) {
        return std::nullopt;
    }
    if (!is_status_query(datagram->bytes)) {
        return DatagramPort::Datagram{};
    }
    if (now >= networks_expire_) {
        networks_expire_ = now + std::chrono::seconds(5);
        networks_ = os::interface_addresses();
        // An IPv6 query comes from a link-local address, whichever of the link's addresses the server has.
        std::erase_if(networks_, [this](const os::InterfaceAddress& each) {
            return !covers(served_, each.address) &&
                   (served_.is_v4() || each.address.is_v4() || !is_link_local(each.address));
        });
    }
    if (!is_neighbour(datagram->sender.host, networks_)) {
        return DatagramPort::Datagram{};
    }
    return DatagramPort::Datagram{{.remote = datagram->sender}, datagram->bytes};
}

} // namespace tactus::net
