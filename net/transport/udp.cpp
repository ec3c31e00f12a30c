#include "net/transport/udp.h"

#include "base/parse_number.h"
#include "net/transport/enet_transport.h"
#include "net/transport/page_port.h"
#include "net/transport/udp_port.h"
#include "os/process.h"
#include "os/traits.h"

#include <algorithm>

namespace tactus::net {

Result<Address> parse_address(std::string_view text) {
    std::string_view host = text;
    std::string_view rest;
    bool is_valid = true;
    if (text.starts_with('[')) {
        const std::size_t end = text.find(']');
        is_valid = end != std::string_view::npos && text.substr(0, end).find(':') != std::string_view::npos;
        host = text.substr(1, end - 1);
        rest = is_valid ? text.substr(end + 1) : "";
    } else if (std::ranges::count(text, ':') == 1) {
        host = text.substr(0, text.find(':'));
        rest = text.substr(host.size());
    }
    Address address{.host = std::string(host)};
    if (host.find(':') != std::string_view::npos) { // Each IPv6 address has one spelling, so that its key is found.
        const std::size_t zone = std::min(host.find('%'), host.size());
        const std::optional<os::IpAddress> numeric = os::parse_ip_address(host.substr(0, zone));
        address.host = numeric ? os::to_string(*numeric) + std::string(host.substr(zone)) : "";
    }
    if (!rest.empty()) {
        address.port = rest.starts_with(':') ? parse_number<std::uint16_t>(rest.substr(1)).value_or(0) : 0;
    }
    if (!is_valid || address.host.empty() || address.port == 0) {
        return Error{
            "'" + std::string(text) +
            "' is not an address; expected HOST:PORT, with a name, an IPv4 address or an IPv6 one in brackets, "
            "and a port from 1 to 65535"};
    }
    return address;
}

std::string to_string(const Address& address) {
    const bool is_v6 = address.host.find(':') != std::string::npos;
    return (is_v6 ? "[" + address.host + "]" : address.host) + ":" + std::to_string(address.port);
}

bool is_loopback(const Address& address) {
    const std::optional<os::IpAddress> numeric = os::parse_ip_address(address.host);
    return numeric ? numeric->is_loopback() : address.host == "localhost";
}

Result<UdpListener> listen_udp(const Address& address, ListenOptions options, const Impairment& impairment) {
    if constexpr (os::is_web) {
        return Error{"a page cannot host"};
    }
    Result<UdpServer> server = open_udp_server(address, options.answer_status != nullptr);
    if (!server) {
        return server.error();
    }
    return UdpListener{listen_over(impair(std::move(server->port), impairment), std::move(options)), server->address,
                       server->wait};
}

Result<std::unique_ptr<Transport>> dial_udp(const Address& server, const Impairment& impairment) {
    if constexpr (os::is_web) {
        return dial_over(impair(page_port(server), impairment));
    }
    Result<std::unique_ptr<DatagramPort>> port = udp_client_port(server);
    if (!port) {
        return port.error();
    }
    return dial_over(impair(std::move(port).value(), impairment));
}

Result<std::optional<Time>> ask_udp(const Address& server, ByteSpan query, Time patience,
                                    const std::function<bool(ByteSpan)>& is_answer) {
    constexpr Time resend_interval = std::chrono::milliseconds(500);
    constexpr Time poll_interval = std::chrono::microseconds(200);
    const Result<std::vector<os::SocketAddress>> resolved = resolve(server);
    const Result<std::unique_ptr<DatagramPort>> port = resolved ? udp_client_port(*resolved) : resolved.error();
    if (!port) {
        return port.error();
    }
    for (const Time end = steady_now() + patience; steady_now() < end;) {
        const Time sent_at = steady_now();
        (*port)->send({}, query, sent_at);
        for (Time now = sent_at; now < sent_at + resend_interval; now = steady_now()) {
            if (const std::optional<DatagramPort::Datagram> reply = (*port)->receive(now); !reply) {
                os::sleep_for(poll_interval);
            } else if (is_answer(reply->bytes)) {
                return std::optional(steady_now() - sent_at);
            }
        }
    }
    return std::optional<Time>();
}

} // namespace tactus::net
