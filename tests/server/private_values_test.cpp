#include "content/pack/pack.h"
#include "content/pack/private_values.h"
#include "sim/canonical/canonical.h"
#include "tests/server/table.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

using net::Phase;

/// A game whose map gives a safe its private code.
GamePointer vault(int code, const std::string& manifest = "") {
    const TempDir folder;
    folder.write("game.toml", "name = 'Vault'\n" + manifest);
    folder.write("scripts/main.tac", R"(
        object Safe { private var code = 0 }
        object Hero { private var known = 0; state Walk { tick { vx = axis_x; known = nearest(Safe).code } } }
        match { on join(p) { control(p, spawn(Hero, (0, 0))) } })");
    folder.write("levels/a.tmx", "<map orientation='orthogonal' width='9' height='9' tilewidth='16' tileheight='16'>"
                                 "<objectgroup name='o'><object id='1' type='Safe' x='9' y='9'><properties>"
                                 "<property name='code' type='int' value='" +
                                     std::to_string(code) + "'/></properties><point/></object></objectgroup></map>");
    return load(folder.path());
}

TEST(PrivateValues, AreNotShownToAHostThatHasTheWholeWorld) {
    Table table(vault(731942), {.feed = content::Feed::inputs});
    const Table::Client& host = table.add_player({}, {.hides_private = true});
    table.run(500ms);
    const sim::State& shown = *host->view().current;
    EXPECT_EQ(table.variable(*host->confirmed(), *table.first(*host->confirmed(), "Safe"), "code"), 731942);
    EXPECT_EQ(table.variable(shown, *table.first(shown, "Safe"), "code"), 0);
    EXPECT_EQ(table.variable(shown, *host.avatar_in(shown), "known"), 731942);
}

TEST(PrivateValues, StayOutOfTheStateFeedsPackWhilePlayersPlayAndTheRecordingHasThem) {
    const TempDir temp;
    const GamePointer game = vault(731942);
    Table table(game, {.pack = std::make_shared<const net::Bytes>(content::encode_pack(*game).value())});
    ASSERT_TRUE(table.room->record_to(temp.path() / "match.trp"));
    Table::Client& player = table.add_stranger({.pack_cache = temp.path() / "packs"});
    const Table::Client& spectator = table.add_stranger({.players = {}});
    player.is_bot = false;
    table.run(500ms);
    player->set_controls(0, holding_right);
    table.run(500ms);
    const Table::Client& returning = table.add_stranger({.pack_cache = temp.path() / "packs"});
    table.run(500ms);

    for (const Table::Client* client : {&std::as_const(player), &spectator, &returning}) {
        ASSERT_EQ(client->session().phase(), Phase::playing) << client->session().end_reason();
        EXPECT_FALSE(content::has_private_values(client->session().game()->logic));
        const sim::State& seen = *client->session().confirmed();
        EXPECT_EQ(table.variable(seen, *table.first(seen, "Safe"), "code"), 0);
    }
    EXPECT_EQ(returning->progress().total_bytes, 0U) << "it was cached";
    EXPECT_EQ(table.variable(*player->confirmed(), *player.avatar_in(*player->confirmed()), "known"), 731942);
    EXPECT_GT(player.avatar_in(*player->predicted())->position.x, player.avatar_in(*player->confirmed())->position.x);

    const std::uint64_t hash = sim::hash(table.room->world(), game->logic);
    ASSERT_TRUE(table.room->close());
    EXPECT_EQ(hash_at_end_of(temp.path() / "match.trp"), hash);
}

TEST(PrivateValues, CannotBeGuessedByJoiningWithACopy) {
    for (const char* manifest : {"", "network.share_pack = false"}) {
        Table table(vault(7, manifest));
        const GamePointer right = vault(7);
        const GamePointer wrong = vault(8);
        const Table::Client& first = table.add_bot({}, {.game = right});
        const Table::Client& second = table.add_bot({}, {.game = wrong});
        table.run(500ms);
        EXPECT_EQ(first->game(), right);
        EXPECT_EQ(second->game(), wrong);
        EXPECT_EQ(second->phase(), Phase::playing);
    }
}

TEST(PrivateValues, AreSentOnTheInputsFeedToWhoeverLacksThem) {
    Table table(vault(7), {.feed = content::Feed::inputs});
    table.keeps_history = true;
    const Table::Client& host = table.add_bot();
    const Table::Client& stranger = table.add_stranger({});
    const Table::Client& outdated = table.add_bot({}, {.game = vault(8)});
    table.run(1s);
    EXPECT_EQ(host->game(), table.game);
    for (const Table::Client* client : {&host, &stranger, &outdated}) {
        EXPECT_EQ(table.disagreement(*client), "");
    }
}

TEST(PrivateValues, MustMatchOnTheInputsFeedOfAGameThatIsNotShared) {
    Table table(vault(7, "network.share_pack = false"), {.feed = content::Feed::inputs});
    const Table::Client& same = table.add_bot();
    const Table::Client& outdated = table.add_bot({}, {.game = vault(8)});
    table.run(500ms);
    EXPECT_EQ(same->phase(), Phase::playing);
    EXPECT_THAT(outdated->end_reason(), testing::HasSubstr("other values"));
}

} // namespace
} // namespace tactus::test
