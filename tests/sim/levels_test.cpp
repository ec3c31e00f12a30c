#include "sim/canonical/records.h"
#include "tests/sim/playground.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

using sim::WhenEmpty;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string rooms_script = R"(
    message Ring()
    object Hero {
        body { size (8, 8), top_down }
        var clocks = 0
        state Walk { tick { velocity = stick * 4; clocks = count(Clock) } }
        on arrive(from) { log "from {from}, with {count(Clock)} clocks" }
        on touch(box: Box) { grab(box, (0, -12)) }
    }
    object Clock {
        var ticks = 0
        var rings = 0
        on spawn { invulnerable = 1000; set_tile((8, 72), solid) }
        state Run { tick { ticks += 1 } }
        on Ring { rings += 1 }
    }
    object Box { body { size (4, 4), ghost } }
    object Arrow { body { size (2, 2), ghost } on spawn { vx = 8 } }
    object Bird { body { size (2, 2), ghost, roams } on spawn { vx = 8 } }
    world var all_clocks = 0
    match {
        state Watch {
            tick {
                all_clocks = count(Clock)
                for p in players { if pressed(p, jump) { for clock in all(Clock) { send Ring() to clock } } }
                for p in players { if pressed(p, attack) { avatar(p).travel("second", (40, 40)) } }
            }
        }
    }
)";

/// Two rooms of 80 pixels, side by side, the second a little lower.
Playground rooms(WhenEmpty when_empty, std::vector<Put> objects, const std::string& script = rooms_script) {
    return Playground({.script = script, .objects = std::move(objects), .arrange = [=](sim::Game& game) {
                           for (std::uint16_t index = 0; index < 2; ++index) {
                               game.levels[index].bounds = box(0, 0, 80, 80);
                               game.levels[index].origin = {fixed(80 * index), fixed(16 * index)};
                               game.levels[index].neighbours = {static_cast<std::uint16_t>(1 - index)};
                               game.levels[index].when_empty = when_empty;
                           }
                       }});
}

const Put first_hero = {"Hero", 70, 40, false, 0};
const Put first_clock = {"Clock", 20, 20};
const Put second_clock = {.type = "Clock", .x = 20, .y = 20, .level = 1};

void walk(Playground& play, int direction, int ticks, std::uint16_t seat = 0) {
    play.hold(0, direction, 0, seat);
    play.run(ticks);
    play.hold(0, 0, 0, seat);
}

TEST(Levels, WalkingOffAnEdgeEntersTheNeighbourWithTheSameHandle) {
    Playground play = rooms(WhenEmpty::freeze, {first_hero, second_clock, second_clock});
    walk(play, 1, 2);
    EXPECT_THAT(play.world.levels, ElementsAre(0));
    walk(play, 1, 1);
    EXPECT_THAT(play.world.levels, ElementsAre(0, 1));
    EXPECT_EQ(play.text("level"), "second");
    EXPECT_EQ(play.x(), 2);
    EXPECT_EQ(play.y(), 24);
    EXPECT_EQ(play.world.players[0].level, 1);
    EXPECT_EQ(extra(play.world, play[0], sim::Field::teleports), 1);
    EXPECT_THAT(play.logs, ElementsAre("from first, with 2 clocks"));
}

TEST(Levels, AnEdgeWithNoNeighbourBeyondItLeadsNowhere) {
    Playground play = rooms(WhenEmpty::freeze, {{"Hero", 70, 12, false, 0}});
    walk(play, 1, 10);
    EXPECT_EQ(play.text("level"), "first");
    EXPECT_EQ(play.x(), 110);
}

TEST(Levels, QueriesSeeTheirOwnLevelAndTheMatchSeesAll) {
    Playground play =
        rooms(WhenEmpty::freeze, {first_hero, {"Hero", 10, 40, false, 1}, first_clock, second_clock, second_clock});
    walk(play, 1, 4);
    play.run();
    EXPECT_EQ(play.number("clocks", 0), 2);
    EXPECT_EQ(play.number("clocks", 1), 1);
    EXPECT_EQ(play.global("all_clocks"), "3");
}

