#include "net/transport/udp.h"

#include <gmock/gmock.h>

#include <map>

namespace tactus::net {
namespace {

/// A server that sends back what it gets, and its clients.
struct Echo {
    explicit Echo(ListenOptions options) : server(listen_udp({"127.0.0.1", 0}, std::move(options)).value()) {}

    void dial(std::size_t count) {
        while (count-- > 0) {
            clients.push_back(dial_udp(server.address).value());
            clients.back()->connect();
        }
    }

    void exchange() {
        server.wait(std::chrono::milliseconds(1));
        while (const std::optional<Transport::Event> event = server.transport->receive({})) {
            if (event->kind == Transport::Event::Kind::connected) {
                hosts[event->peer] = server.transport->host_of(event->peer);
            } else if (event->kind == Transport::Event::Kind::message) {
                server.transport->send(event->peer, event->channel, event->bytes);
            } else {
                hosts.erase(event->peer);
            }
        }
        server.transport->flush({});
        for (std::size_t index = 0; index < clients.size(); ++index) {
            const Bytes own{static_cast<std::uint8_t>(index)};
            while (const std::optional<Transport::Event> event = clients[index]->receive({})) {
                if (event->kind == Transport::Event::Kind::connected) {
                    clients[index]->send(event->peer, Channel::reliable, own);
                } else if (event->kind == Transport::Event::Kind::message) {
                    EXPECT_EQ(event->bytes, own);
                    ++echoes;
                }
            }
            clients[index]->flush({});
        }
    }

    template <typename Condition>
    bool exchange_until(Condition is_done) {
        for (const Time end = steady_now() + std::chrono::seconds(15); !is_done() && steady_now() < end;) {
            exchange();
        }
        return is_done();
    }

    UdpListener server;
    std::vector<std::unique_ptr<Transport>> clients;
    std::map<PeerId, std::string> hosts;
    std::size_t echoes = 0;
};

class AnyNumberOfSlots : public testing::TestWithParam<std::size_t> {};
INSTANTIATE_TEST_SUITE_P(Udp, AnyNumberOfSlots, testing::Values(100, 4095));

TEST_P(AnyNumberOfSlots, EachClientHasItsOwnConnectionUntilTheServerEndsIt) {
    Echo echo({.max_peers = GetParam()});
    echo.dial(100);
    ASSERT_TRUE(echo.exchange_until([&] { return echo.echoes == 100; }));
    ASSERT_THAT(echo.hosts, testing::SizeIs(100));
    EXPECT_THAT(echo.hosts, testing::Each(testing::Pair(testing::_, "127.0.0.1")));
    EXPECT_GE(echo.server.transport->traffic().datagrams_received, 200U);

    const PeerId last = echo.hosts.rbegin()->first;
    echo.server.transport->disconnect(last);
    EXPECT_EQ(echo.server.transport->host_of(last), "");
}

TEST_P(AnyNumberOfSlots, OneHostGetsNoMoreThanItsShare) {
    Echo echo({.max_peers = GetParam(), .max_per_host = 5});
    echo.dial(40);
    // By then each has asked, and the 35 that had no answer have asked again.
    ASSERT_TRUE(echo.exchange_until(
        [&] { return echo.echoes >= 5 && echo.server.transport->traffic().datagrams_received > 100; }));
    EXPECT_THAT(echo.hosts, testing::SizeIs(5));
}

TEST_P(AnyNumberOfSlots, ASecondServerIsRefusedThePort) {
    const Echo echo({.max_peers = GetParam()});
    for (const std::size_t max_peers : {100U, 4095U}) {
        const Result<UdpListener> second = listen_udp(echo.server.address, {.max_peers = max_peers});
        ASSERT_FALSE(second);
        EXPECT_THAT(second.error().message, testing::EndsWith("the port is already in use"));
    }
}

} // namespace
} // namespace tactus::net
