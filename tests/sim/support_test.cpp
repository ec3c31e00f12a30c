#include "tests/sim/playground.h"

#include <gmock/gmock.h>

#include <algorithm>

namespace tactus::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string movers = R"(
    import std
    object Hero {
        body { size (12, 14), gravity 0.25, max_fall 6 }
        var crushes = 0
        state Play {
            tick {
                walk(2)
                if not try_drop(jump) { try_jump(jump, 5) }
                if pressed(attack) { gravity_scale = -gravity_sign }
                if wants_ladder() { goto Climb }
            }
        }
        state Climb { tick { if not climb_ladder(1.5) { goto Play } } exit { stop_climbing() } }
        on crush { crushes += 1 }
    }
    object Flipped : Hero { body { gravity -0.25 } }
    object Porter : Hero { body { solid } }
    object Tray : Hero { body { one_way } }
    object Crate { body { size (16, 16), gravity 0.25, pushable } }
)";

/// With a kinematic `Lift` that starts to move once its riders have settled.
std::string with_lift(const std::string& options, const std::string& velocity) {
    return movers + "object Lift { body { kinematic, " + options +
           " }\n state Go { run { wait 3; velocity = " + velocity + " } } }";
}

Put player(const std::string& type, double x, double y) {
    return {.type = type, .x = x, .y = y, .seat = 0};
}

Put platform(double x, double y, double width = 64, double height = 8) {
    return {.type = "Lift", .x = x, .y = y, .width = width, .height = height};
}

/// Runs `ticks`, in each of which all objects keep their places around the first, and the dynamic ones stay grounded.
void expect_to_move_as_one(Playground& play, std::size_t objects, int ticks) {
    std::vector<sim::Vec2> offsets;
    offsets.reserve(objects);
    for (std::size_t index = 0; index < objects; ++index) {
        offsets.push_back(play[index].position - play[0].position);
    }
    for (int tick = 0; tick < ticks; ++tick) {
        play.run();
        for (std::size_t index = 1; index < objects; ++index) {
            ASSERT_EQ(play[index].position - play[0].position, offsets[index])
                << "object " << index << ", tick " << tick;
            ASSERT_TRUE(play.grounded(index)) << "object " << index << ", tick " << tick;
        }
    }
}

TEST(Stack, RidesAnyLiftAnyWayAsOne) {
    for (const std::string blocking : {"solid", "one_way"}) {
        for (const std::string velocity : {"(1, 2)", "(-1.5, -1)", "(0, -40)", "(33, 21)"}) {
            SCOPED_TRACE(blocking + velocity);
            Playground play({{},
                             with_lift(blocking, velocity),
                             {platform(0, 8),
                              {"Hero", 1, -16},
                              {"Crate", 8, 0},
                              {"Crate", -8, 0},
                              {"Crate", 24, 0},
                              {"Crate", 24, -16},
                              {"Hero", 24, -32}}});
            play.run(2);
            expect_to_move_as_one(play, 7, 12);
            EXPECT_NE(play.y(), 8);
            EXPECT_EQ(play.number("crushes", 1) + play.number("crushes", 6), 0);
        }
    }
}

TEST(Stack, OfFortyRises) {
    Scene scene = {.script = with_lift("one_way", "(1, -1)"), .objects = {platform(0, 8)}, .syncs = false};
    for (int index = 39; index >= 0; --index) {
        scene.objects.push_back({"Crate", 0, -16.0 * index});
    }
    Playground play(scene);
    play.run(2);
    expect_to_move_as_one(play, 41, 5);
    EXPECT_LT(play.y(), 8);
}

