#include "os/interfaces.h"

#include "os/common/sockets.h"

#include <ifaddrs.h>
#include <net/if.h>

#include <bit>
#include <cstring>

namespace tactus::os {
namespace {

IpAddress host_in(const sockaddr* address) {
    RawAddress copy;
    std::memcpy(&copy.storage, address, address->sa_family == AF_INET6 ? sizeof(sockaddr_in6) : sizeof(sockaddr_in));
    return copy.read().host;
}

unsigned bits_of_mask(const sockaddr* mask) {
    const IpAddress read = host_in(mask);
    int bits = 0;
    for (std::size_t byte = mask->sa_family == AF_INET6 ? 0 : 12; byte < read.bytes.size(); ++byte) {
        bits += std::popcount(read.bytes[byte]);
    }
    return static_cast<unsigned>(bits);
}

} // namespace

std::vector<InterfaceAddress> interface_addresses() {
    ifaddrs* first = nullptr;
    if (::getifaddrs(&first) != 0) {
        return {};
    }
    std::vector<InterfaceAddress> found;
    for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
        const int family = entry->ifa_addr != nullptr && entry->ifa_netmask != nullptr ? entry->ifa_addr->sa_family : 0;
        const auto is = [entry](unsigned flag) { return (entry->ifa_flags & flag) != 0; };
        if ((family == AF_INET || family == AF_INET6) && is(IFF_RUNNING) && !is(IFF_LOOPBACK)) {
            found.push_back({host_in(entry->ifa_addr), bits_of_mask(entry->ifa_netmask),
                             ::if_nametoindex(entry->ifa_name), is(IFF_BROADCAST)});
        }
    }
    ::freeifaddrs(first);
    return found;
}

} // namespace tactus::os
