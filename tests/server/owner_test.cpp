#include "net/protocol/identity.h"
#include "sim/canonical/canonical.h"
#include "tests/server/table.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

using Verb = net::Order::Kind;
using testing::HasSubstr;

GamePointer club(const TempDir& folder) {
    folder.write("club/game.toml", "name = 'Club'\nplayers = 4");
    for (const char* level : {"club/levels/a.tmx", "club/levels/b.tmx"}) {
        folder.write(level, R"(<map orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16"/>)");
    }
    folder.write("club/scripts/a.tac", R"(option rounds: int from 1 to 9 = 3
world var boss = 0
world var heir = 0
world var marks = 0
saved world var wins = 0
player var came_as_owner = false
command Mark
bot Idler { state Idle { } }
match {
    on join(p) { p.came_as_owner = p.is_owner }
    on leave(p) { if room_owner() { heir = room_owner().number } }
    on Mark(p) { marks += 1; wins += 1 }
    state Watch { tick { boss = if room_owner() then room_owner().number else 0 } }
})");
    return load(folder.path() / "club");
}

class RoomOwner : public testing::TestWithParam<content::Feed> {
protected:
    Table::Client& come(const std::string& name, const std::string& host = "",
                        const net::Key& key = net::random_key()) {
        Table::Client& client = table_.add_stranger({.players = {name}, .player_secret = key, .game = table_.game},
                                                    host.empty() ? "host of " + name : host);
        client.is_bot = false;
        table_.run(300ms);
        return client;
    }

    void order(const Table::Client& client, const net::Order& wanted) {
        client->order(wanted);
        table_.run(200ms);
    }

    sim::Cell value(std::string_view name) const { return table_.world_variable(table_.room->world(), name); }

    TempDir folder_;
    const std::filesystem::path recording_ = folder_.path() / "match.trp";
    Table table_{club(folder_), {.feed = GetParam(), .recording = recording_, .is_opened_by_client = true}};
};
INSTANTIATE_TEST_SUITE_P(Feeds, RoomOwner, testing::Values(content::Feed::state, content::Feed::inputs));

TEST_P(RoomOwner, IsWhoeverOpenedItAndThenWhoeverHasStayedLongest) {
    const Table::Client& ann = come("Ann");
    const Table::Client& ben = come("Ben");
    const Table::Client& cy = come("Cy");
    EXPECT_EQ(value("boss"), 1);
    EXPECT_EQ(table_.player_variable(table_.room->world(), 0, "came_as_owner"), 1);
    EXPECT_EQ(table_.player_variable(table_.room->world(), 1, "came_as_owner"), 0);
    EXPECT_TRUE(ann->room_state().is_own);
    EXPECT_EQ(ben->room_state(), net::RoomState{.owner = "Ann"});

    ann->leave();
    table_.run(300ms);
    come("Dee"); // In the first seat.
    EXPECT_EQ(value("heir"), 2);
    EXPECT_EQ(value("boss"), 2);
    EXPECT_EQ(sim::room_owner(*cy->confirmed()), 2);
    EXPECT_TRUE(ben->room_state().is_own);
    EXPECT_EQ(cy->figures().desyncs, 0U);
    const sim::Game& game = table_.game->logic;
    EXPECT_EQ(sim::room_owner(sim::from_canonical(sim::to_canonical(table_.room->world(), game), game).value()), 2);
    ASSERT_TRUE(table_.room->close());
    EXPECT_EQ(hash_at_end_of(recording_), sim::hash(table_.room->world(), game));
}

