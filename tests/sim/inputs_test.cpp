#include "sim/bot.h"
#include "sim/canonical/canonical.h"
#include "sim/save.h"
#include "tests/sim/playground.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

using sim::Input;
using testing::ElementsAre;
using testing::IsEmpty;
using Kind = Input::Kind;

const std::string shop = R"(
    enum Item { potion, bomb }
    option prize: int from 1 to 9 = 3
    command Buy(item: Item, count: int from 1 to 5)
    command Act(what: int from 0 to 3)
    saved world var visits = 0
    world var fleeting = 0
    saved player var coins = 10
    player var steps = 0

    object Chest {
        saved var is_open = false
        saved var marks: int[2]
        var looks = 0
        on spawn { if is_open { log "open already" } }
    }
    object Hero {
        state Shopping { on Buy(p, item, count) { log "hero of {p} buys {count} {item}"; goto Done } }
        state Done { }
    }
    match {
        on spawn { log "prize {prize}, visits {visits}" }
        on join(p) { log "{p} has {p.coins}"; control(p, spawn(Hero, (0, 0))); visits += 1 }
        on Buy(p, item, count) { log "match sells {count} {item}" }
        on Act(p, what) {
            if what == 0 {
                for chest in all(Chest) { chest.is_open = true; chest.looks += 1; chest.marks[1] = 7; break }
                p.coins += prize
                p.steps += 1
                fleeting += 1
                save_game()
            }
            if what == 1 { change_level("first") }
            if what == 2 { erase_save() }
            if what == 3 { for chest in all(Chest) { destroy(chest) } }
        }
    }
    bot Shopper { state Shop { tick { if state_time == 2 { send Buy(bomb, 2) } } } }
)";

enum Act : sim::Cell { open_chest, reload, erase, smash };

Input join(std::uint16_t seat, std::uint64_t identity) {
    return {.kind = Kind::join, .player = seat, .value = identity};
}

class Shop : public Playground {
public:
    Shop() : Playground({.script = shop, .objects = {{"Chest"}, {"Chest"}}}) { logs.clear(); }

    Input command(const std::string& name, std::vector<sim::Cell> cells, std::uint16_t seat = 0) const {
        const auto found = std::ranges::find(game.commands, name,
                                             [&](const sim::Command& each) { return game.messages[each.message]; });
        return {Kind::command, seat, {}, static_cast<std::uint64_t>(found - game.commands.begin()), std::move(cells)};
    }

    /// Takes one step, and gives its logs.
    std::vector<std::string> take(const std::vector<Input>& inputs) {
        logs.clear();
        std::ranges::for_each(inputs, [this](const Input& each) { input(each); });
        run();
        return logs;
    }

    std::vector<std::string> act(Act what) { return take({command("Act", {what})}); }
    std::vector<sim::SavedCell> save() const { return saved_cells(world, game); }
};

TEST(Commands, GoToTheAvatarIfItsStateHandlesThemAndOtherwiseToTheMatch) {
    Shop play;
    play.take({join(0, 1), join(1, 2)});
    EXPECT_THAT(play.take({play.command("Buy", {1, 5}, 1), play.command("Buy", {0, 1}, 1)}),
                ElementsAre("hero of player 2 buys 5 bomb", "match sells 1 potion"));
    EXPECT_THAT(play.take({}), IsEmpty());
}

TEST(Commands, OnesThatAreNotAsDeclaredDoNothing) {
    Shop play;
    play.take({join(0, 1)});
    EXPECT_THAT(play.take({play.command("Buy", {2, 1}), play.command("Buy", {-1, 1}), play.command("Buy", {0, 0}),
                           play.command("Buy", {0, 6}), play.command("Buy", {0}), play.command("Buy", {0, 1, 1}),
                           play.command("Buy", {0, 1}, 1), play.command("Steal", {0, 1})}),
                IsEmpty());
}

TEST(Commands, ABotSendsThemForItsOwnSeatAndRandomOnesAreValid) {
    Shop play;
    play.take({join(1, 1)});
    sim::Bot bot(play.game, 1, 1);
    std::vector<Input> sent;
    for (int tick = 0; tick < 5; ++tick) {
        bot.think(play.world, play.game);
        sent.insert(sent.end(), bot.commands().begin(), bot.commands().end());
    }
    EXPECT_THAT(sent, ElementsAre(play.command("Buy", {1, 2}, 1)));
    for (std::uint64_t seed = 0, random = 1; seed < 200; ++seed) {
        const Input input = random_command(play.game, 0, random);
        ASSERT_TRUE(accepts_command(play.game, input.value, input.cells));
    }
}

