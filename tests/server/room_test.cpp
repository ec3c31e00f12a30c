#include "net/protocol/link.h"
#include "net/state/state_receiver.h"
#include "tests/server/table.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

#include <random>

namespace tactus::test {
namespace {

using net::Phase;
using testing::HasSubstr;

std::string refusal_of(const Table::Client& client) {
    return client->phase() == Phase::ended && client->has_failed() ? client->end_reason() : "not refused";
}

/// A client that sends whatever a test likes.
struct RawClient {
    explicit RawClient(Table& joined) : table(joined), transport(joined.network.dial()) {}

    /// The last message that the server has sent since.
    net::Message ask(const net::Message& message) {
        link.send(message);
        table.frame();
        net::Message answer;
        while (const std::optional<net::Transport::Event> event = transport->receive(table.now)) {
            if (event->kind == net::Transport::Event::Kind::message && event->channel == net::Channel::reliable) {
                answer = link.read_message(event->bytes).value();
            } else if (std::optional<net::Packet> packet = link.read_packet(event->bytes)) {
                packets.push_back(std::move(packet->bytes));
            }
        }
        return answer;
    }

    net::message::Challenge shake_hands() {
        const net::KeyPair key = net::make_key_pair();
        const auto challenge = std::get<net::message::Challenge>(ask(net::message::Hello{.key = key.public_key}));
        link.secure(net::client_keys(key, challenge).value());
        return challenge;
    }

