#include "content/game/bot_choice.h"
#include "sim/canonical/canonical.h"
#include "tests/features/played_game.h"
#include "tests/server/table.h"

namespace tactus::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct WithBots : PlayedGame {
    WithBots() {
        script(R"(
            command Say(number: int)
            player var said = 0
            player var joined_as_bot = false
            world var bots = 0
            bot Rookie { difficulty easy; const N = 1; state Talk { enter { send Say(N) } } }
            bot Rusher : Rookie { difficulty hard; const N = 2 }
            bot Camper : Rookie { difficulty hard; const N = 3 }
            match {
                on join(p) { p.joined_as_bot = p.is_bot }
                on Say(p, number) { p.said = number }
                state Count { tick { bots = 0; for p in players { if p.is_bot { bots += 1 } } } }
            })");
        manifest("network.bots_replace_leavers = true");
        start();
    }

    std::string chosen(std::string_view list) const {
        const auto choices = content::parse_bot_choices(list);
        const auto types = choices ? content::choose_bots(logic(), *choices, choices->size()) : choices.error();
        std::string names = types ? "" : types.error().message;
        for (const std::uint16_t type : types ? *types : std::vector<std::uint16_t>()) {
            names += logic().types[type].name + " ";
        }
        return names;
    }
};

TEST(Bots, AListGivesNumbersNamesAndDifficulties) {
    const WithBots game;
    EXPECT_EQ(game.chosen("0"), "");
    EXPECT_EQ(game.chosen("2"), "Rookie Rookie ");
    EXPECT_EQ(game.chosen("camper, hard:3,1"), "Camper Rusher Camper Rusher Rookie ");
    EXPECT_THAT(game.chosen("Rushr"), HasSubstr("no bot or difficulty 'Rushr'; did you mean 'Rusher'?"));
    for (const char* wrong : {"", "-1", "257", "200,57", "2:hard", "hard:", ":2", "hard,,easy", "1.5", "99999999999"}) {
        EXPECT_THAT(game.chosen(wrong), HasSubstr("expected a number from 0 to 256")) << wrong;
    }
}

TEST(Bots, ScriptsKnowThemAndStandInsOnBothFeedsAndFromAKeyframe) {
    const WithBots game;
    for (const content::Feed feed : {content::Feed::state, content::Feed::inputs}) {
        const std::filesystem::path recording = game.path() / (feed == content::Feed::state ? "a.trp" : "b.trp");
        Table table(game.loaded, {.feed = feed, .bots = 2, .recording = recording, .bot_choices = {"Camper", "easy"}});
        table.frame_time = net::Time(1s) / 60;
        const Table::Client& stayer = table.add_player();
        table.run(300ms);
        const Table::Client& leaver = table.add_player();
        table.run(300ms);
        const auto of_seats = [&](std::string_view name) {
            std::vector<sim::Cell> values;
            values.reserve(4);
            for (std::uint16_t seat = 0; seat < 4; ++seat) {
                values.push_back(table.player_variable(table.room->world(), seat, name));
            }
            return values;
        };
        EXPECT_THAT(of_seats("said"), ElementsAre(3, 1, 0, 0));
        EXPECT_THAT(of_seats("joined_as_bot"), ElementsAre(1, 1, 0, 0));
        EXPECT_EQ(table.world_variable(table.room->world(), "bots"), 2);
        leaver->leave();
        table.run(500ms);
        EXPECT_EQ(table.world_variable(*stayer->confirmed(), "bots"), 3);
        EXPECT_TRUE(stayer->confirmed()->players[3].is_bot && !stayer->confirmed()->players[2].is_bot);
        EXPECT_EQ(stayer->figures().desyncs, 0U);
        EXPECT_TRUE(
            sim::from_canonical(sim::to_canonical(table.room->world(), game.logic()), game.logic())->players[3].is_bot);
        ASSERT_TRUE(table.room->close());
        EXPECT_EQ(hash_at_end_of(recording), sim::hash(table.room->world(), game.logic()));
    }
}

} // namespace
} // namespace tactus::test
