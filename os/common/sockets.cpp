#include "os/common/sockets.h"

#include <algorithm>
#include <cstring>

namespace tactus::os {
namespace {

constexpr std::size_t v4_offset = 12;

} // namespace

bool IpAddress::is_v4() const {
    return std::equal(bytes.begin(), bytes.begin() + v4_offset, v4({}).bytes.begin());
}

bool IpAddress::is_loopback() const {
    return is_v4() ? bytes[v4_offset] == 127 : *this == IpAddress{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}};
}

bool IpAddress::is_any() const {
    return *this == IpAddress{} || *this == v4({});
}

IpAddress from_raw(const in_addr& address) {
    IpAddress read = IpAddress::v4({});
    std::memcpy(&read.bytes[v4_offset], &address, sizeof(address));
    return read;
}

IpAddress from_raw(const in6_addr& address) {
    IpAddress read;
    std::memcpy(read.bytes.data(), &address, sizeof(address));
    return read;
}

in_addr to_raw_v4(const IpAddress& address) {
    in_addr made{};
    std::memcpy(&made, &address.bytes[v4_offset], sizeof(made));
    return made;
}

in6_addr to_raw_v6(const IpAddress& address) {
    in6_addr made{};
    std::memcpy(&made, address.bytes.data(), sizeof(made));
    return made;
}

RawAddress::RawAddress(const SocketAddress& address, bool is_for_v6_socket) {
    if (is_for_v6_socket) {
        storage.sin6_family = AF_INET6;
        storage.sin6_port = htons(address.port);
        storage.sin6_addr = to_raw_v6(address.host);
        storage.sin6_scope_id = address.scope;
        return;
    }
    sockaddr_in narrow{};
    narrow.sin_family = AF_INET;
    narrow.sin_port = htons(address.port);
    narrow.sin_addr = to_raw_v4(address.host);
    std::memcpy(&storage, &narrow, sizeof(narrow));
    size = sizeof(narrow);
}

SocketAddress RawAddress::read() const {
    if (storage.sin6_family == AF_INET6) {
        return {from_raw(storage.sin6_addr), ntohs(storage.sin6_port), storage.sin6_scope_id};
    }
    sockaddr_in narrow{};
    std::memcpy(&narrow, &storage, sizeof(narrow));
    return {from_raw(narrow.sin_addr), ntohs(narrow.sin_port)};
}

std::optional<IpAddress> parse_ip_address(std::string_view text) {
    const std::string terminated(text);
    if (text.find('\0') != std::string_view::npos) {
        return std::nullopt;
    }
    if (in_addr narrow{}; ::inet_pton(AF_INET, terminated.c_str(), &narrow) == 1) {
        return from_raw(narrow);
    }
    in6_addr wide{};
    return ::inet_pton(AF_INET6, terminated.c_str(), &wide) == 1 ? std::optional(from_raw(wide)) : std::nullopt;
}

std::string to_string(const IpAddress& address) {
    std::array<char, INET6_ADDRSTRLEN> text{};
    ::inet_ntop(address.is_v4() ? AF_INET : AF_INET6, &address.bytes[address.is_v4() ? v4_offset : 0], text.data(),
                text.size());
    return text.data();
}

std::vector<SocketAddress> look_up(const std::string& name, std::uint16_t port) {
    start_sockets();
    addrinfo wanted{};
    wanted.ai_socktype = SOCK_DGRAM;
    addrinfo* first = nullptr;
    if (::getaddrinfo(name.c_str(), nullptr, &wanted, &first) != 0) {
        return {};
    }
    std::vector<SocketAddress> found;
    for (const addrinfo* entry = first; entry != nullptr; entry = entry->ai_next) {
        if (entry->ai_family == AF_INET || entry->ai_family == AF_INET6) {
            RawAddress address;
            std::memcpy(&address.storage, entry->ai_addr, entry->ai_addrlen);
            found.push_back(address.read());
            found.back().port = port;
        }
    }
    ::freeaddrinfo(first);
    return found;
}

bool set_option(const Socket& socket, int level, int option, int value) {
    return ::setsockopt(raw(socket), level, option, reinterpret_cast<const char*>(&value), sizeof(value)) == 0;
}

Result<BoundSocket> bind_socket(SocketAddress address, int type, bool is_for_broadcasts) {
    start_sockets();
    Socket socket = open_socket(address.host.is_v4() ? AF_INET : AF_INET6, type, is_for_broadcasts);
    if (!socket && address.host == IpAddress{}) {
        address.host = IpAddress::v4({});
        socket = open_socket(AF_INET, type, is_for_broadcasts);
    }
    RawAddress local(address, !address.host.is_v4());
    if (!socket || (address.host == IpAddress{} && !set_option(socket, IPPROTO_IPV6, IPV6_V6ONLY, 0)) ||
        ::bind(raw(socket), local.get(), local.size) != 0 ||
        ::getsockname(raw(socket), local.get(), &local.size) != 0) {
        return Error{last_socket_error()};
    }
    if (is_for_broadcasts) {
        set_option(socket, SOL_SOCKET, SO_BROADCAST, 1);
    }
    return BoundSocket{std::move(socket), local.read()};
}

} // namespace tactus::os
