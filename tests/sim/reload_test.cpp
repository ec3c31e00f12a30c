#include "sim/reload.h"

#include "sim/canonical/canonical.h"
#include "tests/sim/playground.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

using testing::ElementsAre;

const Scene garden = {.map = {"", "", "########"},
                      .script = R"(
        enum Mood { calm, angry }
        world var rounds = 1
        object Hero {
            body { size (8, 8), gravity 0.5 }
            var mood = Mood.calm
            var steps = 0
            var speed = 1
            var friend: Object
            state Walk { tick { vx = speed; steps += 1; mood = angry; friend = nearest(Clock); rounds = 2 } }
            on touch(coin: Coin) { destroy(coin); set_tile((0, 0), ice) }
        }
        object Coin { body { size (4, 4), ghost } }
        object Clock {
            state Wind { run { log "wound"; for i in 0..2 { wait 8; log "tock {i}" } } }
        })",
                      .objects = {{"Hero", 8, 32, false, 0}, {"Coin", 16, 32}, {"Coin", 100, 32}, {"Clock", 50, 0}}};

using Edits = std::vector<std::pair<std::string, std::string>>;

/// Plays ten ticks, and goes on in the edited game.
Playground reloaded(const Edits& edits, std::vector<Put> objects = garden.objects) {
    Playground before(garden);
    before.run(10);
    Scene scene = garden;
    scene.objects = std::move(objects);
    for (const auto& [old, now] : edits) {
        scene.script.replace(scene.script.find(old), old.size(), now);
    }
    Playground after(scene);
    after.world = carry_over(before.world, before.game, after.game, 0);
    after.logs.clear();
    for (const sim::Note& note : after.world.report.logs) {
        after.logs.push_back(note.message);
    }
    return after;
}

TEST(Reload, IntoTheSameGameChangesNothing) {
    Playground left_running(garden);
    left_running.run(30);
    Playground play = reloaded({});
    play.run(20);
    EXPECT_EQ(hash(play.world, play.game), hash(left_running.world, left_running.game));
}

TEST(Reload, FollowsNamesWhenEverythingIsNumberedAnew) {
    Playground play = reloaded({{"enum Mood { calm,", "object First { }\nworld var extra = 9\nenum Mood { calm, glad,"},
                                {"var mood", "var lives = 3\nvar mood"},
                                {"var steps = 0", "var steps = 0.0"},
                                {"state Walk {", "state Rest { }\nstate Walk {"},
                                {"state Wind {", "state Spare { run { wait 1; wait 2 } }\nstate Wind {"}});
    EXPECT_EQ(play.text("state"), "Walk");
    EXPECT_EQ(play.text("mood"), "angry");
    EXPECT_EQ(play.text("steps"), "10");
    EXPECT_EQ(play.text("lives"), "3");
    EXPECT_THAT(play.text("friend"), testing::StartsWith("Clock"));
    EXPECT_EQ(play.global("rounds"), "2");
    EXPECT_EQ(play.global("tile[first,0,0]"), "ice");
    EXPECT_FALSE(play.exists(1));
    play.run(6);
    EXPECT_THAT(play.logs, ElementsAre("tock 1"));
}

TEST(Reload, AVariableThatWasNeverChangedTakesItsNewFirstValue) {
    Playground play =
        reloaded({{"speed = 1", "speed = 3"}, {"steps = 0", "steps = 50"}, {"size (8, 8)", "size (6, 8)"}});
    play.run();
    EXPECT_EQ(play.x(), 21);
    EXPECT_EQ(play.number("steps"), 11);
    EXPECT_EQ(play.number("body_right"), 3);
}

TEST(Reload, AStoryWithOtherStepsStartsAgainAndAStateThatIsGoneGivesWayToTheFirst) {
    Playground play =
        reloaded({{"log \"wound\";", "log \"wound\"; wait 1;"}, {"state Walk {", "state Run { enter { log \"off\" }"}});
    EXPECT_THAT(play.logs, ElementsAre("off", "wound"));
    EXPECT_EQ(play.text("state"), "Run");
}

TEST(Reload, WhatTheMapHasGainedOrChangedIsPlacedAndWhatItHasLostGoes) {
    Playground moved = reloaded(
        {}, {{"Hero", 60, 32, false, 0}, {"Coin", 70, 32}, {"Coin", 100, 32}, {"Clock", 50, 0}, {"Clock", 9, 0}});
    EXPECT_EQ(moved.x(0), 18) << "a player stays where they are";
    EXPECT_EQ(moved.x(1), 70);
    EXPECT_THAT(moved.logs, ElementsAre("wound"));
    EXPECT_EQ(moved.world.object_count, 5U);
    EXPECT_EQ(reloaded({}, {garden.objects[0], garden.objects[1]}).world.object_count, 1U);
}

TEST(Reload, NothingSavedIsLostWithAMovedObjectOrAVariableThatComesBack) {
    const std::string chest = "object Chest { saved var is_open = false; state Open { tick { is_open = true } } }\n";
    const Playground full({.script = chest + "saved world var gold = 0", .objects = {{"Chest"}}});
    Playground bare({.script = chest, .objects = {{"Chest", 50}}});
    bare.run();
    Playground after = full;
    const std::vector<sim::SavedCell> file = {{sim::SavedCell::Owner::world, 0, 0, 70}};
    after.world = carry_over(bare.world, bare.game, after.game, 0, file);
    EXPECT_EQ(after.x(), 0);
    EXPECT_EQ(after.text("is_open"), "true");
    EXPECT_EQ(after.global("gold"), "70");
}

TEST(Reload, AGameThatGainsAMatchStartsAgain) {
    EXPECT_EQ(reloaded({{"object Coin", "match { }\nobject Coin"}}).world.tick, 0U);
}

} // namespace
} // namespace tactus::test
