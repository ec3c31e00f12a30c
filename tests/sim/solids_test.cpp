#include "tests/sim/playground.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

const std::string cast = R"(
    object Hero {
        body { size (10, 14), gravity 0.25, corner_correction 3 }
        var crushes = 0
        state Play {
            tick {
                vx = axis_x
                if pressed(jump) and grounded { vy = -4 }
                if pressed(attack) { drop_through() }
            }
        }
        on crush(by: Object) { crushes += 1 }
    }
    object Crate { body { size (16, 16), gravity 0.25, pushable } }
    object Rock { body { size (16, 16), gravity 0.25, solid } }
)";

/// A kinematic type that takes its size from where it is put.
std::string lift(const std::string& blocking, const std::string& velocity) {
    return cast + "object Lift { body { kinematic, " + blocking + " }\n on spawn { velocity = " + velocity + " } }";
}

/// One that waits for its riders to settle.
std::string late_lift(const std::string& blocking, const std::string& velocity) {
    return cast + "object Lift { body { kinematic, " + blocking +
           " }\n state Go { run { wait 2; velocity = " + velocity + " } } }";
}

Put hero_at(double x, double y) {
    return {.type = "Hero", .x = x, .y = y, .seat = 0};
}

/// Its top is 8 above `y`.
Put lift_at(double x, double y, double width = 32, double height = 8) {
    return {.type = "Lift", .x = x, .y = y, .width = width, .height = height};
}

TEST(MovingSolid, CarriesARiderEveryWayWithoutSlipOrHop) {
    for (const std::string blocking : {"solid", "one_way"}) {
        for (const std::string velocity : {"(1.3, 0)", "(0, -2.7)", "(0, 9)", "(-3, 1.1)", "(40, -30)"}) {
            Playground play({{}, late_lift(blocking, velocity), {hero_at(3, 0), lift_at(0, 8)}});
            for (int tick = 0; tick < 20; ++tick) {
                play.run();
                ASSERT_EQ(play.x() - play.x(1), 3) << blocking << velocity;
                ASSERT_EQ(play.y() - play.y(1), -8) << blocking << velocity;
                ASSERT_TRUE(play.grounded());
            }
            EXPECT_NE(play[1].position, (sim::Vec2{{}, fixed(8)}));
        }
    }
}

TEST(MovingSolid, ARiderOnTwoOrAgainstAThirdIsCarriedOnce) {
    Playground play(
        {{}, lift("solid", "(2, -1)"), {hero_at(16, 0), lift_at(0, 8), lift_at(32, 8), lift_at(7, 0, 8, 32)}});
    play.run(20);
    EXPECT_EQ(play.x(), 16 + 40);
    EXPECT_EQ(play.y(), -20);
    EXPECT_EQ(play.number("crushes"), 0);
}

TEST(MovingSolid, AStackRidesTogetherWhateverItsOrder) {
    for (const bool hero_first : {true, false}) {
        std::vector<Put> objects = {hero_at(0, -32), {"Crate", 0, -16}, {"Crate", 0, 0}, lift_at(0, 8)};
        if (!hero_first) {
            std::ranges::reverse(objects);
        }
        for (const std::string velocity : {"(2, -1)", "(-1, 3)"}) {
            Playground play({{}, late_lift("solid", velocity), objects});
            play.run(20);
            const std::size_t hero = hero_first ? 0 : 3;
            EXPECT_EQ(play.x(hero), play.x(3 - hero)) << velocity;
            EXPECT_EQ(play.y(hero), play.y(3 - hero) - 40) << velocity;
            EXPECT_EQ(play.number("crushes", hero), 0);
        }
    }
}

TEST(MovingSolid, ARisingOneWayCatchesAFallingBodyAtAnySpeed) {
    for (const std::string velocity : {"(0, -0.5)", "(0, -7)", "(0, -90)"}) {
        Playground play({{}, lift("one_way", velocity), {hero_at(0, 0), lift_at(0, 100, 32, 1)}});
        play.run(40);
        EXPECT_EQ(play.y(), play.y(1) - 1) << velocity;
    }
}

