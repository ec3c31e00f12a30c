#include "net/transport/lan.h"
#include "tests/client/whole_client.h"

namespace tactus::client {
namespace {

class Refused : public WholeClient {
protected:
    void type_password(const std::string& password) {
        settle();
        send({render::TextEvent{password}});
        press(render::Key::enter);
    }
};

TEST_F(Refused, AMissingOrWrongPasswordIsAskedFor) {
    const net::Address address = net::parse_address(serve("sesame")).value();
    ASSERT_TRUE(app->open({.kind = Request::Kind::join, .address = address}));
    ASSERT_TRUE(eventually([&] { return says("This game needs a password."); }));
    type_password("barley");
    ASSERT_TRUE(eventually([&] { return says("That password is wrong."); }));
    type_password("sesame");
    EXPECT_TRUE(eventually([&] { return is_in_game(); }));
    EXPECT_EQ(app->exit_status(), ExitStatus::success);
}

TEST_F(Refused, AFullRoomOffersToWatch) {
    const Swatch duel("players = 2");
    std::filesystem::copy(duel.path() / "game.toml", swatch.path(), std::filesystem::copy_options::overwrite_existing);
    const net::Address address = net::parse_address(serve()).value();
    ASSERT_TRUE(app->open({.kind = Request::Kind::join, .address = address, .local_players = 2}));
    ASSERT_TRUE(eventually([&] { return says("Every seat is taken."); }));
    click("Just watch");
    ASSERT_TRUE(eventually([&] { return is_in_game(); }));
    EXPECT_TRUE(dynamic_cast<MatchSource&>(scene()->source()).session().seats().empty());
}

/// These broadcast, so only test_lan.py runs them, in a network that it has made, with servers and a router on it.
class OwnNetwork : public WholeClient {
protected:
    void SetUp() override {
        if (std::getenv("TACTUS_IN_TEST_NETWORK") == nullptr) {
            GTEST_SKIP() << "test_lan.py runs it";
        }
        app->settings.asked_name = true;
    }

    std::ptrdiff_t times_said(const std::string& text) { return std::ranges::count(texts(), text); }
};

TEST_F(OwnNetwork, TheListFindsEachServerOnceAndAsksOnlyWhileItIsOpen) {
    os::UdpSocket ear = os::UdpSocket::open({{}, net::lan_port}, os::UdpSocket::Use::broadcast).value();
    const auto is_silent_for_a_round = [&] {
        const net::Time end = net::steady_now() + std::chrono::milliseconds(1100);
        return eventually([&] { return net::steady_now() > end; }) && !ear.receive();
    };
    click("Join");
    EXPECT_FALSE(ear.receive());
    click("Games on this network...");
    ASSERT_TRUE(eventually([&] { return says("Both") && says("Six"); }));
    frames(2);
    EXPECT_EQ(times_said("Both"), 1);
    EXPECT_EQ(times_said("Password"), 1);
    click("Back");
    EXPECT_TRUE(ear.receive());
    while (ear.receive()) {
    }
    EXPECT_TRUE(is_silent_for_a_round());

    click("Games on this network...");
    ASSERT_TRUE(eventually([&] { return says("Six"); }));
    click("Six");
    EXPECT_TRUE(eventually([&] { return is_in_game(); }));
}

TEST_F(OwnNetwork, AHostIsShownItsAddressesAndAsksTheRouter) {
    play({.kind = Request::Kind::host, .address = {"::", 7460}});
    EXPECT_TRUE(says("Hosting on 192.168.77.2:7460"));
    press(render::Key::escape);
    click("Addresses for friends...");
    EXPECT_TRUE(says("None, until your router opens the port."));
    EXPECT_EQ(times_said("[2001:db8::2]:7460"), 1);
    click("Ask the router to open the port");
    EXPECT_TRUE(eventually([&] { return times_said("203.0.113.7:7460") == 1; }));
}

} // namespace
} // namespace tactus::client
