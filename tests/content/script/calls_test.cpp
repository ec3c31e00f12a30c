#include "sim/bot.h"
#include "tests/content/script/playground.h"

namespace tactus::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string enemies = R"(
    message Died(who: Object)
    fn width() -> fixed { return size.x }
    object Enemy {
        const ARMOUR = 0
        body { size (6, 8), ghost }
        var health = 5
        var wounds: int[2]
        fn is_alive() -> bool { return health > 0 }
        fn reward() -> int { return 10 }
        fn edge() -> vec { let half = width() / 2; return position + (half, 0) }
        fn hurt(amount: int, side: int = 1) -> int {
            for i in ARMOUR..amount { health -= 1; wounds[side] += 1 }
            vx = side
            if not is_alive() { send Died(self) }
            return health
        }
        on Died(who) { log "died {who == self} {type}" }
    }
    object Beetle : Enemy { const ARMOUR = 2; fn reward() -> int { return super() + health } }
    object Moth : Enemy { }
)";

TEST(ScriptCallsOnOthers, UseTheirVariablesFieldsAndBuiltins) {
    EXPECT_THAT(run(R"(
        let enemy = spawn(Enemy, (20, 30))
        log "{enemy.hurt(2)} {enemy.is_alive} {enemy.edge()} {enemy.vx} {vx}"
        enemy.hurt(3, side: 0)
        log "{enemy.is_alive()} {enemy.wounds}")",
                    enemies),
                ElementsAre("3 true (23, 30) 1 0", "false [3, 2]", "died true Enemy"));
}

TEST(ScriptCallsOnOthers, RunTheVersionOfTheirOwnType) {
    EXPECT_THAT(run(R"(
        spawn(Enemy, (0, 0)); spawn(Beetle, (0, 0)); spawn(Moth, (0, 0))
        for enemy in all(Enemy) { log "{enemy.hurt(3)} {enemy.reward()}" })",
                    enemies),
                ElementsAre("2 10", "4 14", "2 10"));
}

TEST(ScriptCallsOnOthers, EvaluateTheHandleOnceAndCanRecurse) {
    EXPECT_THAT(run(R"(log "{chain(3).depth()} {count(Link)}")", R"(
        object Link { var next: Link; fn depth() -> int { return if next then 1 + next.depth() else 1 } }
        fn chain(length: int) -> Link {
            let link = spawn(Link, (0, 0))
            if length > 1 { link.next = chain(length - 1) }
            return link
        })"),
                ElementsAre("3 3"));
}

TEST(ScriptCallsOnOthers, FaultAtTheCallOnAHandleToNothing) {
    EXPECT_THAT(run("\nnearest(Enemy).reward()", enemies), ElementsAre(HasSubstr("fault at line 2: ")));
}

TEST(ScriptCallsOnOthers, ReachTheMatchAndServeBots) {
    Playground game(R"(
        object Hero { var mana = 3; fn can_cast() -> bool { return mana > 2 } on spawn { match.tally(4) } }
        match {
            var total = 0
            fn tally(more: int) { total += more; log "{total} of {player_count}" }
            on join(p) { control(p, spawn(Hero, (0, 0))) }
        }
        bot Mage { state Think { tick { if (self as Hero).can_cast() { press(attack) } } } })");
    game.join();
    EXPECT_THAT(game.logs(), ElementsAre("4 of 1"));
    sim::Bot bot(game.game, 0, 1);
    bot.think(game.world, game.game);
    EXPECT_EQ(bot.think(game.world, game.game).buttons, 2);
}

TEST(ScriptCallsOnOthers, RefuseWhatOnlyTheRunningObjectCanDo) {
    const auto expect = [](const std::string& function, const std::string& message) {
        expect_error("fn ring() { sound \"coin\" }\nobject Bell { state Still { }\n" + function +
                         " }\nfn f(bell: Bell) { bell.$g() }",
                     message);
    };
    expect("fn g() { goto Still }",
           "'Bell.g' uses 'goto' (at main.tac:3), which an object can only do for itself; send");
    expect("fn g() { ring() }", "uses 'sound' (at main.tac:1)");
    expect("fn g() -> bool { return held(jump) }", "uses 'held'");
    expect("fn g() -> int { return count(Bell) }", "uses 'count'");
    expect("fn g() { log \"{state}\" }", "logs its state or action");
    expect("fn g() -> State { return state }", "takes or gives a State or an Action");
    expect_error(enemies + "object A { allow hit(by: Enemy) { return by.$hurt(1) > 0 } }",
                 "'allow' must change nothing");
    expect_error(enemies + "bot B { on spawn { nearest(Enemy).$hurt(1) } }", "a bot can only look");
}

TEST(ScriptRunBlocks, WaitThroughTheirParents) {
    EXPECT_THAT(play(R"(
        object Base { state Go { run { for i in 0..5 { wait 1; log "base {i} at {state_time}"; if i == 1 { return } } } } }
        object Middle : Base { state Go { run { let start = state_time; super(); wait 2; log "middle {state_time - start}" } } }
        object Main : Middle { state Go { run { for i in 7..9 { super(); log "main {i}" } } } })",
                     12),
                ElementsAre("base 0 at 1", "base 1 at 2", "middle 4", "main 7", "base 0 at 5", "base 1 at 6",
                            "middle 4", "main 8"));
    const std::string parent = "object A { state Go { run { wait 1 } } }\nobject B : A { ";
    expect_error(parent + "state Go { run { super(); $super() } } }", "in one place");
    expect_error(parent + "state Go { run { $super(1) } } }", "with no arguments");
    expect_error(parent + "state Stop { run { $super() } } }", "A has no 'Stop.run'");
}

} // namespace
} // namespace tactus::test
