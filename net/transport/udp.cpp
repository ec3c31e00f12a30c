#include "net/transport/udp.h"

#include "base/parse_number.h"
#include "net/transport/enet_transport.h"
#include "net/transport/shared_port.h"

#include <enet/enet.h>

#include <algorithm>

namespace tactus::net {
namespace {

Result<ENetAddress> resolve(const Address& address) {
    static const bool has_started = enet_initialize() == 0;
    if (!has_started) {
        return Error{"the system's networking did not start"};
    }
    ENetAddress resolved{.host = 0, .port = address.port};
    if (enet_address_set_host_ip(&resolved, address.host.c_str()) != 0 &&
        enet_address_set_host(&resolved, address.host.c_str()) != 0) {
        return Error{"cannot find the host '" + address.host + "'; expected an IPv4 address, or a name that has one"};
    }
    return resolved;
}

/// A client of a server on this machine is not open to the network.
Result<EnetHostPointer> make_client_host(const Address& server) {
    const ENetAddress loopback{.host = ENET_HOST_TO_NET_32(0x7F000001), .port = 0};
    Result<EnetHostPointer> host = make_enet_host(is_loopback(server) ? std::optional(loopback) : std::nullopt, 1);
    if (!host) {
        return Error{"cannot open a UDP socket: " + host.error().message};
    }
    return host;
}

Result<UdpListener> listen_with_one_host(const ENetAddress& local, ListenOptions options) {
    Result<EnetHostPointer> host = make_enet_host(local, options.max_peers);
    if (!host) {
        return host.error();
    }
    UdpListener listener{.address = numeric_address((*host)->address),
                         .wait = [socket = (*host)->socket](Time longest) { wait_for_datagram(socket, longest); }};
    listener.transport = std::make_unique<EnetTransport>(std::move(*host), std::nullopt, std::move(options));
    return listener;
}

} // namespace

Result<Address> parse_address(std::string_view text) {
    const std::size_t colon = text.find(':');
    Address address{.host = std::string(text.substr(0, colon))};
    bool is_valid = !address.host.empty();
    if (colon != std::string_view::npos) {
        address.port = parse_number<std::uint16_t>(text.substr(colon + 1)).value_or(0);
        is_valid = is_valid && address.port != 0;
    }
    if (!is_valid) {
        return Error{"'" + std::string(text) +
                     "' is not an address; expected HOST:PORT, with an IPv4 address or a name and a port from 1 to "
                     "65535"};
    }
    return address;
}

std::string to_string(const Address& address) {
    return address.host + ":" + std::to_string(address.port);
}

bool is_loopback(const Address& address) {
    ENetAddress numeric{};
    return address.host == "localhost" || (enet_address_set_host_ip(&numeric, address.host.c_str()) == 0 &&
                                           ENET_NET_TO_HOST_32(numeric.host) >> 24U == 127);
}

Result<UdpListener> listen_udp(const Address& address, ListenOptions options) {
    const Result<ENetAddress> resolved = resolve(address);
    if (!resolved) {
        return resolved.error();
    }
    options.max_peers = std::min<std::size_t>(options.max_peers, ENET_PROTOCOL_MAXIMUM_PEER_ID);
    Result<UdpListener> listener = resolved->host == ENET_HOST_ANY || options.max_peers > max_peers_per_enet_host
                                       ? listen_on_shared_port(*resolved, std::move(options))
                                       : listen_with_one_host(*resolved, std::move(options));
    if (!listener) {
        return Error{"cannot listen on " + to_string(address) + ": " + listener.error().message};
    }
    return listener;
}

Result<std::unique_ptr<Transport>> dial_udp(const Address& server) {
    const Result<ENetAddress> resolved = resolve(server);
    if (!resolved) {
        return resolved.error();
    }
    Result<EnetHostPointer> host = make_client_host(server);
    if (!host) {
        return host.error();
    }
    return std::unique_ptr<Transport>(std::make_unique<EnetTransport>(std::move(*host), *resolved));
}

Result<std::optional<Time>> ask_udp(const Address& server, ByteSpan query, Time patience,
                                    const std::function<bool(ByteSpan)>& is_answer) {
    constexpr Time resend_interval = std::chrono::milliseconds(500);
    const Result<ENetAddress> resolved = resolve(server);
    const Result<EnetHostPointer> made = resolved ? make_client_host(server) : resolved.error();
    if (!made) {
        return made.error();
    }
    const EnetHostPointer& host = *made;
    Bytes received(ENET_PROTOCOL_MAXIMUM_MTU);
    ENetBuffer in{};
    in.data = received.data();
    in.dataLength = received.size();
    for (const Time end = steady_now() + patience; steady_now() < end;) {
        const Time sent_at = steady_now();
        send_datagram(*host, *resolved, query);
        for (Time now = sent_at; now < sent_at + resend_interval; now = steady_now()) {
            wait_for_datagram(host->socket, sent_at + resend_interval - now);
            ENetAddress sender{};
            const int size = enet_socket_receive(host->socket, &sender, &in, 1);
            if (size > 0 && is_answer(ByteSpan(received).first(static_cast<std::size_t>(size)))) {
                return std::optional(steady_now() - sent_at);
            }
        }
    }
    return std::optional<Time>();
}

} // namespace tactus::net