TEST(Stack, GoesOverAHillAndJumpsWithWhateverWalksUnderIt) {
    for (const std::string bottom : {"Hero", "Porter", "Tray"}) {
        SCOPED_TRACE(bottom);
        Playground play({{"", "", "", "   /#L", "##########"},
                         movers,
                         {player(bottom, 16, 64), {"Crate", 16, 50}, {"Hero", 16, 34}}});
        play.run(2);
        play.hold(0, 1);
        expect_to_move_as_one(play, 3, 25);
        EXPECT_EQ(play.x(), 66);
        EXPECT_EQ(play.y(), 48);
        expect_to_move_as_one(play, 3, 30);
        EXPECT_EQ(play.y(), 64);
        play.hold(jump);
        expect_to_move_as_one(play, 3, 15);
        EXPECT_LT(play.y(), 24);
        expect_to_move_as_one(play, 3, 30);
        EXPECT_EQ(play.y(), 64);
    }
}

TEST(Stack, IsStoppedOnASlopeByTheCeilingOverItsTop) {
    Playground play({{"######", "", "  /###", "######"}, movers, {player("Porter", 16, 48), {"Crate", 16, 34}}});
    play.run(2);
    play.hold(0, 1);
    expect_to_move_as_one(play, 2, 30);
    EXPECT_EQ(play.y(1), 32);
}

TEST(Stack, PushedByABodyAsTallKeepsItsShape) {
    Playground play({{"", "", "########"},
                     movers + "object Giant : Hero { body { size (12, 40) } }",
                     {{"Crate", 40, 32}, {"Crate", 40, 16}, player("Giant", 16, 32)}});
    play.run(2);
    play.hold(0, 1);
    expect_to_move_as_one(play, 2, 20);
    EXPECT_EQ(play.x(), 70);
}

TEST(Stack, PressedDownFromItsTopGoesOnlyAsFarAsThePress) {
    Playground play({{}, with_lift("solid", "(0, 9)"), {platform(0, -30), {"Crate", 0, 0}, {"Hero", 0, -16}}});
    play.run(6);
    EXPECT_NEAR(play.y(2) - 14, play.y(), 1.5);
    EXPECT_EQ(play.y(1) - play.y(2), 16);
}

TEST(Stack, IsSeparatedAsOne) {
    Playground play({{"", "", "########"},
                     movers + "object Fighter : Hero { body { separation 1 } }",
                     {{"Fighter", 60, 32}, {"Crate", 48, 18}, {"Fighter", 63, 32}}});
    play.run();
    expect_to_move_as_one(play, 2, 10);
    EXPECT_LT(play.x(), 57);
}

void stack_second_level_on_top(sim::Game& game) {
    game.levels[0].bounds = box(0, 0, 160, 160);
    game.levels[1].bounds = box(0, 0, 160, 160);
    game.levels[1].origin = {{}, fixed(-160)};
    game.levels[0].neighbours = {1};
    game.levels[1].neighbours = {0};
}

TEST(Stack, CrossesIntoANeighbourWithItsAvatar) {
    Playground play({.script = with_lift("one_way, roams", "(0, -1)"),
                     .objects = {player("Hero", 80, 24), {"Crate", 80, 40}, platform(80, 48)},
                     .arrange = stack_second_level_on_top});
    play.run(2);
    for (int tick = 0; tick < 80; ++tick) {
        play.run();
        ASSERT_EQ(play[0].level, play[2].level) << tick;
        ASSERT_EQ(play[1].level, play[2].level) << tick;
        ASSERT_EQ(play.y(2) - play.y(), 24) << tick;
    }
    EXPECT_EQ(play[0].level, 1);
    EXPECT_LT(play.y(), 120);
}

TEST(Stack, GoesRoundALevelThatWraps) {
    Playground play({.script = with_lift("solid", "(3, 2)"),
                     .objects = {player("Hero", 55, 24), {"Crate", 60, 40}, platform(80, 48)},
                     .arrange = [](sim::Game& game) {
                         game.levels[0].bounds = box(0, 0, 160, 96);
                         game.levels[0].wraps_x = game.levels[0].wraps_y = true;
                     }});
    play.run(2);
    for (int tick = 0; tick < 120; ++tick) {
        play.run();
        ASSERT_TRUE(play.grounded()) << tick;
        ASSERT_EQ(static_cast<int>(play.x(2) - play.x() + 160) % 160, 25) << tick;
    }
}