TEST(Levels, BodiesInDifferentLevelsNeverTouch) {
    Playground play = rooms(WhenEmpty::run, {first_hero, {"Box", 40, 40}});
    play.hold(attack);
    play.run(3);
    EXPECT_EQ(play.x(0), play.x(1));
    EXPECT_EQ(play.text("holder", 1), "none");
}

TEST(Levels, AFrozenLevelStandsStillButAnswersMessages) {
    Playground play = rooms(WhenEmpty::freeze, {first_hero, first_clock});
    walk(play, 1, 3);
    play.run(20);
    EXPECT_EQ(play.number("ticks", 1), 3);
    EXPECT_EQ(play.number("invulnerable", 1), 997);
    play.hold(jump);
    play.run();
    EXPECT_EQ(play.number("rings", 1), 1);
    walk(play, -1, 1);
    play.run(5);
    EXPECT_EQ(play.number("ticks", 1), 8);
}

TEST(Levels, OneThatKeepsRunningDoes) {
    Playground play = rooms(WhenEmpty::run, {first_hero, first_clock});
    walk(play, 1, 3);
    play.run(20);
    EXPECT_EQ(play.number("ticks", 1), 23);
}

TEST(Levels, OneThatResetsLosesItsObjectsAndTilesOnlyOnceItIsEmpty) {
    Playground play = rooms(WhenEmpty::reset, {first_hero, {"Hero", 70, 60, false, 1}, second_clock});
    play.hold(0, 1, 0, 1);
    walk(play, 1, 3);
    play.hold(0, 0, 0, 1);
    play.run(5);
    walk(play, -1, 1);
    EXPECT_EQ(play.number("ticks", 2), 6);
    EXPECT_EQ(play.global("tile[second,0,4]"), "solid");
    walk(play, -1, 1, 1);
    EXPECT_THAT(play.world.levels, ElementsAre(0));
    EXPECT_FALSE(play.exists(2));
    EXPECT_TRUE(play.world.tiles.empty());
    walk(play, 1, 1);
    EXPECT_EQ(play.number("ticks", 2), 0);
}

TEST(Levels, TheHomeLevelResetsInPlaceAndWaits) {
    Playground play = rooms(WhenEmpty::reset, {first_hero, first_clock});
    walk(play, 1, 3);
    play.run(10);
    EXPECT_THAT(play.world.levels, ElementsAre(0, 1));
    EXPECT_EQ(play.number("ticks", 1), 0);
    EXPECT_EQ(play.world.object_count, 3U) << "the hero was placed here too, but is not placed again";
}

TEST(Levels, WhatIsHeldComesAlongAndOnlyRoamersFollow) {
    Playground play = rooms(WhenEmpty::run, {first_hero, {"Box", 70, 40}, {"Arrow", 60, 60}, {"Bird", 60, 60}});
    play.run();
    play.hold(attack);
    play.run(4);
    EXPECT_EQ(play.text("level", 1), "second");
    EXPECT_EQ(play.y(1), 28);
    EXPECT_EQ(play.text("level", 2), "first");
    EXPECT_EQ(play.text("level", 3), "second");
}

TEST(Levels, APlayerWithNoAvatarKeepsTheirViewAndTheirLevel) {
    Playground play = rooms(WhenEmpty::reset, {first_hero, second_clock});
    walk(play, 1, 3);
    sim::remove_object(play.world, play.game, play.world.players[0].avatar.slot);
    play.run(5);
    EXPECT_EQ(play.world.players[0].level, 1);
    EXPECT_EQ(play.number("ticks", 1), 5);
}

TEST(Levels, ChangingLevelReplacesEveryLiveOne) {
    Playground play = rooms(WhenEmpty::freeze, {first_hero, first_clock, second_clock});
    walk(play, 1, 8);
    play.input({.kind = sim::Input::Kind::change_level, .value = 1});
    play.run();
    EXPECT_THAT(play.world.levels, ElementsAre(1));
    EXPECT_EQ(play.world.home, 1);
    EXPECT_FALSE(play.exists(1));
    EXPECT_EQ(play.number("ticks", 2), 0);
}

