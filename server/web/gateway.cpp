#include "server/web/gateway.h"

#include "net/transport/udp_port.h"
#include "server/web/data_channel_port.h"
#include "server/web/page_server.h"

namespace tactus::server {
namespace {

struct PortPair {
    os::TcpListener tcp;
    os::UdpSocket udp;
};

/// With one number. The error gives the reason alone.
Result<PortPair> open_port_pair(const os::SocketAddress& address) {
    for (int tries_left = address.port == 0 ? 20 : 1;;) {
        Result<os::TcpListener> tcp = os::TcpListener::open(address);
        if (!tcp) {
            return Error{tcp.error().message + " (TCP)"};
        }
        Result<os::UdpSocket> udp = os::UdpSocket::open(tcp->address());
        if (udp) {
            return PortPair{std::move(tcp).value(), std::move(udp).value()};
        }
        if (--tries_left == 0) {
            return Error{udp.error().message + " (UDP)"};
        }
    }
}

class BrowserGateway final : public Gateway {
public:
    BrowserGateway(const Options& options, PortPair ports, Page page, const os::SocketSet& requests,
                   const os::SocketSet& sockets)
        : address_(net::numeric_address(ports.tcp.address())), page_(std::move(page)) {
        const SessionLimits limits(options.max_sessions, options.max_sessions_per_host);
        // Loss and delay act below DTLS and SCTP, as a network's would. TCP is the system's, so there they act above.
        ports_.push_back(data_channel_port(net::impair(net::udp_server_port(std::move(ports.udp)), options.impairment),
                                           limits, options.log));
        const auto arrivals = std::make_shared<WebSocketArrivals>();
        ports_.push_back(net::impair(web_socket_port(arrivals, sockets, limits, options.log), options.impairment));
        server_.emplace(std::move(ports.tcp), requests, arrivals,
                        PageServer::Options{max_requests, options.max_sessions_per_host == 0 ? 0 : max_requests / 4,
                                            options.trusted_proxies, options.log});
    }

    std::vector<std::unique_ptr<net::DatagramPort>> take_ports() override { return std::exchange(ports_, {}); }

    void start(const net::Key& server_key, bool needs_password) override {
        name_server(page_, address_.port, server_key, needs_password);
        server_->start(std::move(page_));
    }

    net::Address address() const override { return address_; }

private:
    net::Address address_;
    Page page_;
    std::vector<std::unique_ptr<net::DatagramPort>> ports_;
    std::optional<PageServer> server_;
};

} // namespace

Result<std::unique_ptr<Gateway>> Gateway::open(const Options& options) {
    const Result<os::SocketAddress> local = net::resolve_local(options.address);
    Result<PortPair> ports = local ? open_port_pair(*local) : local.error();
    const Result<os::SocketSet> requests = ports ? os::SocketSet::create() : ports.error();
    const Result<os::SocketSet> sockets = requests ? os::SocketSet::create() : requests.error();
    if (!sockets) {
        return Error{"cannot take browsers on " + net::to_string(options.address) + ": " + sockets.error().message +
                     "; give --web a port that differs from --port (0 picks a free one)"};
    }
    Result<Page> page = options.game.empty() ? Page() : export_page(options.game);
    if (!page) {
        return Error{"cannot make the game's page: " + page.error().message +
                     ". To take only browsers whose page is on another host, add --no-page"};
    }
    return std::unique_ptr<Gateway>(std::make_unique<BrowserGateway>(options, std::move(ports).value(),
                                                                     std::move(page).value(), *requests, *sockets));
}

} // namespace tactus::server
