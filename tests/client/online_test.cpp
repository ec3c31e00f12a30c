#include "content/pack/pack.h"
#include "net/session/room_finder.h"
#include "server/host/service.h"
#include "tests/client/whole_client.h"

#include <fmt/format.h>

namespace tactus::client {
namespace {

/// A whole server on loopback, that lets players open rooms.
class RunningServer {
public:
    RunningServer(const Swatch& game, net::Time delay) : settings_(settings_for(game, delay)) {
        EXPECT_TRUE(service_.listen() && service_.open_rooms());
        thread_ = std::thread([this] { service_.run(); });
    }
    RunningServer(const RunningServer&) = delete;
    RunningServer& operator=(const RunningServer&) = delete;
    ~RunningServer() {
        service_.drain(net::Time{});
        thread_.join();
        service_.close();
    }

    std::string entry() const {
        return fmt::format(R"({{ address = "{}", key = "{}" }})", net::to_string(service_.settings().address),
                           content::to_hex(service_.key()));
    }

private:
    static server::ServerSettings settings_for(const Swatch& game, net::Time delay) {
        const server::RoomSettings room{.game = game.path().string(), .keeps_save = false};
        return {.any_room = room,
                .rooms = {{"main", room}},
                .max_rooms = 4,
                .threads = 1,
                .address = {.port = 0},
                .impairment = {.delay = delay},
                .log_level = "error"};
    }

    server::ServerSettings settings_;
    server::Logger logger_{settings_};
    server::Service service_{settings_, logger_};
    std::thread thread_;
};

class OnlineRooms : public WholeClient {
protected:
    OnlineRooms() {
        const Swatch named("online = { page = 'https://example.org/', servers = [" + far_.entry() + ", " +
                           near_.entry() + "] }");
        own_game = maker_options().loader.load({.path = named.path()}).value();
        launch();
        app->settings.asked_name = true;
        choose("Play online");
    }

    /// Gives its code.
    std::string open_friends_room(net::Opening opening) {
        Request request{.kind = Request::Kind::join, .name = "Friend"};
        request.opening = opening;
        request.uses_game_servers = true;
        host = MatchSource::open(request, {.own_game = own_game}).value();
        EXPECT_TRUE(eventually([&] { return host->view().has_value(); }));
        return host->finder()->code();
    }

    bool is_with_friend() {
        return is_in_game() && std::ranges::count(view().players, "Friend", &net::PlayerInfo::name) == 1;
    }

private:
    RunningServer far_{swatch, std::chrono::seconds(2)};
    RunningServer near_{swatch, {}};
};

TEST_F(OnlineRooms, HostingShowsTheCodeAndLinkOfARoomOnTheNearestServer) {
    choose("Host online");
    ASSERT_TRUE(eventually([&] { return says("Invite friends") && !app->director().in_transition(); }));
    EXPECT_TRUE(says("https://example.org/#code=M"));
    choose("Copy the link");
    EXPECT_TRUE(says("Copied."));
}

TEST_F(OnlineRooms, ACodeIsJoinedHoweverItIsTyped) {
    std::string code = open_friends_room(net::Opening::private_room);
    code[0] = 'n';
    code[4] = ' ';
    choose("Enter a code");
    send({render::TextEvent{code}});
    press(render::Key::enter);
    EXPECT_TRUE(eventually([&] { return is_with_friend(); }));
}

TEST_F(OnlineRooms, APublicRoomIsListedWithItsPlayersAndPing) {
    const std::string code = open_friends_room(net::Opening::public_room);
    choose("Public rooms");
    ASSERT_TRUE(eventually([&] { return says(code) && says("1/") && says(" ms"); }));
    click(code);
    EXPECT_TRUE(eventually([&] { return is_with_friend(); }));
}

} // namespace
} // namespace tactus::client