TEST(Options, AtTheStartAreInPlaceBeforeAnyScriptRunsAndLaterOnlyChangeTheVariable) {
    Shop play;
    EXPECT_THAT(play.take({{.kind = Kind::option, .cells = {7}}, join(0, 1)}),
                ElementsAre("prize 7, visits 0", "player 1 has 10"));
    EXPECT_THAT(play.take({{.kind = Kind::option, .cells = {8}}, {.kind = Kind::option, .cells = {99}}}), IsEmpty());
    EXPECT_EQ(play.global("prize"), "8");
}

TEST(Saves, APlayerGetsTheirOwnBackInAnySeat) {
    Shop play;
    play.take({join(0, 77)});
    play.act(open_chest);
    EXPECT_TRUE(play.world.report.wants_save);
    play.take({{.kind = Kind::leave}});
    EXPECT_FALSE(play.world.report.wants_save);
    EXPECT_EQ(play.global("saved[player 77].coins"), "13");
    EXPECT_THAT(play.take({join(0, 78), join(3, 77)}), ElementsAre("player 1 has 10", "player 4 has 13"));
    EXPECT_THAT(cells_of_player(play.world, play.game, 3), ElementsAre(13, 0));
}

TEST(Saves, APlacedObjectKeepsItsOwnThroughAReloadAndItsDestruction) {
    Shop play;
    play.take({join(0, 1)});
    play.act(open_chest);
    const std::vector<sim::SavedCell> before = play.save();
    play.act(smash);
    EXPECT_EQ(play.save(), before);
    EXPECT_THAT(play.act(reload), ElementsAre("open already"));
    EXPECT_EQ(play.text("marks[1]", 0), "7");
    EXPECT_EQ(play.text("looks", 0), "0");
    EXPECT_EQ(play.text("is_open", 1), "false");
    EXPECT_EQ(play.save(), before);
    EXPECT_EQ(before.size(), 5U) << "visits, coins, and three cells of one chest";
}

TEST(Saves, ALoadStartsAnotherMatchFromThem) {
    Shop first;
    first.take({join(0, 77)});
    first.act(open_chest);
    Shop second;
    EXPECT_THAT(second.take({load_input(first.save()), {.kind = Kind::option, .cells = {5}}, join(2, 77)}),
                ElementsAre("prize 5, visits 1", "open already", "player 3 has 13"));
    EXPECT_EQ(second.global("fleeting"), "0");
}

TEST(Saves, ALoadInMidMatchKeepsThePlayersAndOptionsAndNothingElse) {
    Shop play;
    play.take({{.kind = Kind::option, .cells = {5}}, join(0, 77)});
    const std::vector<sim::SavedCell> save = play.save();
    play.act(open_chest);
    EXPECT_THAT(play.take({load_input(save)}), ElementsAre("prize 5, visits 1", "player 1 has 10"));
    EXPECT_EQ(play.global("fleeting"), "0");
    EXPECT_EQ(play.text("is_open", 0), "false");
    EXPECT_EQ(play.world.object_count, 4U);
}

TEST(Saves, CellsOfNoSavedVariableAreIgnored) {
    using enum sim::SavedCell::Owner;
    Shop clean;
    clean.take({sim::load_input({})});
    Shop play;
    const std::uint64_t chest = play[0].key;
    Input load = sim::load_input(std::vector<sim::SavedCell>{{world, 0, 0, 9},
                                                             {world, 0, 2, 9},
                                                             {world, 1, 1, 9},
                                                             {player, 1, 1, 9},
                                                             {object, chest, 3, 9},
                                                             {object, chest, 4000, 9},
                                                             {object, 5, 0, 1}});
    load.cells.insert(load.cells.end(), {9, 0, 0, 0, 1});
    play.take({load});
    EXPECT_EQ(hash(play.world, play.game), hash(clean.world, clean.game));
}

TEST(Saves, ErasingGivesEverythingItsFirstValue) {
    Shop play;
    play.take({join(0, 1), join(1, 2)});
    play.take({{.kind = Kind::leave, .player = 1}});
    play.act(open_chest);
    play.act(erase);
    EXPECT_THAT(play.act(reload), IsEmpty());
    EXPECT_THAT(play.save(),
                ElementsAre(testing::Field(&sim::SavedCell::value, 0), testing::Field(&sim::SavedCell::value, 10)));
}

} // namespace
} // namespace tactus::test