    Table& table;
    std::unique_ptr<net::Transport> transport;
    net::Link link{*transport, transport->connect()};
    std::vector<net::Bytes> packets;
};

std::string reason_in(const net::Message& message) {
    return std::get<net::message::Farewell>(message).reason;
}

TEST(Room, RunsOnlyWhileSomeoneIsInItAndNeverDrifts) {
    Table table(arena("bare"));
    table.run(1s);
    EXPECT_EQ(table.room->world().tick, 0U);

    Table busy(table.game, {.bots = 1});
    busy.frame_time = 7ms;
    busy.run(70s + 7ms);
    EXPECT_EQ(busy.room->world().tick, 70U * 60 + 1);
    EXPECT_EQ(busy.room->figures().players_peak, 1U);
}

TEST(Room, RefusesOptionsThatTheGameRulesOut) {
    const GamePointer game = arena("bare");
    const auto error = [&](const server::RoomOptions& options) {
        return server::Room::open(game, options).error().message;
    };
    EXPECT_THAT(error({.feed = content::Feed::inputs}), HasSubstr("--reveal-private"));
    EXPECT_THAT(error({.max_players = 9}), HasSubstr("the game is for 8"));
    EXPECT_THAT(error({.max_players = 2, .bots = 3}), HasSubstr("3 bots"));
}

TEST(Room, LogsAScriptFaultWithItsPlaceButNotOnEveryTick) {
    Table table(arena("faulty"), {.bots = 1});
    table.run(3s);
    EXPECT_GT(table.room->figures().script_faults, 150U);
    EXPECT_THAT(table.log,
                testing::AllOf(testing::SizeIs(3), testing::Each(testing::ContainsRegex("arena.tac:[0-9]+.*Faulty#"))));
}

TEST(Admission, DownloadsTheGameWithProgressAndThenFindsItInTheCache) {
    const TempDir cache;
    Table table(load("games/platformer"));
    const Table::Client& first = table.add_stranger({.pack_cache = cache.path()}, "local", {.delay = 20ms});
    bool has_shown_progress = false;
    for (int frame = 0; frame < 1000 && first->phase() != Phase::playing; ++frame) {
        table.frame();
        has_shown_progress |= first->phase() == Phase::downloading && first->progress().bytes > 0 &&
                              first->progress().bytes < first->progress().total_bytes;
    }
    ASSERT_EQ(first->phase(), Phase::playing);
    EXPECT_TRUE(has_shown_progress);
    EXPECT_NE(first->game()->art, nullptr);

    const Table::Client& second = table.add_stranger({.pack_cache = cache.path()});
    table.run(500ms);
    EXPECT_EQ(second->phase(), Phase::playing);
    EXPECT_EQ(second->progress().total_bytes, 0U);
}

TEST(Admission, AGameThatIsNotSharedNeedsACopy) {
    auto game = std::make_shared<content::LoadedGame>(*arena("bare"));
    game->settings.share_pack = false;
    Table table(game);
    const Table::Client& without = table.add_stranger({});
    const Table::Client& with = table.add_bot();
    table.run(500ms);
    EXPECT_THAT(refusal_of(without), HasSubstr("your own copy"));
    EXPECT_EQ(with->phase(), Phase::playing);
}

TEST(Admission, AFullRoomSaysSoAndTakesTheNextOnceASeatIsFree) {
    Table table(arena("bare"), {.max_players = 2, .max_spectators = 0, .bots = 1});
    const Table::Client& first = table.add_bot();
    const Table::Client& second = table.add_bot();
    const Table::Client& spectator = table.add_bot({}, {.players = {}});
    table.run(500ms);
    EXPECT_EQ(refusal_of(second), "The room is full: 2 of 2 seats are taken.");
    EXPECT_THAT(refusal_of(spectator), HasSubstr("spectator"));

    first->leave();
    const Table::Client& third = table.add_bot();
    table.run(500ms);
    EXPECT_EQ(third->phase(), Phase::playing);
    EXPECT_FALSE(first->has_failed());
}

TEST(Admission, LimitsClientsFromOneAddress) {
    Table table(arena("bare"), {.max_per_address = 1});
    const Table::Client& first = table.add_stranger({}, "one");
    const Table::Client& second = table.add_stranger({}, "one");
    const Table::Client& neighbour = table.add_stranger({}, "two");
    table.run(500ms);
    EXPECT_EQ(first->phase(), Phase::playing);
    EXPECT_THAT(refusal_of(second), HasSubstr("your address"));
    EXPECT_EQ(neighbour->phase(), Phase::playing);
}

TEST(Admission, NamesAWrongVersionOrAMissingFeature) {
    Table table(arena("bare"));
    EXPECT_THAT(reason_in(RawClient(table).ask(net::message::Hello{.version = net::protocol_version + 1})),
                HasSubstr("The server needs an update"));
    EXPECT_THAT(reason_in(RawClient(table).ask(net::message::Hello{.features = {"telepathy"}})),
                HasSubstr("'telepathy'"));
}

TEST(Admission, ChecksThePassword) {
    Table table(arena("bare"), {.password = "sesame"});
    const Table::Client& right = table.add_bot({}, {.password = "sesame"});
    const Table::Client& wrong = table.add_bot({}, {.password = "barley"});
    const Table::Client& without = table.add_bot();
    table.run(500ms);
    EXPECT_EQ(right->phase(), Phase::playing);
    EXPECT_EQ(refusal_of(wrong), "The password is wrong.");
    EXPECT_EQ(refusal_of(without), "The server needs a password.");
}

TEST(Admission, AProofOfThePasswordServesOneConnectionOnly) {
    Table table(arena("bare"), {.password = "sesame"});
    RawClient first(table);
    const net::Key stretched = net::stretch_password("sesame", first.shake_hands().server_key);
    const net::message::Join join{.names = {"A"}, .password_proof = net::password_proof(stretched, *first.link.keys())};
    EXPECT_TRUE(std::holds_alternative<net::message::Welcome>(first.ask(join)));

    RawClient second(table);
    second.shake_hands();
    EXPECT_EQ(reason_in(second.ask(join)), "The password is wrong.");
}

TEST(Admission, ResumingWinsNoMoreTimeToLoad) {
    Table table(arena("bare"));
    table.frame_time = 100ms;
    net::message::Join join{.names = {"A"}};
    RawClient first(table);
    first.shake_hands();
    join.resume_token = std::get<net::message::Welcome>(first.ask(join)).resume_token;
    table.run(20s);
    RawClient second(table);
    second.shake_hands();
    EXPECT_TRUE(std::holds_alternative<net::message::Welcome>(second.ask(join)));
    table.run(11s);
    RawClient third(table);
    third.shake_hands();
    EXPECT_THAT(reason_in(third.ask(join)), HasSubstr("no longer has your place"));
}

TEST(Admission, PinsAServersKeyOnFirstUse) {
    const TempDir folder;
    const GamePointer game = arena("bare");
    const auto visit = [&](const std::filesystem::path& key_file) {
        Table table(game, {.key = net::load_or_make_key_pair(folder.path() / key_file).value()});
        const Table::Client& client =
            table.add_bot({}, {.server_name = "arena:1", .known_servers = folder.path() / "known"});
        table.run(300ms);
        return refusal_of(client);
    };
    EXPECT_EQ(visit("first.key"), "not refused");
    EXPECT_EQ(visit("first.key"), "not refused");
    EXPECT_THAT(visit("second.key"), HasSubstr("The key of arena:1 has changed"));
    EXPECT_EQ(std::filesystem::status(folder.path() / "first.key").permissions(),
              std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
}

TEST(Ending, NoServerAClosedOneAndALostOneEachSaySo) {
    Table table(arena("bare"));
    net::ClientSession alone(net::MemoryNetwork().dial(), {.server_name = "nowhere:1"});
    alone.update(0s);
    alone.update(6s);
    EXPECT_THAT(alone.end_reason(), HasSubstr("No answer from nowhere:1"));
    EXPECT_TRUE(alone.has_failed());

    const Table::Client& lost = table.add_bot({.blackouts = {{1s, 60s}}});
    const Table::Client& last = table.add_bot({}, {.is_drawn = false});
    table.run(17s);
    EXPECT_THAT(refusal_of(lost), HasSubstr("was lost"));
    EXPECT_TRUE(table.has_logged("did not come back"));
    EXPECT_EQ(table.count(table.room->world(), "Hero"), 1U);

    ASSERT_TRUE(table.room->close("Good night."));
    table.frame();
    EXPECT_EQ(last->end_reason(), "Good night.");
    EXPECT_FALSE(last->has_failed());
}

TEST(Players, SeveralShareAConnectionAndComeAndGo) {
    Table table(arena("bare"));
    const Table::Client& client = table.add_player({}, {.players = {"Left", "Right"}});
    table.run(1s);
    client->set_controls(1, holding_right);
    table.run(1s);
    const sim::State& world = table.room->world();
    EXPECT_GT(sim::find(world, world.players[1].avatar)->position.x,
              sim::find(world, world.players[0].avatar)->position.x);

    client->set_players({"Left", "Right", ""});
    table.run(200ms);
    EXPECT_THAT(std::vector(client->seats().begin(), client->seats().end()), testing::ElementsAre(0, 1, 2));
    EXPECT_EQ(client->players()[2].name, "Player 3");

    client->set_players({"Alone"});
    table.run(200ms);
    EXPECT_EQ(table.count(*client->view().current, "Hero"), 1U);
    EXPECT_EQ(client->players()[0].name, "Alone");
    EXPECT_EQ(client->players()[1].name, "");
}

TEST(Players, ASpectatorSeesWhomItFollowsAndNoSecret) {
    Table table(arena("bare"));
    const Table::Client& sitter = table.add_player();
    const Table::Client& runner = table.add_player();
    const Table::Client& spectator = table.add_player({}, {.players = {}});
    runner->set_controls(0, holding_right);
    table.run(5s);
    EXPECT_NE(sitter.avatar_in(*spectator->view().current), nullptr);
    EXPECT_EQ(runner.avatar_in(*spectator->view().current), nullptr);

    spectator->follow(runner->seats()[0]);
    table.run(300ms);
    const sim::State& seen = *spectator->view().current;
    ASSERT_NE(runner.avatar_in(seen), nullptr);
    EXPECT_EQ(table.variable(seen, *runner.avatar_in(seen), "secret"), 0);
    EXPECT_EQ(table.room->figures().players, 2U);
}

TEST(Players, ChatReachesEveryoneAsPlainTextAndIsRationed) {
    Table table(arena("bare"));
    const Table::Client& speaker = table.add_player({}, {.players = {"\x1b[2JTalker\n"}});
    const Table::Client& listener = table.add_player();
    table.run(500ms);
    for (int line = 0; line < 20; ++line) {
        speaker->say("hello\r\n{} %s 你好");
    }
    table.run(100ms);
    const std::vector<net::ChatLine> heard = listener->take_chat();
    ASSERT_EQ(heard.size(), 5U);
    EXPECT_EQ(heard[0].name, "[2JTalker");
    EXPECT_EQ(heard[0].text, "hello{} %s 你好");
    EXPECT_THAT(speaker->take_chat().back().text, HasSubstr("too fast"));
}

TEST(BadInput, ADamagedStatePacketIsNeverBelieved) {
    Table table(arena("lift"), {.bots = 2});
    RawClient client(table);
    client.shake_hands();
    client.ask(net::message::Join{.names = {"Listener"}});
    client.ask(net::message::Ready{});
    while (client.packets.empty()) {
        client.ask(net::message::Unknown{});
    }
    const std::vector<std::uint16_t> seats{2};
    const auto objects_from = [&](const net::Bytes& packet) {
        net::StateReceiver receiver(table.game->logic, seats);
        net::FeedNews news;
        receiver.read_message(net::message::Start{}, news);
        net::BitReader in(packet);
        receiver.read_packet(1, net::read_header(in, 0).tick, in, news);
        receiver.finish_reading(news);
        return news.desyncs == 0 ? receiver.confirmed()->object_count : 0;
    };
    const net::Bytes& sound = client.packets.front();
    ASSERT_GE(objects_from(sound), 5U); // The match, the lift, three heroes and any shots.

    // Not the header, which the check leaves to the cipher, nor the last byte, which has padding.
    for (std::size_t bit = 19; bit < 8 * (sound.size() - 1); ++bit) {
        net::Bytes damaged = sound;
        damaged[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
        ASSERT_EQ(objects_from(damaged), 0U) << bit;
    }
}

TEST(BadInput, JunkFromOneClientLeavesTheOthersAlone) {
    for (const content::Feed feed : {content::Feed::state, content::Feed::inputs}) {
        Table table(arena("busy"), {.feed = feed});
        table.keeps_history = true;
        const Table::Client& honest = table.add_bot();
        RawClient broken(table);
        broken.shake_hands();
        broken.ask(net::message::Join{.names = {"Broken"}});
        broken.ask(net::message::Ready{});

        std::mt19937 random(1);
        for (int round = 0; round < 600; ++round) {
            net::Bytes junk(1 + random() % 200);
            std::ranges::generate(junk, [&] { return static_cast<std::uint8_t>(random()); });
            junk[0] = 1; // The epoch, so that what follows is looked at.
            broken.link.send_packet(junk);
            broken.transport->send(broken.link.peer(), net::Channel::unreliable, junk);
            table.frame();
        }
        broken.transport->send(broken.link.peer(), net::Channel::reliable, net::Bytes(40, 7));
        table.run(100ms);
        EXPECT_TRUE(table.has_logged("could not read"));
        EXPECT_GT(table.room->figures().packets_rejected, 600U);
        EXPECT_EQ(table.disagreement(honest), "");
    }
}

} // namespace
} // namespace tactus::test
