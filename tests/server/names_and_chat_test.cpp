#include "tests/server/table.h"

#include "content/load/open.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

/// For three. Odd seats are one team, and even seats the other.
GamePointer game_of_two_teams(const TempDir& folder) {
    folder.write("game.toml", "name = 'Teams'\nplayers = 3\n");
    folder.write("levels/room.tmx",
                 R"(<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16"/>)");
    folder.write("scripts/game.tac", "player var team = 0\nmatch { on join(p) { p.team = p.number % 2 } }\n");
    return std::make_shared<const content::LoadedGame>(content::open_game(folder.path()).value());
}

std::vector<std::string> lines_heard_by(const Table::Client& client) {
    std::vector<std::string> lines;
    for (const net::ChatLine& line : client->take_chat()) {
        lines.push_back(line.name + (line.is_team ? " to the team: " : ": ") + line.text);
    }
    return lines;
}

TEST(Players, AreNumberedWhenAlikeAndTeamChatStaysInTheTeam) {
    const TempDir folder;
    Table table(game_of_two_teams(folder));
    const auto add = [&](net::SessionOptions options) -> const Table::Client& {
        const Table::Client& client = table.add_player({}, std::move(options));
        table.run(200ms);
        return client;
    };
    const Table::Client& first = add({.players = {"Ada"}});
    const Table::Client& rival = add({.players = {"Ada"}});
    const Table::Client& friendly = add({.players = {"Server"}});
    const Table::Client& watcher = add({.players = {}, .spectator_name = "Ada"});
    EXPECT_EQ(first->players()[1].name, "Ada (2)");
    EXPECT_EQ(first->players()[2].name, "Server (2)");

    first->say("left flank", true);
    table.run(100ms);
    watcher->say("they go left", true);
    watcher->say("good game");
    table.run(100ms);
    EXPECT_THAT(lines_heard_by(rival), testing::ElementsAre("Ada (3): good game"));
    EXPECT_THAT(lines_heard_by(friendly), testing::ElementsAre("Ada to the team: left flank", "Ada (3): good game"));
    EXPECT_THAT(lines_heard_by(watcher),
                testing::ElementsAre("Ada (3) to the team: they go left", "Ada (3): good game"));

    EXPECT_FALSE(first->take_seat_refusal());
    first->set_players({"Ada", "Bo"});
    table.run(100ms);
    EXPECT_TRUE(first->take_seat_refusal());
    EXPECT_EQ(rival->players()[0].name, "Ada");
}

TEST(Brawler, ANewcomerTakesOverTheCpusFighterAndALeaverForfeits) {
    Table table(load("games/brawler"));
    const sim::World& world = table.room->world();
    const Table::Client& first = table.add_player();
    table.run(300ms);
    ASSERT_TRUE(first.send("Ready(suzu)"));
    table.run(2500ms);
    const sim::Cell clock = table.world_variable(world, "clock");
    ASSERT_GT(clock, 0);

    const Table::Client& newcomer = table.add_player();
    table.run(500ms);
    EXPECT_NE(newcomer.avatar_in(world), nullptr);
    EXPECT_EQ(table.world_variable(world, "round_number"), 1);
    EXPECT_THAT(clock - table.world_variable(world, "clock"), testing::AllOf(testing::Ge(29), testing::Le(31)));

    newcomer->leave();
    table.run(300ms);
    EXPECT_EQ(table.world_variable(world, "is_forfeit"), 1);
    EXPECT_EQ(table.player_variable(world, first->seats().front(), "wins"), 2);
}

} // namespace
} // namespace tactus::test
