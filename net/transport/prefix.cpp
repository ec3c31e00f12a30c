#include "net/transport/prefix.h"

#include "base/parse_number.h"

namespace tactus::net {
namespace {

unsigned bits_in(const os::IpAddress& address) {
    return address.is_v4() ? 32 : 128;
}

os::IpAddress first_of(os::IpAddress address, unsigned bits) {
    for (unsigned bit = 128 - bits_in(address) + bits; bit < 128; ++bit) {
        address.bytes[bit / 8] &= static_cast<std::uint8_t>(~(0x80U >> (bit % 8)));
    }
    return address;
}

} // namespace

bool Prefix::contains(const os::IpAddress& address) const {
    return address.is_v4() == first.is_v4() && first_of(address, bits) == first;
}

Prefix prefix_around(const os::IpAddress& address, unsigned bits) {
    return {first_of(address, bits), bits};
}

Prefix prefix_of(const os::IpAddress& address) {
    return prefix_around(address, address.is_v4() ? 32 : 64);
}

std::optional<Prefix> parse_prefix(std::string_view text) {
    const std::size_t slash = text.find('/');
    const std::optional<os::IpAddress> address = os::parse_ip_address(text.substr(0, slash));
    if (!address || slash == std::string_view::npos) {
        return address ? std::optional(prefix_of(*address)) : std::nullopt;
    }
    const std::optional<unsigned> bits = parse_number<unsigned>(text.substr(slash + 1));
    if (!bits || *bits > bits_in(*address)) {
        return std::nullopt;
    }
    return prefix_around(*address, *bits);
}

std::string to_string(const Prefix& prefix) {
    const bool is_one_v4 = prefix.first.is_v4() && prefix.bits == 32;
    return os::to_string(prefix.first) + (is_one_v4 ? "" : "/" + std::to_string(prefix.bits));
}

std::string prefix_text(const std::string& host) {
    const std::optional<Prefix> prefix = parse_prefix(host);
    return prefix ? to_string(*prefix) : host;
}

bool share_a_prefix(const std::string& host, const std::string& other) {
    if (host == other || host.find(':') == std::string::npos) {
        return host == other;
    }
    const std::optional<Prefix> prefix = parse_prefix(host);
    return prefix && prefix == parse_prefix(other);
}

} // namespace tactus::net
