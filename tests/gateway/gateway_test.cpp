#include "server/web/gateway.h"

#include "net/transport/enet_transport.h"
#include "net/transport/udp_port.h"
#include "os/process.h"
#include "server/web/page_server.h"
#include "server/web/stun.h"
#include "server/web/web_socket.h"
#include "tests/support/browser.h"

#include <gmock/gmock.h>

#include <list>

namespace tactus::server {
namespace {

using namespace std::chrono_literals;
using net::Bytes;
using testing::ElementsAre;
using testing::HasSubstr;
using Kind = net::Transport::Event::Kind;

os::IpAddress ip(const char* text) {
    return os::parse_ip_address(text).value();
}

template <typename Condition>
bool comes_about(Condition is_done) {
    for (const net::Time end = net::steady_now() + 20s; net::steady_now() < end; os::sleep_for(200us)) {
        if (is_done()) {
            return true;
        }
    }
    return false;
}

/// A gateway whose server sends back what it gets, and its clients. Its clock can be put forward.
struct EchoingGateway {
    struct Client {
        std::unique_ptr<net::Transport> transport;
        net::PeerId peer = 0;
        bool is_connected = false;
        bool was_refused = false;
        std::vector<Bytes> echoes;
    };

    explicit EchoingGateway(std::size_t max_per_host = 0, std::vector<net::Prefix> proxies = {})
        : gateway(Gateway::open({.address = {.port = 0},
                                 .max_sessions = 8,
                                 .max_sessions_per_host = max_per_host,
                                 .trusted_proxies = std::move(proxies),
                                 .log = [](LogLevel /*level*/, const std::string& /*text*/) {}})
                      .value()),
          server(net::listen_over(net::merge_ports(gateway->take_ports()))) {
        gateway->start({}, false);
    }

    Client& add(std::unique_ptr<net::DatagramPort> port) {
        Client& client = clients.emplace_back(Client{net::dial_over(std::move(port))});
        client.peer = client.transport->connect();
        return client;
    }

    Client& add_web_socket(const std::string& headers = "") {
        return add(test::dial_web_socket(gateway->address().port, headers));
    }

    Client& add_data_channel(const net::Impairment& impairment = {}) {
        return add(test::dial_data_channel(net::impair(net::udp_client_port(gateway->address()).value(), impairment)));
    }

    bool step(net::Time length = 5ms) {
        now += length;
        while (const std::optional<net::Transport::Event> event = server->receive(now)) {
            if (event->kind == Kind::connected) {
                hosts.push_back(server->host_of(event->peer));
            } else if (event->kind == Kind::message) {
                server->send(event->peer, event->channel, event->bytes);
            }
        }
        server->flush(now);
        for (Client& client : clients) {
            while (std::optional<net::Transport::Event> event = client.transport->receive(now)) {
                client.is_connected = event->kind != Kind::disconnected;
                client.was_refused = !client.is_connected;
                if (event->kind == Kind::message) {
                    client.echoes.push_back(std::move(event->bytes));
                }
            }
            client.transport->flush(now);
        }
        return true;
    }

    /// Whether it got in.
    bool settle(const Client& client) {
        EXPECT_TRUE(comes_about([&] { return step(1ms) && (client.is_connected || client.was_refused); }));
        if (client.is_connected) {
            EXPECT_TRUE(comes_about([&] { return step(1ms) && hosts.size() > settled; }));
            ++settled;
        }
        return client.is_connected;
    }

