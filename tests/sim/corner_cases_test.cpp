#include "tests/sim/playground.h"

#include <gmock/gmock.h>

#include <algorithm>

// The kinds of fault that are too rare for the slice of random worlds in tests/laws to find.

namespace tactus::test {
namespace {

using testing::ElementsAre;

std::vector<std::string> logs_of(const Scene& scene, int ticks) {
    Playground play(scene);
    play.run(ticks);
    return play.logs;
}

TEST(CornerCases, AWeightlessBodyLandsOnAFloorThatItSkimsAtAnySpeed) {
    for (const int speed : {1, 3, 7, 30, 100}) {
        const std::string script = R"(
            object Coin { body { size (2, 2), ghost } }
            object Glider {
                body { size (4, 4) }
                var met = 0
                on spawn { vx = )" +
                                   std::to_string(speed) + R"( }
                on land { log "land" }
                on tile solid { if met == 0 { log "solid"; met = 1 } }
                on touch(coin: Coin) { log "coin"; destroy(coin) }
            })";
        EXPECT_THAT(logs_of({.map = {"", "  #"},
                             .script = script,
                             .objects = {{"Glider", 8, 16}, {"Coin", 26, 15}, {"Coin", 36, 15}}},
                            100 / speed + 1),
                    ElementsAre("coin", "land", "solid", "coin"))
            << speed;
    }
}

TEST(CornerCases, AShotThatSkimsAFloorKeepsItsCourseAtAnySpeed) {
    for (const int speed : {1, 3, 30}) {
        const std::string script =
            "object Shot { body { size (4, 4) }\nattack body { }\non spawn { vx = " + std::to_string(speed) + " } }";
        Playground play({.map = {"", " #L", "#######"}, .script = script, .objects = {{"Shot", 8, 16}}});
        play.run(60 / speed);
        EXPECT_EQ(play.x(), 68) << speed;
        EXPECT_EQ(play.y(), 16) << speed;
    }
}

TEST(CornerCases, AFastRunnerKeepsToAHillButFliesOffAHalfTile) {
    const std::string script =
        "object Runner { body { size (4, 4), gravity 0.25 } state Go { tick { if now == 1 { vx = 24 } } } }";
    Playground hill({.map = {"", "#L", "##L", "####"}, .script = script, .objects = {{"Runner", 14, 16}}});
    hill.run(2);
    EXPECT_TRUE(hill.grounded());
    Playground ledge({.map = {"", "_", "#", "####"}, .script = script, .objects = {{"Runner", 14, 26}}});
    ledge.run(2);
    EXPECT_EQ(ledge.y(), 26.25);
}

TEST(CornerCases, ASlowShotMeetsWhatIsAPixelApartInPathOrder) {
    const std::string script = R"(
        object Coin { body { size (4, 4), ghost } }
        object Guard : Coin { on hit { } }
        object Shot {
            body { size (4, 4), ghost }
            attack body { }
            on spawn { vx = 2 }
            on touch(coin: Coin) { log "touch" }
            on strike { log "strike"; destroy(self) }
            on tile solid { log "solid"; destroy(self) }
        })";
    const auto met = [&](const std::string& type, double x) {
        return logs_of({.map = {"", "  #"}, .script = script, .objects = {{"Shot", 8.5, 24}, {type, x, 24}}}, 20);
    };
    EXPECT_THAT(met("Guard", 34.25), ElementsAre("solid"));
    EXPECT_THAT(met("Guard", 33), ElementsAre("strike"));
    EXPECT_THAT(met("Coin", 33), ElementsAre("touch", "solid"));
}

TEST(CornerCases, ABodyThatStartsATickAgainstACornerMeetsItAsItCutsAcross) {
    const std::string script = R"(
        object Coin { body { size (6, 2), ghost } }
        object Bird { body { size (8, 8), ghost } on spawn { velocity = (6, 1.5) } on touch(coin: Coin) { log "coin" } })";
    EXPECT_THAT(logs_of({.script = script, .objects = {{"Bird", 54, 36.5}, {"Coin", 56, 40}}}, 3), ElementsAre("coin"));
}

TEST(CornerCases, ATopDownBodyFeelsTheSlantedWallThatItSlidesAlong) {
    const std::string script = R"(
        object Rover {
            body { size (4, 4), top_down }
            on spawn { vx = 1 }
            on tile solid { log "solid" }
            on wall { log "wall" }
        })";
    Playground play({.map = {"", " /"}, .script = script, .objects = {{"Rover", 8, 28}}});
    play.run(14);
    EXPECT_LT(play.y(), 28);
    EXPECT_THAT(play.logs, testing::AllOf(testing::Not(testing::IsEmpty()), testing::Each("solid")));
}

