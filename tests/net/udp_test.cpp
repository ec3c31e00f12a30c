#include "net/transport/udp.h"

#include "net/transport/memory_datagrams.h"
#include "net/transport/prefix.h"

#include <gmock/gmock.h>

#include <map>

namespace tactus::net {
namespace {

/// A server that sends back what it gets, and its clients.
struct Echo {
    explicit Echo(ListenOptions options, const std::string& host = "127.0.0.1")
        : server(listen_udp({host, 0}, std::move(options)).value()) {}

    void dial(std::size_t count) {
        while (count-- > 0) {
            clients.push_back(dial_udp(server.address).value());
            clients.back()->connect();
        }
    }

    void exchange() {
        server.wait(std::chrono::milliseconds(1));
        while (const std::optional<Transport::Event> event = server.transport->receive(steady_now())) {
            if (event->kind == Transport::Event::Kind::connected) {
                hosts[event->peer] = server.transport->host_of(event->peer);
            } else if (event->kind == Transport::Event::Kind::message) {
                server.transport->send(event->peer, event->channel, event->bytes);
            } else {
                hosts.erase(event->peer);
            }
        }
        server.transport->flush(steady_now());
        for (std::size_t index = 0; index < clients.size(); ++index) {
            const Bytes own{static_cast<std::uint8_t>(index)};
            while (const std::optional<Transport::Event> event = clients[index]->receive(steady_now())) {
                if (event->kind == Transport::Event::Kind::connected) {
                    clients[index]->send(event->peer, Channel::reliable, own);
                } else if (event->kind == Transport::Event::Kind::message) {
                    EXPECT_EQ(event->bytes, own);
                    ++echoes;
                }
            }
            clients[index]->flush(steady_now());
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

class EitherKindOfAddress : public testing::TestWithParam<std::string> {
    void SetUp() override {
        if (!listen_udp({GetParam(), 0})) {
            GTEST_SKIP() << "this machine has no " << GetParam();
        }
    }
};
INSTANTIATE_TEST_SUITE_P(Udp, EitherKindOfAddress, testing::Values("127.0.0.1", "::1"));

TEST_P(EitherKindOfAddress, EachClientHasItsOwnConnectionUntilTheServerEndsIt) {
    Echo echo({.max_peers = 100}, GetParam());
    echo.dial(100);
    ASSERT_TRUE(echo.exchange_until([&] { return echo.echoes == 100; }));
    ASSERT_THAT(echo.hosts, testing::SizeIs(100));
    EXPECT_THAT(echo.hosts, testing::Each(testing::Pair(testing::_, GetParam())));
    EXPECT_GE(echo.server.transport->traffic().datagrams_received, 200U);

    const PeerId last = echo.hosts.rbegin()->first;
    echo.server.transport->disconnect(last);
    EXPECT_EQ(echo.server.transport->host_of(last), "");
}

TEST_P(EitherKindOfAddress, OneHostGetsNoMoreThanItsShare) {
    Echo echo({.max_per_host = 5}, GetParam());
    echo.dial(40);
    // By then each has asked, and the 35 that had no answer have asked again.
    ASSERT_TRUE(echo.exchange_until(
        [&] { return echo.echoes >= 5 && echo.server.transport->traffic().datagrams_received > 100; }));
    EXPECT_THAT(echo.hosts, testing::SizeIs(5));
}

TEST_P(EitherKindOfAddress, ASecondServerIsRefusedThePort) {
    const Echo echo({.max_peers = 100}, GetParam());
    const Result<UdpListener> second = listen_udp(echo.server.address);
    ASSERT_FALSE(second);
    EXPECT_THAT(second.error().message, testing::EndsWith("the port is already in use"));
}

TEST(Udp, ANameIsLookedUpWhileTheClientRuns) {
    Echo echo({});
    echo.server.address.host = "localhost";
    echo.dial(1);
    EXPECT_TRUE(echo.exchange_until([&] { return echo.echoes == 1; }));
}

/// A server and its clients, on a clock of their own.
struct Simulated {
    explicit Simulated(ListenOptions options = {}) : server(network.listen(std::move(options))) {}

    void run_for(Time length) {
        for (const Time end = now + length; now < end; now += std::chrono::milliseconds(5)) {
            for (const std::unique_ptr<Transport>& client : clients) {
                while (client->receive(now)) {
                }
                client->flush(now);
            }
            while (std::optional<Transport::Event> event = server->receive(now)) {
                heard.push_back(std::move(*event));
            }
            server->flush(now);
        }
    }

    PeerId dial(const Impairment& impairment, std::string_view host = "127.0.0.1") {
        clients.push_back(network.dial(impairment, host));
        return clients.back()->connect();
    }

    MemoryDatagrams network;
    std::unique_ptr<Transport> server;
    std::vector<std::unique_ptr<Transport>> clients;
    std::vector<Transport::Event> heard;
    Time now{};
};

TEST(MemoryDatagrams, LossIsBelowEnetWhichResendsOnTheCallersClock) {
    using namespace std::chrono_literals;
    const auto bytes_sent = [](double loss) {
        Simulated world;
        const PeerId peer = world.dial({.delay = 150ms, .jitter = 30ms, .loss = loss, .duplication = 0.1});
        world.run_for(100ms);
        EXPECT_TRUE(world.heard.empty());
        world.run_for(5s);
        for (std::uint8_t number = 0; number < 100; ++number) {
            world.clients[0]->send(peer, Channel::reliable, Bytes(1000, number));
        }
        world.run_for(12s);
        EXPECT_EQ(world.heard.size(), 101U);
        for (std::size_t index = 1; index < world.heard.size(); ++index) {
            EXPECT_EQ(world.heard[index].bytes.at(0), index - 1);
        }
        EXPECT_EQ(world.clients[0]->backlog(peer), 0U);
        return world.clients[0]->traffic().bytes_sent;
    };
    EXPECT_GT(bytes_sent(0.1), bytes_sent(0) + 10'000);
    EXPECT_EQ(bytes_sent(0.1), bytes_sent(0.1));
}

TEST(MemoryDatagrams, ANewConnectionEndsItsClientsLastAndASilentOneTimesOut) {
    using Kind = Transport::Event::Kind;
    Simulated world;
    world.dial({});
    for (int again = 0; again < 5; ++again) {
        world.run_for(std::chrono::milliseconds(50));
        world.clients[0]->connect();
    }
    world.run_for(std::chrono::milliseconds(50));
    world.clients.clear();
    world.run_for(std::chrono::seconds(40));
    ASSERT_EQ(world.heard.size(), 12U);
    for (std::size_t index = 0; index < world.heard.size(); ++index) {
        EXPECT_EQ(world.heard[index].kind, index < 6 ? Kind::connected : Kind::disconnected);
        EXPECT_EQ(world.heard[index].peer, index % 6 + 1);
    }
}

TEST(MemoryDatagrams, AllOfAnIpv6NetworkHasOneShare) {
    Simulated world({.max_per_host = 2});
    for (const char* host : {"2001:db8::1", "2001:db8::2", "2001:db8::ffff:3", "2001:db8:0:1::1", "192.0.2.1"}) {
        world.dial({}, host);
    }
    world.run_for(std::chrono::seconds(1));
    std::vector<std::string> hosts;
    hosts.reserve(world.heard.size());
    for (const Transport::Event& event : world.heard) {
        hosts.push_back(world.server->host_of(event.peer));
    }
    EXPECT_THAT(hosts, testing::ElementsAre("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", "192.0.2.1"));
}

TEST(Prefix, HoldsItsOwnKindOfAddressOnly) {
    const auto holds = [](const char* prefix, const char* address) {
        return parse_prefix(prefix).value().contains(os::parse_ip_address(address).value());
    };
    EXPECT_TRUE(holds("192.0.2.77/23", "192.0.3.255"));
    EXPECT_FALSE(holds("192.0.2.77/23", "192.0.4.0"));
    EXPECT_TRUE(holds("192.0.2.7", "::ffff:192.0.2.7"));
    EXPECT_TRUE(holds("2001:db8::1", "2001:db8::ffff:2"));
    EXPECT_FALSE(holds("2001:db8::1/128", "2001:db8::2"));
    EXPECT_FALSE(holds("::1", "127.0.0.1"));
    EXPECT_EQ(prefix_text("2001:DB8::1"), "2001:db8::/64");
    for (const char* bad : {"192.0.2.7/33", "::/129", "::/", "192.0.2.07", "host/8"}) {
        EXPECT_FALSE(parse_prefix(bad)) << bad;
    }
}

} // namespace
} // namespace tactus::net
