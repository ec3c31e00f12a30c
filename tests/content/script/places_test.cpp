#include "tests/content/script/playground.h"

namespace tactus::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

TEST(ScriptHeight, GravityActsAlongZ) {
    Playground game(R"(object Main {
        body { size (10, 8), height 14, gravity 1, max_fall 2 }
        on spawn { vz = 4 }
        on land(speed) { log "{speed} {z} {y}" }
    })");
    game.step(3);
    EXPECT_EQ(game.value("z"), "6");
    game.step(10);
    EXPECT_THAT(game.logs(), ElementsAre("2 0 16"));
}

/// What a target at this offset and height logs when Main's body attacks.
Lines attack(const std::string& stance, const std::string& options, const std::string& offset, int z) {
    return play("object Fighter { body { size (16, 20), ghost, " + stance + " } }\n" +
                    "object Target : Fighter { on hit { log \"hit\" } }\n" + "object Main : Fighter { attack body { " +
                    options + " }\non spawn { let t = spawn(Target, position + " + offset +
                    "); t.owner = none; t.z = " + std::to_string(z) + " } }",
                3);
}

TEST(ScriptHeight, AnAttackHitsInItsLane) {
    EXPECT_THAT(attack("lane 10", "", "(4, 8)", 0), ElementsAre("hit"));
    EXPECT_THAT(attack("lane 10", "", "(4, 12)", 0), IsEmpty());
    EXPECT_THAT(attack("lane 10", "lane 20", "(4, 12)", 0), ElementsAre("hit"));
    EXPECT_THAT(attack("lane 10", "", "(4, 0)", 21), IsEmpty());
}

TEST(ScriptHeight, AnAttackReachesItsHeight) {
    EXPECT_THAT(attack("height 10", "", "(4, 0)", 12), IsEmpty());
    EXPECT_THAT(attack("height 10", "height 14", "(4, 0)", 12), ElementsAre("hit"));
}

TEST(ScriptHeight, AParentCanLeaveItToAChild) {
    Playground game("object Hopper { on spawn { z = 3 } }\nobject Main : Hopper { body { size (8, 8), lane 4 } }");
    EXPECT_EQ(game.value("z"), "3");
}

TEST(ScriptHeight, APointOfAnUprightBodyIsAboveTheGround) {
    EXPECT_THAT(play(R"(object Main {
        sheet "sprites/hero.json"
        body { size (8, 16), lane 4 }
        state Swing { run { z = 2; wait 5; log "{point("hand") - position} {point_z("hand")}" } }
    })",
                     6),
                ElementsAre("(8, 0) 8"));
}

TEST(ScriptHeight, ExplainsMisuse) {
    const std::string tall = "\nobject Tall { body { size (8, 8), height 8 } }";
    expect_error("object A { on spawn { $vz = 1 } }" + tall, "A has no 'vz'; for that, a body needs a 'height'");
    expect_error("object A { }\nfn f(a: A) { a.$z = 1 }" + tall, "A has no 'z'");
    expect_error("fn f() { $z = 1 }", "no object has a 'z'");
    expect_error("object A { body { height 8, $lane 8 } }", "'lane' cannot go with 'height'");
    expect_error("object A { body { $lane 0 } on spawn { z = 1 } }", "'lane' must be from 1 to 16384");
    expect_error("object A { body { $height } }", "'height' needs a fixed after it");
    expect_error("object A { body { lane 8, $top_down false } }", "cannot be false");
    expect_error("object A { attack { $lane 8 } }", "'lane' needs a body that has one too");
    expect_error("object A { body { height 8 } attack { $lane 8 } }", "write 'height', as the body does");
}

TEST(ScriptLevels, OnlyABodyThatRoamsWalksIntoTheNext) {
    const auto walk = [](const std::string& option) {
        return play("object Main { body { size (4, 4), " + option + R"( }
            on spawn { velocity = (4, 0); y = 8 }
            on arrive(from) { log "{from} to {level}" } })",
                    6);
    };
    EXPECT_THAT(walk("roams"), ElementsAre("first to second"));
    EXPECT_THAT(walk(""), IsEmpty());
}

TEST(ScriptLevels, ATravellerKeepsItsHandleAndTakesItsPlayersView) {
    Playground game(R"(
        object Main { }
        object Hero { on arrive(from) { log "{from}: {count(Main)} here" } }
        match {
            on join(p) { control(p, spawn(Hero, (0, 0))) }
            state Go { run {
                wait 2
                let hero = nearest(Hero)
                hero.travel("second", (5, 6))
                wait 1
                log "{hero.position} {level_of(hero.player)} {count(Main)}"
            } }
        })");
    game.join();
    game.step(4);
    EXPECT_THAT(game.logs(), ElementsAre("first: 0 here", "(5, 6) second 1"));
    expect_error("match { on $arrive { } }", "'arrive' happens to objects");
}

/// A target runs away, and the shooter strikes where it was six ticks before.
Lines shoot_late(bool is_a_player, std::uint64_t lag) {
    Playground game(R"(
        object Target { body { size (8, 8), ghost } on spawn { vx = 8 } on hit { log "hit" } }
        object Hero {
            body { size (8, 8), ghost }
            state Aim { run { wait 16; goto Strike } }
            state Strike { attack body { } }
        }
        match {
            on join(p) {
                if p.number == 1 { control(p, spawn(Hero, (88, 0))); return }
                let target = spawn(Target, (0, 0))
                if )" +
                    std::string(is_a_player ? "true" : "false") + R"( { control(p, target) }
            }
        })");
    game.step(20, {{.kind = sim::Input::Kind::join},
                   {.kind = sim::Input::Kind::join, .player = 1},
                   {.kind = sim::Input::Kind::lag, .value = lag}});
    return game.logs();
}

TEST(ScriptAttacks, MeetOtherPlayersWhereTheyWereSeenAndAllElseWhereItIs) {
    EXPECT_THAT(shoot_late(true, 6), ElementsAre("hit"));
    EXPECT_THAT(shoot_late(true, 0), IsEmpty());
    EXPECT_THAT(shoot_late(false, 6), IsEmpty());
}

TEST(ScriptPalettes, AreNamedAndChecked) {
    EXPECT_THAT(run(R"(
        palette = "blue"; log "{palette == "blue"}"
        var side = 1; palette = SIDES[side]; log "{palette == "red"}"
        palette = ""; rotation = 45; log "{palette == "red"} {rotation}")",
                    R"(const SIDES = ["blue", "red"])"),
                ElementsAre("true", "true", "false 45"));
    expect_error(R"(fn f() { palette = $"bleu" })", "no palette 'bleu'; did you mean 'blue'?");
    expect_error(R"(fn f(a: Object) -> bool { return a.palette == $"gold" })", "expected one of: blue, red");
    expect_error(R"(fn f() { palette = if hidden then "red" else $"gold" })", "no palette 'gold'");
    expect_error("const P = [\"red\", \"gold\"]\nfn f() { palette = $P[team] }", "no palette 'gold'");
}

} // namespace
} // namespace tactus::test