TEST(CornerCases, WhatIsGrabbedFromHalfALapAwayComesTheWayThatItsHolderFaces) {
    const std::string script = R"(
        object Coin { body { size (4, 4), ghost } }
        object Box { body { size (4, 4) } on touch(coin: Coin) { log "coin" } }
        object Hand { body { size (4, 4), ghost } state Go { tick { grab(nearest(Box), (0, 0)) } } })";
    for (const double shift : {0, 64}) {
        Playground play({.map = {"        ", "        "},
                         .script = script,
                         .objects = {{"Box", 16 + shift, 16}, {"Hand", 80 - shift, 16}, {"Coin", 48 + shift, 16}},
                         .arrange = [](sim::Game& game) {
                             game.levels[0].wraps_x = true;
                             game.levels[0].bounds = box(0, 0, 128, 32);
                         }});
        play.run();
        EXPECT_THAT(play.logs, ElementsAre("coin")) << shift;
    }
}

TEST(CornerCases, WhatIsHeldDoesNotSteerRoundCorners) {
    for (const std::string wish : {"-1", "0", "1"}) {
        const std::string script =
            "object Box { body { size (4, 4), top_down, corner_correction 2 } state Go { tick { vy = " + wish +
            R"( } } }
            object Hand { body { size (4, 4), ghost } state Go { tick { grab(nearest(Box), (0, 0)) } } })";
        Playground play({.map = {"", "  #"}, .script = script, .objects = {{"Box", 16, 17}, {"Hand", 80, 17}}});
        play.run();
        EXPECT_EQ(play.x(), 80) << wish;
    }
}

TEST(CornerCases, WhatADestroyedHolderLeavesInASolidIsFreedInThatTick) {
    const std::string script = R"(
        object Box { body { size (4, 4) } }
        object Block { body { size (16, 16), kinematic, solid } }
        object Hand {
            body { size (4, 4), ghost }
            state Go { run { grab(nearest(Box), (0, 0)); wait 1; nearest(Block).x = 40 } }
            on touch(block: Block) { destroy(self) }
        })";
    Playground play({.script = script, .objects = {{"Box", 40, 20}, {"Hand", 40, 20}, {"Block", 100, 32}}});
    for (int tick = 0; tick < 5 && play.exists(1); ++tick) {
        play.run();
    }
    ASSERT_FALSE(play.exists(1));
    EXPECT_EQ(play.y(), 16);
}

TEST(CornerCases, OfTwoThatStandOnEachOtherOneTurnsOverAlikeInEitherOrder) {
    const std::string script = R"(
        object Crate {
            body { size (16, 16), solid, gravity 0.25 }
            state Go { tick { if now == 3 { gravity_scale = -1 } } }
        }
        object Balloon { body { size (8, 8), gravity -0.125 } })";
    std::vector<double> heights;
    for (const std::size_t balloon : {0U, 1U}) {
        std::vector<Put> objects = {{"Balloon", 40, 48}, {"Crate", 40, 40}};
        std::swap(objects[0], objects[balloon]);
        Playground play({.script = script, .objects = objects});
        play.run(4);
        heights.push_back(play.y(balloon));
    }
    EXPECT_THAT(heights, ElementsAre(47.75, 47.75));
}

TEST(CornerCases, ARunnerInTheAirTakesTheCrateOnItsHeadFurtherThanTheyOverlap) {
    const std::string script = R"(
        object Crate { body { size (16, 16), solid, gravity 0.25 } }
        object Runner { body { size (8, 16) } state Go { tick { if now == 3 { vx = 7 } } } })";
    Playground play({.map = {"########", "", "", "", "", "########"},
                     .script = script,
                     .objects = {{"Crate", 29, 32}, {"Runner", 40, 48}}});
    play.run(4);
    EXPECT_EQ(play.x(1), 47);
    EXPECT_EQ(play.x(0), 36);
}

TEST(CornerCases, ABodyThatACornerTurnsIntoTheSlopeThatPushesItIsCrushed) {
    const std::string script = R"(
        object Ramp { body { size (32, 16), kinematic, solid, slope 0.25 } on spawn { vx = -3 } }
        object Rover { body { size (8, 8), top_down, corner_correction 2 } on crush { log "crush" } })";
    EXPECT_THAT(logs_of({.map = {"", " #"}, .script = script, .objects = {{"Rover", 37, 39}, {"Ramp", 41, 51.25}}}, 1),
                ElementsAre("crush"));
}

