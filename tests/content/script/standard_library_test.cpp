#include "tests/content/script/playground.h"

namespace tactus::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::int8_t full = sim::Controls::axis_max;

/// A player's Main with this state machine, on the ground.
Playground hero(const std::string& states, const Lines& map) {
    Playground game("import std\nmatch { on join(p) { control(p, nearest(Main)) } }\n"
                    "object Main { body { size (10, 14), gravity 0.5, max_fall 6 }\n" +
                        states + "}",
                    map);
    game.join();
    game.step();
    EXPECT_THAT(game.logs(), IsEmpty());
    return game;
}

TEST(StandardLibrary, EasesAndCountsTime) {
    EXPECT_THAT(run(R"(
        log "{ease_in(0.25)} {ease_out(0.25)} {ease_in_out(0.25)} {ease_in_out(1)} {seconds(0.5)} {wrap(-1, 4)}"
        log "{ping_pong(0, 8)} {ping_pong(2, 8)} {ping_pong(4, 8)} {ping_pong(7, 8)} {wave(2, 8)} {wave(14, 8)}")",
                    "import std"),
                ElementsAre("0.0625 0.4375 0.15625 1 30 3", "0 0.5 1 0.25 1 -1"));
    EXPECT_THAT(play(R"(import std; object Main { state S { tick { if every(3) { log "{progress(6)}" } } } })", 9),
                ElementsAre("0.5", "1", "1"));
}

TEST(StandardLibrary, AGamesNamesNeitherClashWithItNorChangeIt) {
    EXPECT_THAT(
        run(R"(log "{wrap(1, 2)} {ping_pong(10, 8)}")",
            "import std\nfn wrap(a: int, b: int) -> int { return 77 }\nfn abs(a: fixed) -> fixed { return 77 }"),
        ElementsAre("77 0.5"));
}

constexpr const char* runner =
    "state Run { tick { walk(2, 1); if not try_drop(jump) { try_jump(jump, 6) }; cut_jump(jump) } }";

TEST(StandardLibrary, JumpsLateOffALedgeButOnlyOnce) {
    Playground game = hero(runner, {"      ", "      ", "@     ", "#     "});
    game.controls.axes[0] = full;
    for (int tick = 0; tick < 30 && game.number("y") <= 49; ++tick) {
        game.step();
    }
    game.controls.buttons = 1;
    game.step();
    EXPECT_EQ(game.value("vx"), "2");
    EXPECT_EQ(game.value("vy"), "-5.5");
    game.controls.buttons = 0;
    game.step();
    EXPECT_EQ(game.value("vy"), "-0.5");
    game.controls.buttons = 1;
    game.step();
    EXPECT_EQ(game.value("vy"), "0");
}

TEST(StandardLibrary, DropsThroughAOneWayFloorAndJumpsOnASolidOne) {
    Playground game = hero(runner, {"@", "-", " ", "#"});
    game.controls = {.buttons = 1, .axes = {0, full}};
    game.step(30);
    EXPECT_EQ(game.value("y"), "48");
    game.controls.buttons = 0;
    game.step();
    game.controls.buttons = 1;
    game.step();
    EXPECT_LT(game.number("y"), 48);
}

constexpr const char* climber = R"(
    state Stand { tick { walk(1); if wants_ladder { goto Ladder }; if wants_back_wall { goto Wall } } }
    state Ladder { tick { if not climb_ladder(1.5) { goto Stand } } exit { stop_climbing() } }
    state Wall { tick { if not climb_back_wall(1) { goto Stand } } })";

