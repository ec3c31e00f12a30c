#include "tests/support/browser.h"

#include "base/assert.h"
#include "os/tcp.h"
#include "server/web/dtls.h"
#include "server/web/sctp.h"
#include "server/web/stun.h"

#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

#include <array>
#include <deque>

namespace tactus::test {
namespace {

class DataChannelClient final : public net::DatagramPort {
public:
    explicit DataChannelClient(std::unique_ptr<net::DatagramPort> wire)
        : wire_(std::move(wire)),
          dtls_(server::Dtls::Role::browser, [this](net::ByteSpan bytes) { wire_->send({}, bytes, now_); }) {}

    std::optional<Datagram> receive(net::Time now) override {
        now_ = now;
        if (sctp_) {
            server::Sctp::run_timers(now);
        } else {
            dtls_.resend_if_due();
        }
        while (const std::optional<Datagram> datagram = wire_->receive(now)) {
            dtls_.read(datagram->bytes, [&](net::ByteSpan packet) {
                association().read(packet,
                                   [&](net::ByteSpan bytes) { waiting_.emplace_back(bytes.begin(), bytes.end()); });
                ++packets_;
            });
        }
        if (waiting_.empty()) {
            return std::nullopt;
        }
        received_ = std::move(waiting_.front());
        waiting_.pop_front();
        return Datagram{{}, received_};
    }

    void send(const net::Route& /*route*/, net::ByteSpan bytes, net::Time /*now*/) override {
        association().write(bytes);
    }

    void flush(net::Time now) override { wire_->flush(now); }
    bool is_ready() const override { return packets_ >= 3; } // SCTP's handshake.

private:
    server::Sctp& association() {
        return sctp_ ? *sctp_ : sctp_.emplace([this](net::ByteSpan packet) { dtls_.write(packet); });
    }

    net::Time now_{};
    std::unique_ptr<net::DatagramPort> wire_;
    server::Dtls dtls_;
    std::optional<server::Sctp> sctp_;
    std::size_t packets_ = 0;
    std::deque<net::Bytes> waiting_;
    net::Bytes received_;
};

class WebSocketClient final : public net::DatagramPort {
public:
    WebSocketClient(std::uint16_t port, const std::string& request) : stream_(os::Socket(dial_tcp(port)), {}) {
        stream_.write(net::Bytes(request.begin(), request.end()));
    }

    std::optional<Datagram> receive(net::Time /*now*/) override {
        std::array<std::uint8_t, 4096> bytes{};
        const std::optional<std::size_t> count = stream_.read(bytes);
        has_ended_ = !count;
        unread_.append(reinterpret_cast<const char*>(bytes.data()), count.value_or(0));
        if (const std::size_t end = is_open_ ? std::string::npos : unread_.find("\r\n\r\n"); end != std::string::npos) {
            is_open_ = unread_.starts_with("HTTP/1.1 101 ");
            unread_.erase(0, end + 4);
        }
        const auto byte = [&](std::size_t index) -> std::size_t {
            return index < unread_.size() ? static_cast<std::uint8_t>(unread_[index]) : 0;
        };
        const std::size_t head = byte(1) == 126 ? 4 : 2;
        const std::size_t size = head == 4 ? byte(2) << 8U | byte(3) : byte(1);
        if (!is_open_ || unread_.size() < head + size) {
            return std::nullopt;
        }
        received_.assign(unread_.data() + head, unread_.data() + head + size);
        unread_.erase(0, head + size);
        return Datagram{{}, received_};
    }

    void send(const net::Route& /*route*/, net::ByteSpan bytes, net::Time /*now*/) override {
        stream_.write(web_socket_frame(bytes));
    }

    bool is_ready() const override { return is_open_; }
    std::string failure() const override { return has_ended_ ? "closed" : ""; }

private:
    os::TcpStream stream_;
    bool is_open_ = false;
    bool has_ended_ = false;
    std::string unread_;
    net::Bytes received_;
};

} // namespace

net::Bytes stun_request() {
    net::Bytes request{0, 1, 0, 0, 0x21, 0x12, 0xA4, 0x42, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 0, 6, 0, 32};
    request.resize(request.size() + 32, 'u');
    server::seal_stun(request);
    return request;
}

std::unique_ptr<net::DatagramPort> dial_data_channel(std::unique_ptr<net::DatagramPort> wire) {
    return std::make_unique<DataChannelClient>(std::move(wire));
}

std::string web_socket_request(const std::string& more_headers) {
    return "GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: WebSocket\r\nConnection: keep-alive, Upgrade\r\n"
           "Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n" +
           more_headers + "\r\n";
}

net::Bytes web_socket_frame(net::ByteSpan message) {
    const auto low = static_cast<std::uint8_t>(message.size());
    const auto high = static_cast<std::uint8_t>(message.size() >> 8U);
    // The header ends with a mask of four zeros.
    net::Bytes frame = message.size() < 126 ? net::Bytes{0x82, static_cast<std::uint8_t>(0x80U | low), 0, 0, 0, 0}
                                            : net::Bytes{0x82, 0xFE, high, low, 0, 0, 0, 0};
    frame.insert(frame.end(), message.begin(), message.end());
    return frame;
}

std::unique_ptr<net::DatagramPort> dial_web_socket(std::uint16_t port, const std::string& more_headers) {
    return std::make_unique<WebSocketClient>(port, web_socket_request(more_headers));
}

int dial_tcp(std::uint16_t port) {
    const int socket = ::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const sockaddr_in server{.sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int on = 1;
    const bool is_open = ::connect(socket, reinterpret_cast<const sockaddr*>(&server), sizeof(server)) == 0 &&
                         ::setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof(on)) == 0 &&
                         ::fcntl(socket, F_SETFL, O_NONBLOCK) == 0;
    TACTUS_ASSERT(is_open);
    return socket;
}

} // namespace tactus::test