TEST(Held, GoesWhereverItsHolderIsPut) {
    for (const std::string move : {"teleport((120, 48))", "position = (120, 48)", "travel(level, (120, 48))"}) {
        Playground play(
            {{"    #", "    #", "    #", "#########"},
             "object Pot { body { size (8, 8), gravity 1 }\n on spawn { grab(nearest(Lid), (0, -8)) } }\n"
             "object Lid { body { size (8, 2) } }\n"
             "object Hero { body { size (12, 14) }\n state Go { run { grab(nearest(Pot), (0, -16)); wait 3; " +
                 move + " } } }",
             {{"Hero", 24, 48}, {"Pot", 24, 30}, {"Lid", 24, 20}}});
        play.run(6);
        EXPECT_EQ(play[1].position, (sim::Vec2{fixed(120), fixed(32)})) << move;
        EXPECT_EQ(play[2].position, (sim::Vec2{fixed(120), fixed(24)})) << move;
    }
}

TEST(Held, FollowsItsHolderThroughAOneWayFloor) {
    Playground play({{"", "", "---", "", "", "###"},
                     movers + "object Bearer : Hero { on spawn { grab(nearest(Crate), (0, -16)) } }",
                     {player("Bearer", 24, 32), {"Crate", 24, 16}}});
    play.run(2);
    play.hold(jump, 0, 1);
    play.run(40);
    EXPECT_EQ(play.y(1), 64);
}

TEST(Gap, IsSharedBySpeedWhateverTheOrder) {
    for (const bool has_crate : {false, true}) {
        std::vector<Put> objects = {{"Ram", 10, 16}, {"Racer", 101, 16, true}};
        if (has_crate) {
            objects.push_back({"Crate", 50, 16});
        }
        for (int order = 0; order < 2; ++order) {
            Playground play({{"", "########"},
                             movers + "object Ram { body { size (10, 10), gravity 1, solid }\n"
                                      "state Go { tick { vx = 4 * facing } } }\n"
                                      "object Racer : Ram { state Go { tick { vx = 8 * facing } } }",
                             objects});
            play.run(has_crate ? 6 : 10);
            const std::size_t ram = objects[0].type == "Ram" ? 0 : 1;
            EXPECT_NEAR(play.x(ram), has_crate ? 10 + 65 / 3.0 : 37, 0.001) << order;
            EXPECT_NEAR(play.x(1 - ram) - play.x(ram), has_crate ? 26 : 10, 0.001) << order;
            std::swap(objects[0], objects[1]);
        }
    }
}

TEST(Gap, BodiesThatFollowEachOtherCloselyAreNotHeldUp) {
    Playground play({{},
                     "object Car { body { size (10, 10), top_down, solid }\n state Go { tick { vy = 3 } } }",
                     {{"Car", 0, 0}, {"Car", 0, 20}, {"Car", 0, 10}}});
    play.run(5);
    EXPECT_EQ(play.y(0), 15);
    EXPECT_EQ(play.y(2), 25);
}

TEST(Dropping, ClearsTwoLiftsThatSinkTogetherAndStopsAtTheNextFloor) {
    for (const std::string speed : {"-1", "0", "1", "2.5"}) {
        std::vector<std::string> map(12);
        map.emplace_back("---");
        Playground play({map,
                         with_lift("one_way", "(0, " + speed + ")"),
                         {player("Hero", 20, 16), platform(8, 24, 32), platform(40, 24, 32)}});
        play.run(6);
        play.hold(jump, 0, 1);
        play.run(30);
        EXPECT_GT(play.y() - 14, play.y(1) - 8) << speed;
        play.run(30);
        EXPECT_EQ(play.y(), 192) << speed;
    }
}