TEST(StandardLibrary, ClimbsALadderToItsTopAndBackDown) {
    Playground game = hero(climber, {"   ", "#H#", " H ", "@H ", "###"});
    game.controls.axes = {full, 0};
    game.step(10);
    game.controls.axes = {0, -full};
    game.step(15);
    game.controls.axes = {};
    const double halfway = game.number("y");
    game.step(10);
    EXPECT_EQ(game.number("y"), halfway);
    EXPECT_EQ(game.value("x"), "24");

    game.controls.axes = {0, -full};
    game.step(40);
    EXPECT_EQ(game.value("y"), "16");
    EXPECT_EQ(game.value("state"), "Stand");

    game.controls.axes = {0, full};
    game.step(60);
    EXPECT_EQ(game.value("y"), "64");
    EXPECT_EQ(game.value("state"), "Stand");
    EXPECT_EQ(game.value("gravity_scale"), "1");
}

TEST(StandardLibrary, ClimbsABackWallAsFarAsItsEdges) {
    Playground game = hero(climber, {"     ", " %%  ", "@%%  ", "#####"});
    game.controls.axes = {full, -full};
    game.step(90);
    EXPECT_EQ(game.value("state"), "Wall");
    EXPECT_NEAR(game.number("x"), 48, 1);
    EXPECT_NEAR(game.number("y"), 16 + 7, 1);
    game.controls.axes = {0, full};
    game.step(40);
    EXPECT_EQ(game.value("y"), "48");
    EXPECT_EQ(game.value("state"), "Stand");
}

/// The least and the greatest x in 400 ticks.
std::pair<double, double> range_of(Playground game) {
    std::vector<double> seen;
    for (int tick = 0; tick < 400; ++tick) {
        game.step();
        seen.push_back(game.number("x"));
    }
    EXPECT_EQ(game.value("y"), "16");
    return {std::ranges::min(seen), std::ranges::max(seen)};
}

TEST(StandardLibrary, PatrolsBetweenWallsLedgesAndBounds) {
    const Lines map = {"# @    ", "#####  "};
    EXPECT_EQ(range_of(hero("state S { tick { patrol(1) } }", map)), std::pair(21.0, 75.0));
    EXPECT_EQ(range_of(hero("state S { tick { patrol_between(30, 50, 1) } }", map)), std::pair(30.0, 50.0));

    Playground careless =
        hero("state S { tick { patrol(1, turns_at_ledges: false); if out_of_level(8) { destroy(self) } } }", map);
    careless.step(40);
    EXPECT_EQ(careless.value("y"), "16");
    careless.step(40);
    EXPECT_EQ(careless.value("y"), "no such object ");
}

Lines corners_of(const std::string& path) {
    return play("import std; object Main { var " + path +
                    ": Path; var leg = 0; on spawn { position = (0, 0) }\n"
                    "state S { tick { let was = leg; leg = follow_path(" +
                    path +
                    ", leg, 2)\n"
                    "if leg != was { log \"{position + velocity}\" } } } }",
                16);
}

TEST(StandardLibrary, FollowsAnOpenPathToAndFroAndAClosedOneRound) {
    EXPECT_THAT(corners_of("open_path"), ElementsAre("(0, 0)", "(8, 0)", "(8, 6)", "(8, 0)", "(0, 0)"));
    EXPECT_THAT(corners_of("closed_path"), ElementsAre("(0, 0)", "(8, 0)", "(8, 6)", "(0, 0)"));
    EXPECT_THAT(corners_of("unset"), IsEmpty());
}

TEST(StandardLibrary, ChasesATargetRoundAWallAndFacesIt) {
    Playground game(R"(
        import std
        object Prey { body { size (8, 8), ghost } }
        object Main {
            body { size (8, 8), top_down }
            on spawn { face(none); face(spawn(Prey, (24, 28))); log "{facing}" }
            on touch(prey: Prey) { log "caught"; destroy(prey) }
            state Hunt { tick { chase(nearest(Prey), 1.5) } }
        })",
                    {"######", "# # @#", "# #  #", "#    #", "######"});
    game.step(120);
    EXPECT_THAT(game.logs(), ElementsAre("-1", "caught"));
    EXPECT_EQ(game.value("vy"), "0");
}

} // namespace
} // namespace tactus::test
