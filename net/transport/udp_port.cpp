#include "net/transport/udp_port.h"

#include "net/transport/lan.h"

#include <atomic>
#include <thread>

namespace tactus::net {
namespace {

class UdpServerPort final : public DatagramPort {
public:
    UdpServerPort(os::UdpSocket socket, std::optional<LanQueries> lan)
        : socket_(std::move(socket)), lan_(std::move(lan)) {}

    std::optional<Datagram> receive(Time now) override {
        const std::optional<os::UdpSocket::Datagram> datagram = socket_.receive();
        if (!datagram) {
            return lan_ ? lan_->receive(now) : std::nullopt;
        }
        return Datagram{{.remote = datagram->sender, .local = datagram->local}, datagram->bytes};
    }

    void send(const Route& route, ByteSpan bytes, Time /*now*/) override {
        socket_.send(route.remote, bytes, route.local);
    }

private:
    os::UdpSocket socket_;
    std::optional<LanQueries> lan_;
};

/// Shared with the thread that looks, which nobody waits for.
struct Lookup {
    std::vector<os::SocketAddress> found;
    std::atomic<bool> is_done = false;
};

class UdpClientPort final : public DatagramPort {
public:
    Result<void> open(const std::vector<os::SocketAddress>& addresses) {
        std::string reason;
        for (const os::SocketAddress& server : addresses) {
            if (Result<os::UdpSocket> socket = os::UdpSocket::open({local_host_for(server.host)})) {
                paths_.push_back({server, std::move(socket).value()});
            } else {
                reason = socket.error().message;
            }
        }
        return paths_.empty() ? Error{"cannot open a UDP socket: " + reason} : Result<void>();
    }

    void look_up(const Address& server) {
        name_ = server.host;
        lookup_ = std::make_shared<Lookup>();
        std::thread([lookup = lookup_, server] {
            if (Result<std::vector<os::SocketAddress>> found = resolve(server)) {
                lookup->found = std::move(found).value();
            }
            lookup->is_done = true;
        }).detach();
    }

    std::optional<Datagram> receive(Time /*now*/) override {
        if (lookup_ && lookup_->is_done) {
            finish_lookup();
        }
        for (Path& path : paths_) {
            if (const std::optional<os::UdpSocket::Datagram> datagram = path.socket.receive()) {
                const bool is_from_server = datagram->sender.host == path.server.host &&
                                            datagram->sender.port == path.server.port &&
                                            (chosen_ == nullptr || chosen_ == &path);
                chosen_ = is_from_server ? &path : chosen_;
                return Datagram{{}, is_from_server ? datagram->bytes : ByteSpan()};
            }
        }
        return std::nullopt;
    }

    void send(const Route& /*route*/, ByteSpan bytes, Time /*now*/) override {
        for (const Path& path : paths_) {
            if (chosen_ == nullptr || chosen_ == &path) {
                path.socket.send(path.server, bytes);
            }
        }
    }

    void redial() override { chosen_ = nullptr; }
    bool is_ready() const override { return !paths_.empty(); }
    std::string failure() const override { return failure_; }

private:
    struct Path {
        os::SocketAddress server;
        os::UdpSocket socket;
    };

    /// A client of a server on this machine is not open to the network.
    static os::IpAddress local_host_for(const os::IpAddress& server) {
        if (server.is_v4()) {
            return server.is_loopback() ? os::IpAddress::v4({127, 0, 0, 1}) : os::IpAddress::v4({});
        }
        return server.is_loopback() ? server : os::IpAddress{};
    }

    void finish_lookup() {
        const std::vector<os::SocketAddress> found = std::exchange(lookup_, nullptr)->found;
        if (found.empty()) {
            failure_ = "Cannot find the host '" + name_ + "'. Check its name, and that you are online.";
        } else if (const Result<void> opened = open(found); !opened) {
            failure_ = "Cannot reach " + name_ + ": " + opened.error().message + ".";
        }
    }

    std::vector<Path> paths_;
    const Path* chosen_ = nullptr;
    std::string name_;
    std::shared_ptr<Lookup> lookup_;
    std::string failure_;
};

} // namespace

Result<std::vector<os::SocketAddress>> resolve(const Address& address) {
    if (const std::optional<os::IpAddress> numeric = os::parse_ip_address(address.host)) {
        return std::vector<os::SocketAddress>{{*numeric, address.port}};
    }
    std::vector<os::SocketAddress> best;
    for (const os::SocketAddress& found : os::look_up(address.host, address.port)) {
        if (best.empty() || (best.size() == 1 && best.front().host.is_v4() != found.host.is_v4())) {
            best.push_back(found);
        }
    }
    if (best.empty()) {
        return Error{"cannot find the host '" + address.host + "'; expected an IP address, or a name that has one"};
    }
    return best;
}

Result<os::SocketAddress> resolve_local(const Address& address) {
    const Result<std::vector<os::SocketAddress>> found = resolve(address);
    if (!found) {
        return found.error();
    }
    return found->back().host.is_v4() ? found->back() : found->front();
}

Address numeric_address(const os::SocketAddress& address) {
    return {os::to_string(address.host), address.port};
}

std::unique_ptr<DatagramPort> udp_server_port(os::UdpSocket socket) {
    return std::make_unique<UdpServerPort>(std::move(socket), std::nullopt);
}

Result<UdpServer> open_udp_server(const Address& address, bool hears_lan) {
    const Result<os::SocketAddress> local = resolve_local(address);
    if (!local) {
        return local.error();
    }
    Result<os::UdpSocket> socket = os::UdpSocket::open(*local);
    const Result<os::SocketSet> watched = socket ? os::SocketSet::create() : socket.error();
    if (!watched) {
        return Error{"cannot listen on " + to_string(address) + ": " + watched.error().message};
    }
    watched->add(socket->native());
    std::optional<LanQueries> lan = hears_lan ? LanQueries::open(socket->address().host) : std::nullopt;
    if (lan) {
        watched->add(lan->native());
    }
    UdpServer server{.address = numeric_address(socket->address()), .wait = [sockets = *watched](Time longest) {
                         sockets.readable(std::chrono::floor<std::chrono::milliseconds>(longest));
                     }};
    server.port = std::make_unique<UdpServerPort>(std::move(socket).value(), std::move(lan));
    return server;
}

Result<std::unique_ptr<DatagramPort>> udp_client_port(const std::vector<os::SocketAddress>& server) {
    auto port = std::make_unique<UdpClientPort>();
    if (const Result<void> opened = port->open(server); !opened) {
        return opened.error();
    }
    return std::unique_ptr<DatagramPort>(std::move(port));
}

Result<std::unique_ptr<DatagramPort>> udp_client_port(const Address& server) {
    if (os::parse_ip_address(server.host)) {
        return udp_client_port(resolve(server).value());
    }
    auto port = std::make_unique<UdpClientPort>();
    port->look_up(server);
    return std::unique_ptr<DatagramPort>(std::move(port));
}

} // namespace tactus::net
