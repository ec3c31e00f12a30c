#pragma once

#include "os/ip_address.h"

namespace tactus::net {

/// A range of addresses, such as 192.0.2.0/24 or 2001:db8::/32.
struct Prefix {
    os::IpAddress first;
    unsigned bits = 0; ///< Of its own kind of address: up to 32, or up to 128.

    bool contains(const os::IpAddress& address) const;

    friend bool operator==(const Prefix&, const Prefix&) = default;
};

Prefix prefix_around(const os::IpAddress& address, unsigned bits);

/// What limits and bans take for one client's address: an IPv4 address, or the /64 around an IPv6 one, since a machine
/// can have any address in that.
Prefix prefix_of(const os::IpAddress& address);

/// Reads "ADDRESS/BITS", or an address, for its prefix_of().
std::optional<Prefix> parse_prefix(std::string_view text);

/// One IPv4 address has no "/32".
std::string to_string(const Prefix& prefix);

/// The prefix_of() a Transport::host_of(), as text. What is no address stays as it is.
std::string prefix_text(const std::string& host);
bool share_a_prefix(const std::string& host, const std::string& other);

} // namespace tactus::net
