#include "sim/bot.h"
#include "sim/save.h"
#include "tests/content/script/playground.h"

namespace tactus::test {
namespace {

using Kind = sim::Input::Kind;
using testing::ElementsAre;
using testing::IsEmpty;

sim::Input command(std::uint64_t index, std::vector<sim::Cell> cells) {
    return {.kind = Kind::command, .value = index, .cells = std::move(cells)};
}

const std::string shop = R"(
    enum Item { potion, key }
    const MOST = 9
    command Buy(item: Item, count: int from 1 to MOST = 1)
    object Hero {
        state Shopping { on Buy(p, item, count) { log "hero {item} {count} {p == player}"; goto Walking } }
        state Walking { }
    }
    match {
        on join(p) { control(p, spawn(Hero, (0, 0))) }
        on Buy(p, item, count) { log "match {item} {count}" }
    }
)";

TEST(ScriptCommands, GoToTheAvatarsStateOrElseTheMatch) {
    Playground game(shop);
    game.join();
    game.step(1, {command(0, {1, 9}), command(0, {0, 1})});
    EXPECT_THAT(game.logs(), ElementsAre("hero key 9 true", "match potion 1"));
}

TEST(ScriptCommands, AreDroppedOutsideTheirRanges) {
    Playground game(shop);
    game.join();
    game.step(1, {command(0, {0, 0}), command(0, {0, 10}), command(0, {2, 1}), command(0, {0})});
    EXPECT_THAT(game.logs(), IsEmpty());
}

TEST(ScriptCommands, BoundBothHalvesOfAVec) {
    constexpr sim::Cell one = sim::Fixed::one_raw;
    Playground game("command Ping(at: vec from -1.5 to 2)\nmatch { on Ping(p, at) { log \"{at}\" } }");
    game.join();
    game.step(1, {command(0, {0, 2 * one + 1}), command(0, {-2 * one, 0}), command(0, {-3 * one / 2, 2 * one})});
    EXPECT_THAT(game.logs(), ElementsAre("(-1.5, 2)"));
}

TEST(ScriptCommands, AreSentByBots) {
    Playground game(shop + "bot Buyer { state Go { run { send Buy(key, count: 2); send Buy(potion) } } }");
    game.join();
    sim::Bot bot(game.game, 0, 1);
    bot.think(game.world, game.game);
    EXPECT_THAT(bot.report().faults, IsEmpty());
    game.step(1, {bot.commands().begin(), bot.commands().end()});
    EXPECT_THAT(game.logs(), ElementsAre("hero key 2 true", "match potion 1"));
}

TEST(ScriptCommands, AreMessagesToOtherScripts) {
    Playground game(R"(
        command Ready
        match { on join(p) { send Ready(p) } on Ready(who) { log "{who != none}" } })");
    game.join();
    EXPECT_THAT(game.logs(), ElementsAre("true"));
}

TEST(ScriptCommands, ExplainMisuse) {
    const std::string handled = "\nmatch { on Buy { } }";
    expect_error("command $Buy(count: int)", "nothing handles this command; add 'on Buy(p, count) { }'");
    expect_error("command Buy($what: Object)" + handled, "a player cannot send an Object");
    expect_error("command Buy($what: Object[2])" + handled, "a player cannot send an Object[2]");
    expect_error("command Buy($player: Player)" + handled, "gets the 'player' who sent it");
    expect_error("command $Buy(a: vec[32], b: int)" + handled, "up to 64 values");
    expect_error("command Buy(n: int $in 1..9)" + handled, "write a range as 'from 1 to 9'");
    expect_error("command Buy(n: int $from 9 to 1)" + handled, "nothing is from 9 to 1");
    expect_error("command Buy(n: int from 1 to $1.5)" + handled, "expected an int, not a fixed");
    expect_error("command Buy(n: int from 1 to 9 = $0)" + handled, "'n' must be from 1 to 9");
    expect_error("command Buy(n: bool $from 0 to 1)" + handled, "only an int, a fixed or a vec has a range");
    expect_error("message Buy(n: int $from 0 to 1)", "only an option or a command's parameter has a range");
    expect_error("command Buy(n: int)\nmatch { on Buy($n) { } }", "it is Buy(player: Player, n: int)");
    expect_error("match { $command Buy }", "'command' belongs at the top level");
    expect_error(shop + "object A { on spawn { send $Buy } }", "outside a bot, a command names its player first");
    expect_error(shop + "bot B { on spawn { send Buy(key, $10) } }", "'count' must be from 1 to 9");
    expect_error(shop + "bot B { on spawn { send Buy(key) to $match } }", "leave out 'to'");
    expect_error("message Hi\nbot B { on spawn { $send Hi } }", "a bot can only look");
}

TEST(ScriptOptions, AreInPlaceBeforeAnyScriptRuns) {
    Playground game(R"(
        enum Mode { stock, timed }
        world var filler = (1, 2)
        option rounds: int from 1 to 9 = 3
        option mode = Mode.stock
        match { on spawn { log "{rounds} {mode}" } })");
    EXPECT_THAT(game.logs(), ElementsAre("3 stock"));
    game.step(1, {{.kind = Kind::option, .value = 0, .cells = {9}},
                  {.kind = Kind::option, .value = 0, .cells = {10}},
                  {.kind = Kind::option, .value = 1, .cells = {1}}});
    EXPECT_THAT(game.logs(), ElementsAre("9 timed"));
}

TEST(ScriptOptions, ExplainMisuse) {
    expect_error("option rounds: int from 1 to 9 = $10", "'rounds' must be from 1 to 9");
    expect_error("option $rounds: int from 1 to 9", "'rounds' would start as 0");
    expect_error("option rounds $from 1 to 9 = 3", "a range follows the type");
    expect_error("option $wind = (1, 0)", "an option is an int, a fixed, a bool, an enum or a Level, not a vec");
    expect_error("option $host: Player", "not a Player");
    expect_error("$saved option rounds = 3", "an option cannot be saved");
    expect_error("option rounds = 3\nworld var $rounds = 1", "already declared");
}

const std::string saving = R"(
    saved world var keys = 0
    world var steps = 0
    private saved player var coins: int[2]
    object Chest { saved var is_open = false }
    object Main : Chest {
        on spawn { log "open {is_open}, keys {keys}, steps {steps}" }
        state Wait { run { wait 1; is_open = true; keys = 2; steps = 5; save_game() } }
    }
    match {
        on join(p) { log "coins {p.coins}"; p.coins[1] += 7 }
        state Wait { run { wait 10; erase_save(); log "keys {keys}" } }
    }
)";

