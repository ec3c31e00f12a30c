#include "content/save/save_codec.h"
#include "content/save/save_file.h"
#include "net/protocol/identity.h"
#include "os/files.h"
#include "sim/canonical/canonical.h"
#include "tests/server/table.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

#include <thread>

namespace tactus::test {
namespace {

using content::Feed;
using testing::ElementsAre;
using testing::HasSubstr;

GamePointer manor_with(const content::Settings& settings) {
    const auto game = std::make_shared<content::LoadedGame>(*manor());
    game->settings = settings;
    return game;
}

std::vector<std::string> roster_of(const Table::Client& client) {
    std::vector<std::string> names;
    for (const net::PlayerInfo& player : client->players()) {
        if (!player.name.empty()) {
            names.push_back(player.name + (player.is_bot ? "*" : ""));
        }
    }
    return names;
}

TEST(Bots, FillAMatchMakeRoomForPeopleAndGoWithThem) {
    Table table(manor_with({.fill_with_bots = 3}), {.max_players = 3});
    table.run(1s);
    EXPECT_EQ(table.room->world().tick, 0U);

    const Table::Client& ann = table.add_player({}, {.players = {"Ann"}});
    table.run(500ms);
    EXPECT_THAT(roster_of(ann), ElementsAre("Ann", "Bot 1*", "Bot 2*"));
    const Table::Client& pair = table.add_player({}, {.players = {"Ben", "Cy"}});
    table.run(500ms);
    EXPECT_THAT(roster_of(ann), ElementsAre("Ann", "Ben", "Cy"));
    const Table::Client& fourth = table.add_player();
    pair->set_players({"Ben"});
    table.run(500ms);
    fourth->leave();
    table.run(500ms);
    EXPECT_THAT(roster_of(ann), ElementsAre("Ann", "Ben", "Bot 1*"));
    EXPECT_EQ(table.count(table.room->world(), "Hero"), 3U);

    ann->leave();
    pair->leave();
    table.run(500ms);
    const std::uint64_t tick = table.room->world().tick;
    table.run(500ms);
    EXPECT_EQ(table.room->world().tick, tick);
    EXPECT_EQ(table.count(table.room->world(), "Hero"), 0U);
}

TEST(Bots, StandInForALeaverWhoCanTakeOverAgain) {
    Table table(manor_with({.bots_replace_leavers = true}));
    const net::SessionOptions ben{.players = {"Ben"}, .player_secret = net::random_key()};
    const Table::Client& ann = table.add_player({}, {.players = {"Ann"}});
    const Table::Client& leaver = table.add_player({}, ben);
    table.run(500ms);
    const sim::ObjectId hero = table.room->world().players[1].avatar;
    const sim::Vec2 start = sim::find(table.room->world(), hero)->position;

    leaver->leave();
    table.run(3s);
    EXPECT_THAT(roster_of(ann), ElementsAre("Ann", "Ben*"));
    ASSERT_EQ(table.room->world().players[1].avatar, hero);
    EXPECT_NE(sim::find(table.room->world(), hero)->position, start);

    const Table::Client& returner = table.add_player({}, ben);
    table.run(500ms);
    EXPECT_THAT(roster_of(ann), ElementsAre("Ann", "Ben"));
    EXPECT_EQ(table.room->world().players[1].avatar, hero);

    returner->leave();
    table.run(500ms);
    table.add_player({}, {.players = {"Cy"}});
    table.run(500ms);
    EXPECT_THAT(roster_of(ann), ElementsAre("Ann", "Cy"));
    EXPECT_NE(table.room->world().players[1].avatar, hero);
}

TEST(Identity, IsProvedForOneConnectionOnly) {
    const net::Key secret = net::random_key();
    const net::SessionKeys first{.binding = net::random_key()};
    const net::SessionKeys second{.binding = net::random_key()};
    net::message::Join join;
    net::prove_identity(join, secret, first);
    const std::optional<net::Owner> owner = net::owner_of(join, first, {});
    ASSERT_TRUE(owner);
    EXPECT_EQ(net::owner_of(join, first, net::player_key(secret)), net::host_owner);
    EXPECT_EQ(net::owner_of(join, second, {}), std::nullopt);

    net::prove_identity(join, secret, second);
    EXPECT_EQ(net::owner_of(join, second, {}), owner);
    net::prove_identity(join, net::random_key(), second);
    EXPECT_NE(net::owner_of(join, second, {}), owner);
    join.player_key = net::player_key(secret);
    EXPECT_EQ(net::owner_of(join, second, {}), std::nullopt);
}

TEST(Identity, DiffersForTwoClientsOfOneUserAndPassesFromOneThatDied) {
    const net::SessionOptions options{.player_secret = net::random_key()};
    Table table(manor(), {.host_player = net::player_key(options.player_secret)});
    Table::Client& first = table.add_player({}, options);
    table.run(500ms);
    table.add_player({}, options);
    first.send("Earn");
    table.run(500ms);
    EXPECT_EQ(table.room->world().players[0].identity, 1U);
    EXPECT_EQ(table.room->world().players[1].identity, 2U);

    first.is_frozen = true;
    table.run(1500ms);
    const Table::Client& again = table.add_player({}, options);
    table.run(500ms);
    EXPECT_EQ(table.room->figures().players, 2U);
    EXPECT_EQ(table.player_variable(table.room->world(), again->seats()[0], "coins"), 1);
}

TEST(Saves, AreWrittenAfterTheLastPlayerLeavesWithoutTheRoomClosing) {
    const TempDir folder;
    const std::filesystem::path save = folder.path() / "save.json";
    Table table(manor(), {.save = save});
    const Table::Client& client = table.add_player({}, {.player_secret = net::random_key()});
    table.run(100ms);
    client.send("Earn");
    table.run(200ms);
    client->leave();
    table.run(4s);
    for (int wait = 0; wait < 1000 && !std::filesystem::exists(save); ++wait) {
        std::this_thread::sleep_for(10ms);
    }
    EXPECT_THAT(os::read_file_contents(save, 1000).value(), HasSubstr(R"({"coins": 1})"));
    while (!table.room->is_asleep()) {
        table.frame();
    }
    EXPECT_TRUE(table.room->save_health().value().last_success);
}

TEST(Saves, ADamagedOneOrABadOptionKeepsTheRoomShut) {
    const TempDir folder;
    const std::filesystem::path save = folder.path() / "save.json";
    ASSERT_TRUE(os::write_file(save, "{\"wor"));
    EXPECT_THAT(server::Room::open(manor(), {.save = save}).error().message, HasSubstr("save.json"));
    EXPECT_EQ(os::read_file_contents(save, 100).value(), "{\"wor");
    EXPECT_THAT(server::Room::open(manor(), {.options = {"prize=10"}}).error().message, HasSubstr("from 1 to 9"));
}

class Loads : public testing::TestWithParam<std::tuple<Feed, std::uint64_t>> {};
INSTANTIATE_TEST_SUITE_P(FeedsAndSizes, Loads,
                         testing::Combine(testing::Values(Feed::state, Feed::inputs),
                                          testing::Values(1U, 300U, 3000U)));

TEST_P(Loads, AndOptionsReachClientsInTheMiddleOfAMatch) {
    const auto [feed, absent_players] = GetParam();
    const TempDir folder;
    const net::SessionOptions options{.player_secret = net::random_key()};
    Table table(manor(), {.feed = feed,
                          .recording = folder.path() / "match.trp",
                          .host_player = net::player_key(options.player_secret)});
    table.keeps_history = true;
    const Table::Client& client = table.add_player({.delay = 100ms, .loss = 0.05}, options);
    table.run(2s);
    client.send("Warp(range)");
    table.run(500ms);

    const std::uint32_t coins = table.game->logic.player_variables.front().cell;
    std::vector<sim::SavedCell> cells{{sim::SavedCell::Owner::player, net::host_owner, coins, 40}};
    for (std::uint64_t player = 0; player < absent_players; ++player) {
        cells.push_back({sim::SavedCell::Owner::player, (std::uint64_t{1} << 62U) + player, coins, 5});
    }
    ASSERT_TRUE(
        os::write_file(folder.path() / "old.json", content::save_text(content::document_of(*table.game, cells))));
    ASSERT_TRUE(table.room->set_option("prize=3"));
    ASSERT_TRUE(table.room->load(folder.path() / "old.json"));
    EXPECT_FALSE(table.room->load(folder.path() / "missing.json"));
    table.frame();
    client.send("Earn");
    table.run(1500ms);

    EXPECT_EQ(table.disagreement(client), "");
    EXPECT_EQ(table.player_variable(*client->view().current, 0, "coins"), 43);
    EXPECT_EQ(client.avatar_in(*client->view().current)->level, table.level("hall"));
    EXPECT_THAT(client->confirmed()->memories, testing::IsEmpty());
    EXPECT_EQ(client->figures().desyncs, 0U);
    ASSERT_TRUE(table.room->close());
    EXPECT_EQ(hash_at_end_of(folder.path() / "match.trp"), sim::hash(table.room->world(), table.game->logic));
}

} // namespace
} // namespace tactus::test