TEST_P(RoomOwner, AloneIsObeyed) {
    const Table::Client& ann = come("Ann");
    const Table::Client& ben = come("Ben");
    ben.send("Mark");
    for (const Table::Client* client : {&ben, &ann}) {
        const bool is_owner = client == &ann;
        order(*client, {Verb::option, 0, "rounds=7"});
        order(*client, {Verb::option, 0, "rounds=70"});
        order(*client, {Verb::bots, 2});
        order(*client, {Verb::level, 1});
        EXPECT_EQ(table_.room->world().home, is_owner ? 1 : 0);
        order(*client, {Verb::restart});
        order(*client, {Verb::lock, 1});
        EXPECT_EQ(value("rounds"), is_owner ? 7 : 3);
        EXPECT_EQ(value("marks"), is_owner ? 0 : 1);
        EXPECT_EQ(value("wins"), 1);
        EXPECT_EQ(table_.room->figures().players, is_owner ? 4U : 2U);
        EXPECT_EQ(table_.room->door().is_locked, is_owner);
    }
    EXPECT_EQ(value("boss"), 1);
    EXPECT_THAT(come("Cy")->end_reason(), HasSubstr("locked"));
    order(ann, {Verb::lock, 0});
    EXPECT_EQ(come("Cy")->phase(), net::Phase::playing); // A bot makes way.
    order(ann, {Verb::bots, 0});
    EXPECT_EQ(table_.room->figures().players, 3U);
    ASSERT_TRUE(table_.room->close());
    EXPECT_EQ(hash_at_end_of(recording_), sim::hash(table_.room->world(), table_.game->logic));
}

TEST_P(RoomOwner, KicksAndBans) {
    const net::Key key = net::random_key();
    const Table::Client& ann = come("Ann");
    const Table::Client& first = come("Mal", "", key);
    order(ann, {Verb::kick, ann->room_state().guests.at(0).id});
    EXPECT_THAT(first->end_reason(), HasSubstr("sent you away"));

    const Table::Client& second = come("Mal", "", key);
    order(ann, {Verb::ban, ann->room_state().guests.at(0).id});
    EXPECT_THAT(second->end_reason(), HasSubstr("banned"));
    EXPECT_THAT(come("Mal", "elsewhere", key)->end_reason(), HasSubstr("banned"));
    EXPECT_THAT(come("Mal")->end_reason(), HasSubstr("banned")); // With a new key.
    order(ann, {Verb::unban, ann->room_state().bans.at(0).id});
    EXPECT_EQ(come("Mal", "", key)->phase(), net::Phase::playing);

    come("Sib", "host of Ann");
    order(ann, {Verb::ban, ann->room_state().guests.at(1).id});
    EXPECT_EQ(ann->phase(), net::Phase::playing);
    EXPECT_EQ(come("Mum", "host of Ann")->phase(), net::Phase::playing);
}

TEST(RoomWithOpener, IsRecoveredWithAGuestInTheSeatOfABotThatWasSentAway) {
    const TempDir folder;
    Table crashed(club(folder), {.bots = 1, .is_opened_by_client = true});
    const Table::Client& owner = crashed.add_player();
    crashed.run(300ms);
    owner->order({Verb::bots, 0});
    crashed.run(200ms);
    const Table::Client& guest = crashed.add_player();
    crashed.run(300ms);
    ASSERT_THAT(guest->seats(), testing::ElementsAre(0));

    const server::Recovery recovery{.world = crashed.room->world(),
                                    .names = std::vector<std::string>(4),
                                    .guests = crashed.room->guests(),
                                    .bots = crashed.room->wanted_bots()};
    const auto room = server::Room::open(
        crashed.game,
        {.bots = 1, .recovery = std::make_shared<server::Recovery>(recovery), .is_opened_by_client = true});
    ASSERT_TRUE(room);
    EXPECT_EQ((*room)->figures().players, 2U);
}

TEST(RoomWithoutOpener, HasNoOwnerUnlessItIsHostedOrGiven) {
    const TempDir folder;
    const net::Key own = net::random_key();
    Table table(club(folder), {.host_player = net::player_key(own)});
    const Table::Client& guest = table.add_player();
    table.run(300ms);
    EXPECT_EQ(guest->room_state(), net::RoomState());
    EXPECT_EQ(sim::room_owner(table.room->world()), 0);

    const Table::Client& host = table.add_player({}, {.player_secret = own});
    table.run(300ms);
    EXPECT_TRUE(host->room_state().is_own);
    EXPECT_EQ(table.world_variable(table.room->world(), "boss"), 2);

    EXPECT_TRUE(
        table.room->set_owner([](const server::Credentials& client) { return client.owner != net::host_owner; }));
    table.run(300ms);
    EXPECT_EQ(table.world_variable(table.room->world(), "boss"), 1);
}

} // namespace
} // namespace tactus::test