TEST(Levels, ArrivalsThatSendEachOtherBackAreAFault) {
    Playground play = rooms(WhenEmpty::run, {first_hero}, R"(
        object Hero {
            state Go { run { wait 1; travel("second", position) } }
            on arrive(from) { travel(from, position) }
        })");
    std::vector<std::string> faults;
    play.faults = &faults;
    play.run(2);
    EXPECT_THAT(faults, ElementsAre(HasSubstr("changes the level again at once")));
}

TEST(Levels, OneThatAPlayerWasLeftInByAFaultLoadsInTheNextTick) {
    Playground play = rooms(WhenEmpty::run, {first_hero, second_clock});
    play.world.objects[play.world.players[0].avatar.slot].level = play.world.players[0].level = 1;
    play.run();
    EXPECT_TRUE(play.exists(1));
}

TEST(Levels, GrabbingWhatIsInAnotherLevelFetchesIt) {
    Playground play = rooms(WhenEmpty::freeze, {first_hero, {"Box"}}, R"(
        object Box { }
        object Hero {
            state Go { run { wait 1; let box = nearest(Box); travel("second", (9, 9)); wait 3; grab(box, (0, -5)) } }
        })");
    play.run(5);
    EXPECT_EQ(play.text("level", 1), "second");
    EXPECT_EQ(play.y(1), 4);
}

TEST(Levels, WhatTravelCostsDoesNotDependOnSlotsThatWereOnceUsed) {
    Playground play({.script = R"(
        object Spark { on spawn { destroy(self) } }
        object Tourist {
            var trips = 0
            on spawn { for i in 0..200 { spawn(Spark, position) } }
            state Tour { tick { while true { travel(level, position); trips += 1 } } }
        })",
                     .objects = {{"Tourist"}},
                     .arrange = [](sim::Game& game) { game.object_budget = 1000; }});
    std::vector<std::string> faults;
    play.faults = &faults;
    play.run();
    EXPECT_EQ(play.number("trips"), 500);
}

Playground ring(const std::vector<std::string>& map, std::vector<Put> objects) {
    return Playground({.map = map,
                       .script = R"(
        object Runner {
            body { size (8, 8), gravity 0.5 }
            state Run { tick { vx = axis_x * 3; if pressed(attack) { set_tile((-8, 8), solid) } } }
        })",
                       .objects = std::move(objects),
                       .arrange = [](sim::Game& game) {
                           game.levels[0].bounds = box(0, 0, 80, 32);
                           game.levels[0].wraps_x = game.levels[0].wraps_y = true;
                       }});
}

TEST(Wrapping, ARunnerKeepsItsFeetAndItsSpeedAcrossTheSeam) {
    for (const int direction : {-1, 1}) {
        Playground play = ring({"", "#####"}, {{"Runner", 40, 16, false, 0}});
        play.hold(0, direction);
        for (int tick = 1; tick <= 80; ++tick) {
            play.run();
            ASSERT_EQ(play.x(), (40 + 240 + 3 * direction * tick) % 80) << tick;
            ASSERT_TRUE(play.grounded()) << tick;
        }
    }
}

TEST(Wrapping, TilesOnTheFarSideStopABodyAndCanBeChangedFromThisOne) {
    Playground play = ring({"", "#####"}, {{"Runner", 40, 16, false, 0}});
    play.hold(attack, -1);
    play.run(30);
    EXPECT_EQ(play.global("tile[first,4,0]"), "solid");
    EXPECT_EQ(play.x(), 4);
}

TEST(Wrapping, WhatFallsOutOfTheBottomComesInAtTheTop) {
    Playground play = ring({"", "## ##"}, {{"Runner", 40, 16}});
    for (int tick = 0; tick < 100; ++tick) {
        play.run();
        ASSERT_THAT(play.y() - 4, testing::AllOf(testing::Ge(0), testing::Lt(32)));
    }
    EXPECT_EQ(play.number("vy"), 50);
}

} // namespace
} // namespace tactus::test
