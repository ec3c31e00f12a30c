// What a server's --web port reads.

#include "base/assert.h"
#include "net/transport/enet_transport.h"
#include "server/web/data_channel_port.h"
#include "server/web/dtls.h"
#include "server/web/page.h"
#include "server/web/sctp.h"
#include "server/web/stun.h"
#include "server/web/web_socket.h"
#include "tests/fuzz/target.h"
#include "tests/support/browser.h"

#include <array>
#include <deque>

namespace tactus::fuzz {
namespace {

/// Each part of an input is a datagram. It counts the replies.
class InputPort final : public net::DatagramPort {
public:
    InputPort(ByteSpan input, std::size_t& replies) : parts_(split(input)), replies_(replies) {}

    std::optional<Datagram> receive(net::Time /*now*/) override {
        if (next_ == parts_.size()) {
            return std::nullopt;
        }
        return Datagram{{}, parts_[next_++]};
    }

    void send(const net::Route& /*route*/, ByteSpan /*bytes*/, net::Time /*now*/) override { ++replies_; }

private:
    std::vector<ByteSpan> parts_;
    std::size_t next_ = 0;
    std::size_t& replies_;
};

/// A request, and after it any frames.
bool run_http(ByteSpan input) {
    const std::vector<ByteSpan> parts = split(input);
    const Result<std::optional<server::HttpRequest>> request = server::read_http_request(text_of(parts.front()));
    if (!request || !*request) {
        return false;
    }
    const std::array proxies{net::Prefix{}};
    server::client_of(**request, {}, proxies);
    if (!server::accept_web_socket(**request)) {
        const server::Page page{{"/index.html", {"text/html", "plain", "packed"}}};
        return !server::reply_from(page, **request).body.empty();
    }
    server::WebSocket socket;
    bool has_message = false;
    for (const ByteSpan part : std::span(parts).subspan(1)) {
        socket.read(part, [&](ByteSpan message) {
            TACTUS_ASSERT(message.size() <= net::max_datagram_bytes);
            socket.write(message);
            has_message = true;
        });
    }
    return has_message;
}

std::vector<Bytes> http_seeds() {
    const std::string page =
        "GET /?a=b HTTP/1.1\r\nAccept-Encoding: br, gzip\r\nX-Forwarded-For: ::1, 192.0.2.7\r\n\r\n";
    const std::string upgrade = test::web_socket_request();
    Bytes socket(upgrade.begin(), upgrade.end());
    append_part(socket, test::web_socket_frame(Bytes(130, 1)));
    append_part(socket, Bytes{0x02, 0x81, 1, 2, 3, 4, 5, 0x89, 0x80, 0, 0, 0, 0, 0x80, 0x81, 0, 0, 0, 0, 6});
    return {Bytes(page.begin(), page.end()), socket};
}

/// What a stranger can send to the UDP port. Each part is also signed, as anyone could sign it.
bool run_data_channel(ByteSpan input) {
    for (const ByteSpan part : split(input)) {
        if (Bytes sealed(part.begin(), part.end()); sealed.size() >= 20) {
            server::seal_stun(sealed);
            TACTUS_ASSERT(server::answer_stun(sealed, {}).size() <= sealed.size());
        }
    }
    std::size_t replies = 0;
    server::data_channel_port(std::make_unique<InputPort>(input, replies), {1, 1},
                              [](server::LogLevel /*level*/, const std::string& /*text*/) {})
        ->receive({});
    return replies > 0;
}

std::vector<Bytes> data_channel_seeds() {
    Bytes hello;
    server::Dtls(server::Dtls::Role::browser, [&](ByteSpan bytes) {
        hello.assign(bytes.begin(), bytes.end());
    }).resend_if_due();
    return {test::stun_request(), hello};
}

std::uint32_t crc32c(ByteSpan bytes) {
    std::uint32_t sum = ~0U;
    for (const std::uint8_t byte : bytes) {
        sum ^= byte;
        for (int bit = 0; bit < 8; ++bit) {
            sum = (sum >> 1U) ^ ((sum & 1U) * 0x82F63B78U);
        }
    }
    return ~sum;
}

/// Each part is the chunks of a packet for an open association, with sequence numbers counted from the next one.
bool run_sctp(ByteSpan input) {
    constexpr std::size_t header_bytes = 12;
    constexpr std::size_t checksum_offset = 8;
    constexpr std::size_t sequence_offset = header_bytes + 4;
    std::array<std::deque<Bytes>, 2> sent;
    server::Sctp ours([&](ByteSpan packet) { sent[0].emplace_back(packet.begin(), packet.end()); });
    server::Sctp theirs([&](ByteSpan packet) { sent[1].emplace_back(packet.begin(), packet.end()); });
    bool has_message = false;
    const server::Sctp::Sink take = [&](ByteSpan /*message*/) { has_message = true; };
    while (!sent[0].empty() || !sent[1].empty()) {
        const std::size_t from = sent[0].empty() ? 1 : 0;
        const Bytes packet = std::move(sent[from].front());
        sent[from].pop_front();
        (from == 0 ? theirs : ours).read(packet, take);
    }
    theirs.write(Bytes{1});
    TACTUS_ASSERT(!sent[1].empty());
    const Bytes model = sent[1].front();
    for (const ByteSpan part : split(input)) {
        Bytes packet(model.begin(), model.begin() + checksum_offset);
        packet.resize(header_bytes);
        packet.insert(packet.end(), part.begin(), part.end());
        for (std::size_t at = sequence_offset; at < std::min(sequence_offset + 4, packet.size()); ++at) {
            packet[at] = static_cast<std::uint8_t>(packet[at] + model[at]);
        }
        const std::uint32_t checksum = crc32c(packet);
        for (std::size_t byte = 0; byte < sizeof(checksum); ++byte) {
            packet[checksum_offset + byte] = static_cast<std::uint8_t>(checksum >> (8 * byte));
        }
        ours.read(packet, take);
    }
    return has_message;
}

std::vector<Bytes> sctp_seeds() {
    Bytes seed{0, 7, 0, 20, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 53, 1, 2, 3, 4};               // DATA
    append_part(seed, Bytes{0, 6, 0, 20, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 53, 1, 2, 3, 4}); // A first fragment.
    append_part(seed, Bytes{192, 0, 0, 8, 0, 0, 0, 3});                                     // FORWARD-TSN
    return {seed};
}

/// Datagrams for ENet, on any transport.
bool run_enet(ByteSpan input) {
    std::size_t replies = 0;
    const std::unique_ptr<net::Transport> server = net::listen_over(std::make_unique<InputPort>(input, replies));
    bool has_message = false;
    while (const std::optional<net::Transport::Event> event = server->receive({})) {
        has_message = has_message || event->kind == net::Transport::Event::Kind::message;
    }
    return has_message;
}

std::vector<Bytes> enet_seeds() {
    Bytes seed{0x8F, 0xFF, 0, 0, 0x82, 0xFF, 0, 1, 0, 0, 0xFF, 0xFF, 0, 0, 4, 0, 0, 1, 0, 0, 0, 0, 0, 2}; // Connect
    seed.resize(52);
    append_part(seed, Bytes{0x80, 0, 0, 0, 1, 0xFF, 0, 1, 0, 1, 0x03, 0xE8}); // Acknowledge
    append_part(seed, Bytes{0x80, 0, 0, 0, 0x86, 0, 0, 1, 0, 2, 7, 7});       // A reliable message.
    return {seed};
}

constexpr std::array<Target, 4> browser_table{{
    {"http", run_http, http_seeds, 4},
    {"data_channel", run_data_channel, data_channel_seeds},
    {"sctp", run_sctp, sctp_seeds},
    {"enet", run_enet, enet_seeds},
}};

} // namespace

std::span<const Target> browser_targets() {
    return browser_table;
}

} // namespace tactus::fuzz
