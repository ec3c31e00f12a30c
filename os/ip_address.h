#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::os {

/// An IPv6 address, or an IPv4 one in its mapped form, ::ffff:a.b.c.d.
struct IpAddress {
    std::array<std::uint8_t, 16> bytes{};

    static constexpr IpAddress v4(std::array<std::uint8_t, 4> parts) {
        return {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF, parts[0], parts[1], parts[2], parts[3]}};
    }

    bool is_v4() const;
    bool is_loopback() const;
    bool is_any() const; ///< 0.0.0.0 or ::

    friend bool operator==(const IpAddress&, const IpAddress&) = default;
    friend bool operator<(const IpAddress& left, const IpAddress& right) { return left.bytes < right.bytes; }
};

struct SocketAddress {
    IpAddress host;
    std::uint16_t port = 0;
    std::uint32_t scope = 0; ///< The interface of a link-local IPv6 address.

    friend bool operator==(const SocketAddress&, const SocketAddress&) = default;
};

/// Reads "192.0.2.7" or "2001:db8::7".
std::optional<IpAddress> parse_ip_address(std::string_view text);
std::string to_string(const IpAddress& address);

/// The addresses of a name, best first, or none. It can block for many seconds.
std::vector<SocketAddress> look_up(const std::string& name, std::uint16_t port);

} // namespace tactus::os