TEST(Dropping, ClearsAWholeSlopeWhicheverWayItRuns) {
    for (const int lean : {-1, 0, 1}) {
        Playground play({{"", "      p", "     p", "    p", "   p", "  p", " p", "", "----------------"},
                         movers,
                         {player("Hero", 100, 20)}});
        play.run(10);
        ASSERT_TRUE(play.grounded());
        play.hold(jump, lean, 1);
        do {
            play.run();
        } while (!play.grounded() && play.y() < 200);
        EXPECT_EQ(play.y(), 128) << lean;
    }
}

TEST(Dropping, DoesNotOutlastALandingJustBelow) {
    Playground play({{"", "-", "#"}, movers, {player("Hero", 8, 16)}});
    play.run(2);
    play.hold(jump, 0, 1);
    play.run(20);
    EXPECT_EQ(play.y(), 32);
    play.hold(0);
    play.run();
    play.hold(jump);
    play.run(50);
    EXPECT_EQ(play.y(), 16);
}

TEST(OneWaySlope, HoldsEveryHopUphillAndNoJumpThatOnlyGetsHalfThrough) {
    for (int start = 0; start < 14; ++start) {
        Playground play({{"", "      p-------", "     p", "    p", "   p", "  p", "##############"},
                         movers,
                         {player("Hero", 8, 96)}});
        play.hold(0, 1);
        play.run(3 + start);
        play.hold(jump, 1);
        play.run(70);
        EXPECT_EQ(play.y(), 16) << start;
    }
    Playground under({{"", "  p", "", "", "", "####"}, movers, {player("Hero", 42, 80)}});
    under.world.objects[0].velocity.y = fixed(-5.5); // Its feet reach 22, between the slope's 16 and 27.
    under.run(60);
    EXPECT_EQ(under.y(), 80);
}

TEST(Ladder, IsClimbedDownThroughAFloorToTheOneThatItStandsOn) {
    Playground play({{"", "-H-", " H", " H", "---", "", "###"}, movers, {player("Hero", 19, 16)}});
    play.run(2);
    play.hold(0, 0, 1);
    play.run(80);
    EXPECT_EQ(play.y(), 64);
    EXPECT_TRUE(play.grounded());
}

TEST(Ejection, TakesTheShortestWayOutOfAnyCorner) {
    for (const auto& [x, y] : {std::pair{19.5, 21.0}, {60.5, 21.0}, {19.5, 69.0}, {60.5, 69.0}}) {
        const Playground play({{"#####", "#   #", "#   #", "#   #", "#####"},
                               "object Box { body { size (10, 10), top_down } }",
                               {{"Box", x, y}}});
        EXPECT_EQ(play.x(), x < 40 ? 21 : 59);
        EXPECT_EQ(play.y(), y < 40 ? 26 : 64);
    }
}

TEST(Ejection, ABuriedBodyLeavesOnceThereIsAWayOut) {
    const std::string script = "object Box { body { size (10, 10), top_down }\n"
                               "state Go { run { wait 5; set_tile((24, 40), empty) } } }";
    Playground play({{"#####", "#####", "#####", "#####", "#####"}, script, {{"Box", 40, 45}}});
    play.run(3);
    EXPECT_EQ(play.x(), 40);
    play.run(4);
    EXPECT_EQ(play.x(), 27);
    EXPECT_EQ(play.y(), 45);
}

TEST(Ejection, ASolidThatAppearsLiftsABodyOutOrCrushesIt) {
    for (const std::string how : {"passable = true; wait 2; passable = false", "x += 999; wait 2; x -= 999"}) {
        for (const double size : {16.0, 200.0}) {
            std::string script = movers + "object Still : Hero { body { gravity 0 } }\n";
            script.append("object Block { body { kinematic, solid }\n state Go { run { ").append(how).append(" } } }");
            Playground play(
                {{},
                 script,
                 {{"Still", 0, size == 16 ? -14.0 : -100.0}, {.type = "Block", .width = size, .height = size}}});
            play.run();
            EXPECT_NE(play.y(), -16) << how;
            play.run(3);
            EXPECT_EQ(play.y(), size == 16 ? -16 : -100) << how;
            EXPECT_EQ(play.number("crushes"), size == 16 ? 0 : 1) << how;
        }
    }
}