TEST(ScriptSaves, CarryOnlySavedVariablesIntoAnotherMatch) {
    Playground first(saving);
    first.join();
    EXPECT_TRUE(first.world.report.wants_save);
    EXPECT_TRUE(first.game.player_variables.at(0).is_private);

    Playground second(saving);
    EXPECT_THAT(second.logs(), ElementsAre("open false, keys 0, steps 0"));
    second.step(1, {sim::load_input(saved_cells(first.world, first.game)), {.kind = Kind::join}});
    EXPECT_THAT(second.logs(), ElementsAre("open true, keys 2, steps 0", "coins [0, 7]"));
    second.step(10);
    EXPECT_THAT(second.logs(), ElementsAre("keys 0"));
}

TEST(ScriptSaves, FollowAnIdentityToAnotherSeat) {
    Playground game(saving);
    game.logs();
    game.step(1, {{.kind = Kind::join, .value = 41}, {.kind = Kind::leave}});
    game.step(1, {{.kind = Kind::join, .value = 42}, {.kind = Kind::join, .player = 1, .value = 41}});
    EXPECT_THAT(game.logs(), ElementsAre("coins [0, 0]", "coins [0, 0]", "coins [0, 7]"));
}

TEST(ScriptSaves, ExplainMisuse) {
    expect_error("saved world var $boss: Object", "an Object cannot be saved");
    expect_error("saved world var $winners: Player[2]", "use a 'saved player var'");
    expect_error("saved player var $line: Text", "a Text cannot be saved");
    expect_error("saved $var keys = 0", "is a 'world var' or a 'player var'");
    expect_error("match { saved var $keys = 0 }", "declare 'saved world var keys'");
    expect_error("bot B { saved var $keys = 0 }", "nothing of its own is saved");
    expect_error("object A { var n = 0 }\nobject B : A { saved var $n = 1 }", "only its initial value can change");
    expect_error("object A { on spawn { $saved var n = 0 } }", "only a variable of an object, a player or the world");
}

} // namespace
} // namespace tactus::test
