// No test here opens a socket. Those that do are run by tests/client/test_lan.py, in networks of its own.
#include "net/session/lan_search.h"
#include "net/transport/lan.h"

#include <gmock/gmock.h>

namespace tactus::net {
namespace {

os::IpAddress ip(const std::string& text) {
    return os::parse_ip_address(text).value();
}

std::vector<os::InterfaceAddress> laptop() {
    return {{ip("100.101.1.2"), 32, 5, false}, {ip("169.254.3.4"), 16, 4, true},  {ip("fe80::2"), 64, 2, true},
            {ip("fd00::2"), 64, 2, true},      {ip("192.168.1.70"), 26, 2, true}, {ip("2001:db8::2"), 64, 2, true}};
}

TEST(Lan, AQueryGoesOnceToEachNetworkAndNotThroughATunnel) {
    EXPECT_THAT(broadcast_addresses(laptop(), 9), testing::ElementsAre(os::SocketAddress{ip("169.254.255.255"), 9},
                                                                       os::SocketAddress{ip("ff02::1"), 9, 2},
                                                                       os::SocketAddress{ip("192.168.1.127"), 9}));
}

TEST(Lan, AHostIsGivenAddressesThatOthersCanUse) {
    const ReachableAddresses both = reachable_addresses(ip("::"), laptop());
    EXPECT_EQ(both.nearby, ip("192.168.1.70"));
    EXPECT_EQ(both.v4, std::nullopt);
    EXPECT_EQ(both.v6, ip("2001:db8::2"));
    EXPECT_EQ(reachable_addresses(ip("0.0.0.0"), laptop()).v6, std::nullopt);
    EXPECT_EQ(reachable_addresses(ip("fd00::2"), laptop()).nearby, ip("fd00::2"));
    EXPECT_EQ(reachable_addresses(ip("203.0.113.5"), {}).v4, ip("203.0.113.5"));
    EXPECT_EQ(reachable_addresses(ip("0.0.0.0"), {}).nearby, ip("127.0.0.1"));
}

TEST(Lan, ARouterMustBeANeighbour) {
    EXPECT_TRUE(is_neighbour_url("http://192.168.1.65:5000/root.xml", laptop()));
    for (const char* url : {"http://192.168.1.1/", "http://127.0.0.1/", "http://192.168.1.65.example.org/",
                            "http://192.168.1.65@example.org/", "ftp://192.168.1.65/", "http://", ""}) {
        EXPECT_FALSE(is_neighbour_url(url, laptop())) << url;
    }
}

TEST(LanList, ListsAHostOnceByIpv4AndForgetsItWhenItIsSilent) {
    const Bytes query = make_status_query();
    const Bytes reply = encode_status({.name = "Den"}, query);
    LanList list;
    list.read({ip("192.168.1.9"), 7460}, reply, make_status_query(), {});
    EXPECT_TRUE(list.hosts().empty()) << "it answers another query";
    list.read({ip("fe80::9"), 7460, 2}, reply, query, {});
    EXPECT_EQ(to_string(list.hosts().at(0).address()), "[fe80::9%2]:7460");
    list.read({ip("192.168.1.9"), 7460}, reply, query, {});
    list.read({ip("fe80::9"), 7460, 2}, reply, query, {});
    list.forget_silent(LanList::memory);
    ASSERT_EQ(list.hosts().size(), 1U);
    EXPECT_EQ(to_string(list.hosts()[0].address()), "192.168.1.9:7460");
    list.forget_silent(LanList::memory + Time(1));
    EXPECT_TRUE(list.hosts().empty());
}

TEST(LanList, NoNeighbourFillsIt) {
    const Bytes query = make_status_query();
    const Bytes reply = encode_status({.name = "Den"}, query);
    LanList list;
    for (std::uint16_t port = 0; port < 2000; ++port) {
        list.read({os::IpAddress::v4({10, 0, 0, static_cast<std::uint8_t>(port / 100)}), port}, reply, query, {});
        if (port == 99) {
            EXPECT_EQ(list.hosts().size(), LanList::max_hosts_per_address);
        }
    }
    EXPECT_EQ(list.hosts().size(), LanList::max_hosts);
}

} // namespace
} // namespace tactus::net