TEST(Ejection, AShotStartsInsideItsSolidOwner) {
    Playground play(
        {{},
         "object Shot { body { size (2, 2) }\n on spawn { vx = 1 }\n state Go { tick { log \"{x} {y}\" } } }\n"
         "object Gun { body { size (16, 16), kinematic, solid }\n on spawn { spawn(Shot, center) } }",
         {{"Gun"}}});
    play.run(2);
    EXPECT_THAT(play.logs, ElementsAre("0 -8", "1 -8"));
}

TEST(Ledge, IsNotRegainedByTurningBackButANarrowGapIsRunOver) {
    const std::string script =
        "object Hero { body { size (12, 14), gravity 0.25, corner_correction 4 }\n"
        "state Go { tick { vx = axis_x * (if ground_tile == belt or not grounded then 0.25 else 2) } } }";
    Playground belt({{"", ">"}, script, {player("Hero", 16, 16)}});
    belt.hold(0, -1);
    belt.run(60);
    EXPECT_GT(belt.y(), 100);

    Playground gap({{"", "## ####"}, movers, {player("Hero", 16, 16)}});
    gap.hold(0, 1);
    gap.run(30);
    EXPECT_EQ(gap.y(), 16);
}

TEST(Bounce, OfOneKeepsItsHeightAlongYAndZ) {
    for (const std::string body : {"gravity 0.35", "gravity -0.35", "gravity 0.35, height 4"}) {
        Playground play({.map = {"#", "", "", "", "", "", "", "", "#"},
                         .script = "object Ball { body { size (8, 8), bounce 1, " + body + " }\n on spawn { " +
                                   (body.ends_with("4") ? "z = 52" : "") + " } }",
                         .objects = {{"Ball", 8, 76}},
                         .syncs = false});
        const auto height = [&] { return body.ends_with("4") ? play.number("z") : 52 - std::abs(play.y() - 76); };
        play.run(1000);
        double highest = 0;
        for (int tick = 0; tick < 40; ++tick) {
            play.run();
            highest = std::max(highest, height());
        }
        EXPECT_NEAR(highest, 52, 0.1) << body;
    }
}

TEST(Bounce, GainsNothingFromSlopes) {
    Playground play({.map = {"#        #", "#        #", "#        #", "#L      /#", "##L ab /##", "##########"},
                     .script = "object Ball { body { size (6, 6), gravity 0.25, bounce 1 }\n on spawn { vx = 3 } }",
                     .objects = {{"Ball", 60, 30}},
                     .syncs = false});
    for (int tick = 0; tick < 1000 && !play.grounded(); ++tick) {
        play.run();
        ASSERT_GT(play.y(), 29.8) << tick;
    }
}

TEST(TurnedGravity, PlaysALevelUpsideDown) {
    const std::vector<std::string> map = {"", "", "     -H-", "      H", "  /L  H   #", "###########"};
    const std::vector<std::string> turned = {"###########", "  7F  H   #", "      H", "     -H-", "", ""};
    for (const std::string type : {"Flipped", "Turned"}) {
        Playground upright({map, movers, {player("Hero", 8, 70)}});
        Playground other(
            {turned, movers + "object Turned : Hero { on spawn { gravity_scale = -1 } }", {player(type, 8, 40)}});
        struct Step {
            int ticks;
            std::uint16_t buttons;
            int x;
            int y;
        };
        // Over the hill, up the ladder and down it, up through the floor, and down through that.
        for (const Step step : {Step{12, 0, 0, 0},
                                {47, 0, 1, 0},
                                {40, 0, 0, -1},
                                {10, 0, 0, 0},
                                {45, 0, 0, 1},
                                {40, 0, 0, -1},
                                {10, 0, 1, 0},
                                {30, jump, 0, 1},
                                {30, 0, 1, 0},
                                {50, jump, 0, 0}}) {
            upright.hold(step.buttons, step.x, step.y);
            other.hold(step.buttons, step.x, -step.y);
            for (int tick = 0; tick < step.ticks; ++tick) {
                upright.run();
                other.run();
                ASSERT_EQ(other.x(), upright.x()) << type << upright.world.tick;
                ASSERT_EQ(other.y(), 110 - upright.y()) << type << upright.world.tick;
                ASSERT_EQ(other.grounded(), upright.grounded()) << type << upright.world.tick;
            }
        }
        EXPECT_EQ(upright.x(), 154);
        EXPECT_EQ(upright.y(), 80);
    }
}