    std::unique_ptr<Gateway> gateway;
    std::unique_ptr<net::Transport> server;
    std::list<Client> clients;
    std::vector<std::string> hosts;
    std::size_t settled = 0;
    net::Time now = 1h;
};

TEST(Gateway, BothTransportsCarryTheLongestMessagesOfBothKinds) {
    EchoingGateway echo;
    for (EchoingGateway::Client* client : {&echo.add_data_channel(), &echo.add_web_socket()}) {
        ASSERT_TRUE(echo.settle(*client));
        const Bytes reliable(net::max_reliable_bytes, 1);
        const Bytes unreliable(net::max_unreliable_bytes, 2);
        client->transport->send(client->peer, net::Channel::unreliable, unreliable);
        client->transport->send(client->peer, net::Channel::reliable, reliable);
        ASSERT_TRUE(comes_about([&] { return echo.step() && client->echoes.size() == 2; }));
        EXPECT_THAT(client->echoes, testing::UnorderedElementsAre(reliable, unreliable));
    }
    EXPECT_THAT(echo.hosts, ElementsAre("127.0.0.1", "127.0.0.1"));
}

TEST(Gateway, ALossOnADataChannelHoldsBackNoLaterMessage) {
    EchoingGateway echo;
    EchoingGateway::Client& client = echo.add_data_channel({.delay = 150ms, .loss = 0.05});
    ASSERT_TRUE(echo.settle(client));
    constexpr std::size_t count = 250;
    std::size_t echoes = 0;
    for (std::size_t step = 0; step < count + 20; ++step) {
        if (step < count) {
            client.transport->send(client.peer, net::Channel::unreliable, Bytes(1100, static_cast<std::uint8_t>(step)));
        }
        echo.step(15ms);
        for (const Bytes& message : std::exchange(client.echoes, {})) {
            EXPECT_LE(step - message[0], 13U); // Ten steps of delay, and those at which each end looks.
            ++echoes;
        }
    }
    EXPECT_GT(echoes, count * 8 / 10);
    EXPECT_LT(echoes, count);
}

TEST(Gateway, AnAddressHasItsShareOfSessionsUntilTheyFallSilent) {
    EchoingGateway echo(2, {net::parse_prefix("127.0.0.1").value()});
    const auto enters = [&](const std::string& forwarded) {
        return echo.settle(echo.add_web_socket("X-Forwarded-For: " + forwarded + "\r\n"));
    };
    EXPECT_TRUE(enters("2001:db8::1"));
    EXPECT_TRUE(enters("192.0.2.9, 2001:db8::2"));
    EXPECT_FALSE(enters("2001:db8::3"));
    EXPECT_TRUE(enters("192.0.2.7"));
    echo.step(session_idle_limit + 2s);
    EXPECT_TRUE(enters("2001:db8::4"));
    EXPECT_THAT(echo.hosts, ElementsAre("2001:db8::1", "2001:db8::2", "192.0.2.7", "2001:db8::4"));
}

TEST(Gateway, DataChannelsHaveTheSameShareAndNobodyElseNamesAnAddress) {
    EchoingGateway echo(1);
    ASSERT_TRUE(echo.settle(echo.add_data_channel()));
    const EchoingGateway::Client& second = echo.add_data_channel();
    ASSERT_TRUE(echo.settle(echo.add_web_socket("X-Forwarded-For: 192.0.2.7\r\n")));
    for (int step = 0; step < 100; ++step) {
        echo.step();
    }
    EXPECT_FALSE(second.is_connected);
    EXPECT_THAT(echo.hosts, ElementsAre("127.0.0.1", "127.0.0.1"));
}

TEST(Stun, AnswersOnlyASignedRequestWithTheSendersAddressAndNeverAtGreaterLength) {
    const Bytes request = test::stun_request();
    const Bytes reply = answer_stun(request, {ip("192.0.2.1"), 32853});
    ASSERT_EQ(reply.size(), 64U);
    // The address of RFC 5769's example.
    EXPECT_THAT(std::span(reply).subspan(20, 12), ElementsAre(0, 0x20, 0, 8, 0, 1, 0xA1, 0x47, 0xE1, 0x12, 0xA6, 0x43));
    for (std::size_t index = 0; index < request.size() - 8; ++index) {
        Bytes altered = request;
        altered[index] ^= 1U;
        EXPECT_EQ(answer_stun(altered, {}), Bytes()) << index;
    }
    Bytes shortest(request.begin(), request.begin() + 20);
    seal_stun(shortest);
    EXPECT_EQ(answer_stun(shortest, {ip("192.0.2.1")}), Bytes());
}

TEST(WebSocket, EndsOnAMessageThatIsTooLongOrUnmaskedAndOnUnreadPongs) {
    const auto ends_on = [](const Bytes& bytes, int times = 1) {
        WebSocket socket;
        while (times-- > 0) {
            socket.read(bytes, [](net::ByteSpan /*message*/) {});
        }
        return socket.has_ended();
    };
    EXPECT_FALSE(ends_on(test::web_socket_frame(Bytes(net::max_datagram_bytes))));
    EXPECT_TRUE(ends_on(test::web_socket_frame(Bytes(net::max_datagram_bytes + 1))));
    EXPECT_TRUE(ends_on({0x82, 1, 0}));
    EXPECT_TRUE(ends_on({0x02, 0x80, 0, 0, 0, 0}));
    Bytes ping = test::web_socket_frame(Bytes(125));
    ping[0] = 0x89;
    EXPECT_FALSE(ends_on(ping, 10));
    EXPECT_TRUE(ends_on(ping, 2000));
}

TEST(PageServer, ServesItsFilesAloneAndHangsUpOnTheSlowAndTheUnsound) {
    os::TcpListener listener = os::TcpListener::open({ip("127.0.0.1")}).value();
    const std::uint16_t port = listener.address().port;
    PageServer server(std::move(listener), os::SocketSet::create().value(), nullptr,
                      {.max_connections = 4, .request_limit = 500ms});
    const std::string large(8 << 20, 'x');
    server.start({{"/index.html", {"text/html", "plain", "packed"}}, {"/large", {"text/plain", large}}});
    const auto ask = [&](const std::string& request) {
        const os::TcpStream stream(os::Socket(test::dial_tcp(port)), {});
        stream.write(Bytes(request.begin(), request.end()));
        std::string reply;
        Bytes piece(1 << 20);
        EXPECT_TRUE(comes_about([&] {
            const std::optional<std::size_t> size = stream.read(piece);
            reply.append(reinterpret_cast<const char*>(piece.data()), size.value_or(0));
            return !size;
        }));
        return reply;
    };
    std::vector<os::Socket> idle(8);
    std::ranges::generate(idle, [&] { return os::Socket(test::dial_tcp(port)); });
    EXPECT_THAT(ask("GET /?room=a HTTP/1.0\r\n\r\n"), testing::EndsWith("\r\n\r\nplain"));
    EXPECT_THAT(ask("GET / HTTP/1.0\r\nAccept-Encoding: br, gzip\r\n\r\n"), testing::EndsWith("packed"));
    EXPECT_THAT(ask("HEAD / HTTP/1.0\r\n\r\n"), testing::EndsWith("\r\n\r\n"));
    EXPECT_TRUE(ask("GET /large HTTP/1.0\r\n\r\n").ends_with(large));
    EXPECT_THAT(ask("GET /../index.html HTTP/1.1\r\n\r\n"), HasSubstr(" 404 "));
    EXPECT_THAT(ask("POST / HTTP/1.1\r\nContent-Length: 5\r\n\r\n"), HasSubstr(" 400 "));
    EXPECT_THAT(ask("\x16\x03\x01"), HasSubstr("plain HTTP"));
    EXPECT_EQ(ask("GET / HTT"), "");
    EXPECT_FALSE(read_http_request("GET /" + std::string(max_request_bytes, 'a')));
    EXPECT_THAT(accept_web_socket(*read_http_request(test::web_socket_request()).value()).value(),
                HasSubstr("s3pPLMBiTxaQ9kYGzzhZRbK+xOo="));
}

} // namespace
} // namespace tactus::server
