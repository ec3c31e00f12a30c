#include "os/interfaces.h"

#include "os/common/sockets.h"

#include <iphlpapi.h>

#include <algorithm>
#include <cstring>

namespace tactus::os {

std::vector<InterfaceAddress> interface_addresses() {
    constexpr ULONG wanted = GAA_FLAG_SKIP_ANYCAST | GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER;
    std::vector<IP_ADAPTER_ADDRESSES> adapters; // The first is one. The rest is room for what it points to.
    ULONG bytes = 16 << 10;
    ULONG outcome = ERROR_BUFFER_OVERFLOW;
    for (int tries = 0; tries < 3 && outcome == ERROR_BUFFER_OVERFLOW; ++tries) {
        adapters.resize(bytes / sizeof(IP_ADAPTER_ADDRESSES) + 1);
        outcome = ::GetAdaptersAddresses(AF_UNSPEC, wanted, nullptr, adapters.data(), &bytes);
    }
    std::vector<InterfaceAddress> found;
    for (const IP_ADAPTER_ADDRESSES* adapter = outcome == NO_ERROR ? adapters.data() : nullptr; adapter != nullptr;
         adapter = adapter->Next) {
        if (adapter->OperStatus != IfOperStatusUp || adapter->IfType == IF_TYPE_SOFTWARE_LOOPBACK) {
            continue;
        }
        const bool can_broadcast = adapter->IfType == IF_TYPE_ETHERNET_CSMACD || adapter->IfType == IF_TYPE_IEEE80211;
        for (const auto* entry = adapter->FirstUnicastAddress; entry != nullptr; entry = entry->Next) {
            RawAddress address;
            std::memcpy(&address.storage, entry->Address.lpSockaddr,
                        std::min(static_cast<std::size_t>(entry->Address.iSockaddrLength), sizeof(address.storage)));
            const IpAddress host = address.read().host;
            // Windows gives 255 for a prefix that it does not know.
            const unsigned bits = std::min<unsigned>(entry->OnLinkPrefixLength, host.is_v4() ? 32 : 128);
            found.push_back({host, bits, host.is_v4() ? adapter->IfIndex : adapter->Ipv6IfIndex, can_broadcast});
        }
    }
    return found;
}

} // namespace tactus::os