TEST(MovingSolid, ARiderJumpsOffAndDropsThrough) {
    Playground play({{}, lift("one_way", "(0, -1)"), {hero_at(0, 0), lift_at(0, 8)}});
    play.run(3);
    play.hold(jump);
    play.run(5);
    EXPECT_LT(play.y(), play.y(1) - 16);
    play.run(40);
    ASSERT_TRUE(play.grounded());
    play.hold(attack);
    play.run(20);
    EXPECT_GT(play.y(), play.y(1));
}

TEST(MovingSolid, PushesABodyAndCrushesItOnlyAgainstAWall) {
    Playground play({{"     #", "######"}, lift("solid", "(2, 0)"), {hero_at(30, 16), lift_at(8, 16, 16, 16)}});
    play.run(27);
    EXPECT_EQ(play.x(), 75);
    EXPECT_EQ(play.number("crushes"), 0);
    play.run();
    EXPECT_EQ(play.x(), 75);
    EXPECT_EQ(play.number("crushes"), 1);
}

TEST(MovingSolid, AFastOnePushesRatherThanPasses) {
    Playground play({{}, lift("solid", "(100, 0)"), {hero_at(30, 16), lift_at(8, 40, 4, 60)}});
    play.run();
    EXPECT_EQ(play.x(), 115);
    EXPECT_EQ(play.number("crushes"), 0);
}

TEST(MovingSolid, DoesNotCrushWhereThereIsRoom) {
    Playground headroom({{"###"}, lift("solid", "(0, -1)"), {hero_at(24, 50), lift_at(24, 58)}});
    headroom.run(20);
    EXPECT_EQ(headroom.y(), 30);
    EXPECT_EQ(headroom.number("crushes"), 0);
    headroom.run();
    EXPECT_EQ(headroom.number("crushes"), 1);

    Playground corner({{"#"}, lift("solid", "(0, -1)"), {hero_at(19, 50), lift_at(32, 58)}});
    corner.run(50);
    EXPECT_EQ(corner.y(), 0);
    EXPECT_EQ(corner.number("crushes"), 0);

    Playground hill({{"", "   /###", "#######"}, lift("solid", "(1, 0)"), {hero_at(30, 32), lift_at(8, 32, 16, 64)}});
    hill.run(70);
    EXPECT_EQ(hill.y(), 16);
    EXPECT_EQ(hill.number("crushes"), 0);
}

TEST(MovingSolid, ARiderScrapedOffByAWallOrLeftUnderAOneWayIsNotCrushed) {
    Playground wall({{"   #"}, lift("solid", "(1, 0)"), {hero_at(24, 16), lift_at(24, 24)}});
    wall.run(30);
    EXPECT_EQ(wall.x(), 43);
    EXPECT_EQ(wall.number("crushes"), 0);

    Playground ceiling({{"###"}, lift("one_way", "(0, -1)"), {hero_at(24, 40), lift_at(24, 48)}});
    ceiling.run(30);
    EXPECT_GT(ceiling.y(), 40);
    EXPECT_EQ(ceiling.number("crushes"), 0);
}

TEST(MovingSolid, CrushesThroughACrate) {
    Playground play(
        {{"     #", "######"}, lift("solid", "(1, 0)"), {hero_at(60, 16), {"Crate", 40, 16}, lift_at(8, 16, 16, 16)}});
    play.run(40);
    EXPECT_EQ(play.x(), 75);
    EXPECT_GT(play.number("crushes"), 0);
}

TEST(Crate, IsPushedInARowUntilAWallAndCarriesWhatIsOnIt) {
    Playground play({{"", "       #", "########"},
                     cast,
                     {hero_at(8, 32), {"Crate", 24, 32}, {"Crate", 44, 32}, {"Crate", 44, 16}}});
    play.hold(0, 1);
    play.run(20);
    EXPECT_EQ(play.x(), 28);
    play.run(80);
    EXPECT_EQ(play.x(), 75);
    EXPECT_EQ(play.x(1), 88);
    EXPECT_EQ(play.x(2), 104);
    EXPECT_EQ(play.x(3), 104);
}

TEST(Crate, ThatIsNotPushableBlocksAndIsStoodOn) {
    Playground play({{"", "", "######"}, cast, {hero_at(8, 32), {"Rock", 40, 32}}});
    play.hold(0, 1);
    play.run(30);
    EXPECT_EQ(play.x(), 27);
    play.hold(jump, 1);
    play.run(14);
    play.hold(0);
    play.run(30);
    EXPECT_EQ(play.y(), 16);
    EXPECT_EQ(play.x(1), 40);
    EXPECT_THAT(play.text("ground_object"), testing::StartsWith("Rock#"));
}