TEST(CornerCases, BetweenTwoOppositeBeltsABodyTakesTheOneThatRunsForward) {
    for (const bool faces_left : {false, true}) {
        const auto oppose_belts = [](sim::Game& game) {
            std::ranges::find(game.tile_kinds, "ice", &sim::TileKind::name)->conveyor = fixed(-0.5);
        };
        Playground play({.map = {"", "i>"},
                         .script = "object Crate { body { size (8, 8), gravity 0.25 } }",
                         .objects = {{"Crate", 16, 16, faces_left}},
                         .arrange = oppose_belts});
        play.run(2);
        EXPECT_EQ(sign(play[0].position.x - fixed(16)), faces_left ? -1 : 1);
    }
}

TEST(CornerCases, RidersThatAreCarriedTowardEachOtherEndAlikeInAMirror) {
    const Scene scene = {.script = R"(
        object Lift { body { size (16, 4), kinematic, one_way } state Go { tick { if now == 2 { vx = facing * 3 } } } }
        object Crate { body { size (8, 8), solid, gravity 0.25 } })",
                         .objects = {{"Crate", 40, 32}, {"Crate", 50, 32}, {"Lift", 36, 36}, {"Lift", 54, 36, true}}};
    Scene mirrored = scene;
    mirrored.mirrored = true;
    mirrored.left = -20;
    Playground play(scene);
    Playground twin(mirrored);
    play.run(3);
    twin.run(3);
    EXPECT_EQ(play.x(1) - play.x(0), 8);
    EXPECT_EQ(play[0].position.x - fixed(20 * 16), -twin[0].position.x);
}

TEST(CornerCases, ARiderIsEasedAwayAfterWhatCarriesItInEitherOrder) {
    // Each post eases one of the two aside: the cart from the wall, and its rider back against it.
    const std::string script = R"(
        object Cart { body { size (8, 8), one_way, separation 1 } }
        object Rider { body { size (8, 8), gravity 0.25, separation 1 } }
        object Post { body { size (4, 4), ghost, separation 1 } state Go { tick { if now == 2 { y -= 100 } } } })";
    for (const std::size_t rider : {0U, 1U}) {
        std::vector<Put> objects = {{"Rider", 20, 24}, {"Cart", 20, 32}, {"Post", 22, 122}, {"Post", 18, 130}};
        std::swap(objects[0], objects[rider]);
        std::swap(objects[2], objects[2 + rider]);
        Playground play({.map = {"", "#"}, .script = script, .objects = objects});
        play.run(3);
        EXPECT_EQ(play.x(1 - rider), 21);
        EXPECT_EQ(play.x(rider), 20);
    }
}

TEST(CornerCases, ARiderThatACeilingPressesIntoItsRampIsFreed) {
    const std::string script = R"(
        object Ramp { body { size (32, 16), kinematic, solid, slope 0.25 } state Go { tick { if now == 1 { vx = 4 } } } }
        object Rider {
            body { size (4, 8), gravity 0.25 }
            var is_crushed = false
            on crush { is_crushed = true }
            state Go { tick { if grounded and now == 1 { vy = -1 } } }
            invariant is_crushed or not blocked((0, 0)), "it is inside"
        })";
    for (const double x : {27.0, 28.0, 29.0}) {
        Playground play({.map = {"", " 7"}, .script = script, .objects = {{"Rider", x - 4, 35}, {"Ramp", x - 18, 51}}});
        play.run(3);
        EXPECT_GT(play.x(1), x - 18);
    }
}

TEST(CornerCases, RidersOnBothSidesOfASeamSinkAsTheyWouldAnywhere) {
    // The two stand level on the lift, and only the taller has its middle over the seam.
    const std::string script = R"(
        object Lift { body { size (32, 4), kinematic, solid } state Go { tick { if now == 2 { vy = 16 } } } }
        object Raft { body { size (16, 4), one_way, gravity 0.25 } }
        object Rider { body { size (8, 16), gravity 0.25 } })";
    std::vector<double> sunk;
    for (const double feet : {4, 36}) {
        Playground play({.map = {"", "", "", "", "", "       #"},
                         .script = script,
                         .objects = {{"Rider", 40, feet}, {"Raft", 40, feet}, {"Lift", 40, feet + 4}},
                         .arrange = [](sim::Game& game) {
                             game.levels[0].wraps_y = true;
                             game.levels[0].bounds = box(0, 0, 128, 96);
                         }});
        play.run(3);
        sunk.push_back(play.y() - feet);
    }
    EXPECT_EQ(sunk[0], sunk[1]);
}

} // namespace
} // namespace tactus::test
