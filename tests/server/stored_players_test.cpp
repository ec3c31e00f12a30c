#include "content/save/save_file.h"
#include "net/protocol/identity.h"
#include "sim/canonical/canonical.h"
#include "tests/server/table.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

/// Its bot earns a coin and a medal in every tick.
GamePointer mint(const TempDir& folder, const std::string& network) {
    folder.write("mint/game.toml", "name = \"Mint\"\n[network]\n" + network);
    folder.write(
        "mint/levels/a.tmx",
        R"(<map version="1.10" orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16"/>)");
    folder.write("mint/scripts/a.tac", R"(saved player var coins = 0
saved player var medals = 0
command Earn
command Win
object Hero { }
bot Miser { state Busy { tick { send Earn; send Win } } }
match {
    on join(p) { control(p, spawn(Hero, (50, 50))) }
    on Earn(p) { p.coins += 1 }
    on Win(p) { p.medals += 1 }
})");
    return load(folder.path() / "mint");
}

std::vector<std::string> players_in_save(const std::filesystem::path& save, const GamePointer& game) {
    const content::SaveContents contents = content::read_save(save, *game).value();
    std::vector<std::string> players;
    for (const auto& [holder, record] : contents.document.records) {
        players.push_back(record.values);
    }
    return players;
}

class StoredPlayers : public testing::TestWithParam<content::Feed> {
protected:
    TempDir folder_;
    const std::filesystem::path save_ = folder_.path() / "save.json";
    const std::filesystem::path recording_ = folder_.path() / "match.trp";
    const net::SessionOptions ben_{.players = {"Ben"}, .player_secret = net::random_key()};
};
INSTANTIATE_TEST_SUITE_P(Feeds, StoredPlayers, testing::Values(content::Feed::state, content::Feed::inputs));

TEST_P(StoredPlayers, ComeBackFromTheStoreWhileOthersWatch) {
    Table table(mint(folder_, ""), {.feed = GetParam(), .recording = recording_, .save = save_});
    table.keeps_history = true;
    const Table::Client& ann = table.add_player({.delay = 50ms});
    for (const sim::Cell coins : {1, 2}) {
        const Table::Client& ben = table.add_player({.delay = 50ms}, ben_);
        table.run(1s);
        ben.send("Earn");
        table.run(500ms);
        EXPECT_EQ(table.player_variable(*ben->view().current, 1, "coins"), coins);
        EXPECT_EQ(table.disagreement(ann), "");
        ben->leave();
        table.run(500ms);
        EXPECT_THAT(table.room->world().memories, testing::IsEmpty());
    }
    EXPECT_EQ(ann->figures().desyncs, 0U);
    ASSERT_TRUE(table.room->close());
    EXPECT_EQ(hash_at_end_of(recording_), sim::hash(table.room->world(), table.game->logic));
}

TEST_P(StoredPlayers, DoNotIncludeBotsOrClientsWithoutAKey) {
    Table table(mint(folder_, "fill_with_bots = 4"), {.feed = GetParam(), .bots = 1, .save = save_});
    const Table::Client& keyless = table.add_player();
    const Table::Client& ben = table.add_player({}, ben_);
    table.run(500ms);
    keyless.send("Win");
    ben.send("Earn");
    table.run(500ms);
    ASSERT_GT(table.player_variable(table.room->world(), 0, "coins"), 0);
    ASSERT_TRUE(table.room->close());
    EXPECT_THAT(players_in_save(save_, table.game), testing::ElementsAre(R"({"coins": 1, "medals": 0})"));
}

TEST_P(StoredPlayers, KeepWhatTheyLeftWithWhileABotStandsIn) {
    Table table(mint(folder_, "bots_replace_leavers = true"),
                {.feed = GetParam(), .max_players = 2, .recording = recording_, .save = save_});
    table.keeps_history = true;
    const Table::Client& ann = table.add_player();
    const auto visit = [&](sim::Cell coins) {
        const Table::Client& ben = table.add_player({}, ben_);
        table.run(500ms);
        ben.send("Earn");
        table.run(200ms);
        EXPECT_EQ(table.player_variable(table.room->world(), 1, "coins"), coins);
        EXPECT_EQ(table.player_variable(table.room->world(), 1, "medals"), 0);
        ben->leave();
        table.run(3s);
        EXPECT_GT(table.player_variable(table.room->world(), 1, "medals"), 0);
    };
    visit(1);
    visit(2); // From the bot.
    const Table::Client& newcomer = table.add_player();
    table.run(500ms);
    newcomer->leave();
    table.run(500ms);
    visit(3); // From the store, since the newcomer had the seat.
    EXPECT_EQ(table.disagreement(ann), "");
    ASSERT_TRUE(table.room->close());
    EXPECT_THAT(players_in_save(save_, table.game), testing::ElementsAre(R"({"coins": 3, "medals": 0})"));
    EXPECT_EQ(hash_at_end_of(recording_), sim::hash(table.room->world(), table.game->logic));
}

} // namespace
} // namespace tactus::test