TEST(Crate, FallingLandsOnABodyRatherThanOverIt) {
    Playground play({{"", "", "", "###"}, cast, {hero_at(24, 48), {"Rock", 24, 16}}});
    play.run(40);
    EXPECT_EQ(play.y(1), 34);
}

TEST(Layers, ABodyOutsideTheMaskOrPassableBlocksNothing) {
    for (const auto& [wall, x] : {std::pair{"body { size (8, 32), kinematic, solid }", 31.0},
                                  {"body { size (8, 32), kinematic, solid, layers [glass] }", 68.0},
                                  {"body { size (8, 32), kinematic, solid }\n on spawn { passable = true }", 68.0}}) {
        Playground play({{"", "######"},
                         "object Walker { body { size (10, 14), mask [default] }\n state Go { tick { vx = 1 } } }\n"
                         "object Wall { " +
                             std::string(wall) + " }",
                         {{"Walker", 8, 16}, {"Wall", 40, 16}}});
        play.run(60);
        EXPECT_EQ(play.x(), x) << wall;
    }
}

TEST(Separation, EasesBodiesApartEvenlyButNotIntoWalls) {
    const std::string script = "object Fighter { body { size (20, 14), gravity 1, separation 1 } }";
    Playground open({{"", "########"}, script, {{"Fighter", 60, 16}, {"Fighter", 60, 16, true}}});
    open.run(3);
    EXPECT_EQ(open.x(0), 57);
    open.run(20);
    EXPECT_EQ(open.x(0), 50);
    EXPECT_EQ(open.x(1), 70);

    Playground corner({{"#", "########"}, script, {{"Fighter", 26, 16}, {"Fighter", 30, 16, true}}});
    corner.run(60);
    EXPECT_EQ(corner.x(0), 26);
    EXPECT_NEAR(corner.x(1), 46, 0.001);
}

TEST(Touch, AFastBodySkipsNoTargetAndMeetsNoneOffItsLine) {
    Playground play({{},
                     "object Shot { body { size (2, 2) }\n on spawn { velocity = (300, 300) }\n on touch(mark: Mark) { "
                     "destroy(mark) } }\n"
                     "object Mark { body { size (4, 4) } }",
                     {{"Shot", 0, 0}, {"Mark", 150, 151}, {"Mark", 150, 20}}});
    play.run();
    EXPECT_FALSE(play.exists(1));
    EXPECT_TRUE(play.exists(2));
}

TEST(Touch, HandlersRunInIdOrderInACrowd) {
    Scene scene = {.script = R"(world var made = 0
        world var last = 0
        world var pairs = 0
        object Mote { body { size (8, 8) }
            var number: int
            on spawn { made += 1; number = made; x = random(0, 3000) }
            on touch(other: Mote) {
                if number > other.number { return }
                assert number * 1000 + other.number > last
                last = number * 1000 + other.number
                pairs += 1 } })"};
    scene.objects.assign(300, {"Mote"});
    Playground play(scene);
    play.run();
    EXPECT_GT(std::stoi(play.global("pairs")), 150);
}

TEST(Touch, ACoinGoesToOneOfTwoButShotsThatMeetBothHear) {
    Playground coin(
        {{},
         "object Hero { body { size (8, 8) }\n var coins = 0\n on touch(coin: Coin) { coins += 1; destroy(coin) } }\n"
         "object Coin { body { size (8, 8) } }",
         {{"Hero", -6, 0}, {"Hero", 6, 0}, {"Coin", 0, 0}}});
    coin.run(2);
    EXPECT_EQ(coin.number("coins", 0) + coin.number("coins", 1), 1);

    Playground shots({{},
                      "object Shot { body { size (8, 8) }\n on touch(other: Shot) { destroy(other) } }",
                      {{"Shot", 0, 0}, {"Shot", 4, 0}}});
    shots.run();
    EXPECT_EQ(shots.world.object_count, 0);
}

} // namespace
} // namespace tactus::test