TEST(TurnedGravity, FlipsInPlayAndRidesTheUndersideOfALift) {
    Playground play(
        {{"", "", "", "", "###"}, with_lift("one_way", "(0.25, -0.5)"), {player("Hero", 8, 64), platform(8, 24)}});
    play.run(5);
    play.hold(attack);
    play.run();
    EXPECT_FALSE(play.grounded());
    play.run(30);
    ASSERT_TRUE(play.grounded());
    const double offset = play.x() - play.x(1);
    play.run(10);
    EXPECT_EQ(play.y() - 14, play.y(1));
    EXPECT_EQ(play.x() - play.x(1), offset);
}

TEST(SlopedBody, IsWalkedUpAndDownWhileItMoves) {
    for (const std::string blocking : {"solid", "one_way"}) {
        for (const std::string velocity : {"(0, 0)", "(1.3, -0.7)", "(-3, 2)"}) {
            SCOPED_TRACE(blocking + velocity);
            Playground play(
                {{}, with_lift(blocking + ", slope 0.5", velocity), {platform(0, 0, 64, 32), player("Hero", -30, -4)}});
            play.run(3);
            expect_to_move_as_one(play, 2, 5);
            for (const int lean : {1, -1}) {
                play.hold(0, lean);
                for (int tick = 0; tick < 25; ++tick) {
                    play.run();
                    ASSERT_TRUE(play.grounded(1)) << tick;
                }
                EXPECT_EQ(play.x(1) - play.x(), lean > 0 ? 20 : -30);
                EXPECT_EQ(play.y(1) - play.y(), lean > 0 ? -29 : -4);
            }
        }
    }
}

TEST(SlopedBody, SlidesUnderABodyLowEndFirstAndPushesItHighEndFirst) {
    for (const double side : {-1.0, 1.0}) {
        Playground play({{"", "", "##########"},
                         with_lift("solid, slope 1", "(" + std::to_string(static_cast<int>(side) * 3) + ", 0)"),
                         {player("Hero", 80 + 30 * side, 32), platform(80, 32, 32, 32)}});
        play.run(12);
        EXPECT_EQ(play.number("crushes"), 0);
        EXPECT_TRUE(play.grounded());
        if (side > 0) {
            EXPECT_EQ(play.x() - play.x(1), 22);
        } else {
            EXPECT_LT(play.y(), 32);
            EXPECT_THAT(play.text("ground_object"), HasSubstr("Lift"));
        }
    }
}

TEST(SlopedBody, NeedsAKinematicPlatform) {
    EXPECT_THAT([] { Playground({.script = "object Ramp { body { size (8, 8), solid, slope 1 } }"}); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr("needs 'kinematic'")));
}

TEST(SlopedBody, AndATilesHeightAreRefusedUnderRules1) {
    const auto refusal = testing::ThrowsMessage<std::runtime_error>(HasSubstr("needs rules 2"));
    EXPECT_THAT(
        [] {
            Playground(
                {.script = with_lift("solid, slope 1", "(0, 0)"), .arrange = [](sim::Game& game) { game.rules = 1; }});
        },
        refusal);
    const auto raise_a_tile = [](sim::Game& game) {
        game.rules = 1;
        game.tile_kinds[1].height = fixed(8);
    };
    EXPECT_THAT([&] { Playground({.arrange = raise_a_tile}); }, refusal);
}

} // namespace
} // namespace tactus::test
