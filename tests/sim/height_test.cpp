#include "sim/canonical/canonical.h"
#include "tests/sim/playground.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Playground hopper(const std::vector<std::string>& map, std::vector<Put> others = {}) {
    others.insert(others.begin(), {"Hopper", 8, 12, false, 0});
    return Playground({.map = map,
                       .script = R"(
        object Hopper {
            body { size (8, 8), height 10, gravity 0.5 }
            state Walk { tick { velocity = stick * 2; if pressed(jump) and grounded { vz = 5 } } }
            on land(speed) { log "landed at {speed}" }
            on tile hazard { log "fell" }
            on touch(other: Object) { log "met {other.type}"; destroy(other) }
        }
        object Slug { body { size (4, 4), height 3, ghost } }
        object Post { body { size (4, 4), ghost } }
        object Ball { body { size (4, 4), height 4, gravity 0.5, bounce 0.5, friction 1 } on spawn { z = 40; vx = 1 } })",
                       .objects = std::move(others)});
}

TEST(Height, AJumpRisesAndLandsWithoutMovingOnTheGround) {
    Playground play = hopper({});
    play.run();
    play.hold(jump);
    play.run(9);
    EXPECT_EQ(play.number("z"), 22.5);
    EXPECT_EQ(play.y(), 12);
    play.hold(0);
    play.run();
    play.hold(jump); // In the air, it is not grounded.
    play.run(20);
    EXPECT_EQ(play.number("z"), 0);
    EXPECT_EQ(play.number("vz"), 0);
    EXPECT_THAT(play.logs, ElementsAre("landed at 4.5"));
}

TEST(Height, APitIsFeltOnlyFromTheGroundAndAWallAtAnyHeight) {
    Playground walker = hopper({" ^ #"});
    walker.hold(0, 1);
    walker.run(4);
    EXPECT_THAT(walker.logs, testing::Contains("fell"));

    Playground jumper = hopper({" ^#"});
    jumper.run();
    jumper.hold(jump, 1);
    jumper.run(18);
    EXPECT_THAT(jumper.logs, IsEmpty());
    EXPECT_EQ(jumper.x(), 28);
    EXPECT_EQ(jumper.text("ground_tile"), "empty");
    jumper.run();
    EXPECT_EQ(jumper.text("ground_tile"), "hazard");
}

TEST(Height, ItClearsWhatIsLowButNotWhatHasNoZ) {
    Playground play = hopper({}, {{"Slug", 24, 10}, {"Post", 28, 10}});
    play.run();
    play.hold(jump, 1);
    play.run(16);
    EXPECT_THAT(play.logs, ElementsAre("met Post"));
}

TEST(Height, ABallBouncesToRestAndFeelsFrictionOnlyOnTheGround) {
    Playground play = hopper({}, {{"Ball", 100, 100}});
    play.run(12);
    EXPECT_EQ(play.x(1), 112);
    play.run(3);
    EXPECT_GT(play.number("z", 1), 0);
    play.run(60);
    EXPECT_EQ(play.number("z", 1), 0);
    EXPECT_EQ(play.number("vx", 1), 0);
}

/// A kick sticks out from 20 to 26 pixels above the feet.
Playground street(double lane, const std::string& attack_options = "") {
    const sim::Frame stand = {.body = box(-6, -40, 6, 0)};
    sim::Frame kick = stand;
    kick.attack_boxes = {{1, box(6, -26, 30, -20)}};
    kick.points = {{3, {fixed(20), fixed(-23)}}};
    return Playground({.script = R"(
        object Fighter {
            sheet "fighter"
            body { lane 8, gravity 0.5 }
            var hits = 0
            state Idle { tick { if pressed(jump) { vz = 6 }; if pressed(attack) { goto Kick } } }
            state Kick {
                attack { knockback (3, -4), )" +
                                 attack_options + R"( }
                run { log "{point("hand")} {point_z("hand") - z}"; wait 1; goto Idle }
            }
            on hit { hits += 1 }
        })",
                       .objects = {{"Fighter", 0, 100, false, 0}, {"Fighter", 24, lane}},
                       .sheet = {"fighter", {{"idle", true, {stand}}, {"kick", true, {kick}}}}});
}

double hits_of_jump_kick(Playground play, int ticks_in_air) {
    play.hold(jump);
    play.run(ticks_in_air);
    play.hold(attack);
    play.run();
    return play.number("hits", 1);
}

TEST(Lanes, AJumpKickHitsInItsLaneAndMissesInTheNextOrOverTheHead) {
    EXPECT_EQ(hits_of_jump_kick(street(100), 2), 1);
    EXPECT_EQ(hits_of_jump_kick(street(107), 2), 1);
    EXPECT_EQ(hits_of_jump_kick(street(93), 2), 1);
    EXPECT_EQ(hits_of_jump_kick(street(108), 2), 0);
    EXPECT_EQ(hits_of_jump_kick(street(92), 2), 0) << "though on the screen the foot is in its chest";
    EXPECT_EQ(hits_of_jump_kick(street(100), 8), 0);
    EXPECT_EQ(hits_of_jump_kick(street(110, "lane 16"), 2), 1);
}

TEST(Lanes, KnockbackLiftsAndPointsStayInTheLane) {
    Playground play = street(100);
    play.hold(attack);
    play.run();
    EXPECT_EQ(play[1].velocity, (sim::Vec2{fixed(3), {}}));
    EXPECT_EQ(play.number("vz", 1), 4);
    EXPECT_EQ(play[1].body.box(), box(-6, -4, 6, 4));
    EXPECT_THAT(play.logs, ElementsAre("(20, 100) 23"));
}

/// The runner is at x = 10 times the tick, and the shooter's body lies across x = 100.
Playground range(const std::string& attack_options) {
    return Playground({.script = R"(
        object Shooter {
            body { size (4, 40), ghost }
            state Aim {
                tick {
                    if pressed(jump) { log "{shot_hit(Runner, (100, -50), (100, 50)) != none}" }
                    if pressed(attack) { goto Fire }
                }
            }
            state Fire { attack body { )" +
                                 attack_options + R"( } run { wait 1; goto Aim } }
        }
        object Runner {
            body { size (10, 10), ghost }
            var hits = 0
            on spawn { vx = 10 }
            state Run { tick { if pressed(jump) { teleport(position) } } }
            on hit { hits += 1 }
        })",
                       .objects = {{"Shooter", 100, 20, false, 0}, {"Runner", 0, 0, false, 1}}});
}

/// The shooter acts in the step that brings the world to `tick`.
void act_at(Playground& play, int tick, std::uint64_t lag, std::uint16_t button) {
    play.input({.kind = sim::Input::Kind::lag, .value = lag});
    play.run(tick - 1 - static_cast<int>(play.world.tick));
    play.hold(button);
    play.run();
}

double hits_at(int tick, std::uint64_t lag, const std::string& attack_options = "compensated") {
    Playground play = range(attack_options);
    act_at(play, tick, lag, attack);
    return play.number("hits", 1);
}

TEST(LagCompensation, EveryAttackMeetsOtherPlayersWhereItsPlayerSawThem) {
    EXPECT_EQ(hits_at(10, 0), 1);
    EXPECT_EQ(hits_at(19, 0), 0);
    EXPECT_EQ(hits_at(19, 9), 1);
    EXPECT_EQ(hits_at(18, 9), 0);
    EXPECT_EQ(hits_at(20, 9), 0);
    EXPECT_EQ(hits_at(19, 9, "damage 1"), 1);
    EXPECT_EQ(hits_at(10, 9, "damage 1"), 0);
}

TEST(LagCompensation, LooksBackHalfASecondAtMost) {
    EXPECT_EQ(hits_at(50, 40), 0);
    EXPECT_EQ(hits_at(40, 40), 1);
    EXPECT_EQ(hits_at(40, UINT64_MAX), 1);
}

TEST(LagCompensation, ARayIsCompensatedAlike) {
    for (const auto& [tick, lag, hits] :
         {std::tuple(19, 9U, "true"), {18, 9U, "false"}, {11, 0U, "true"}, {19, 0U, "false"}}) {
        Playground play = range("");
        act_at(play, tick, lag, jump);
        EXPECT_THAT(play.logs, ElementsAre(hits)) << tick << ' ' << lag;
    }
}

TEST(LagCompensation, NobodyIsHitWhereTheyWereBeforeATeleport) {
    Playground play = range("compensated");
    act_at(play, 14, 9, 0);
    play.hold(jump, 0, 0, 1);
    act_at(play, 19, 9, attack);
    EXPECT_EQ(play.number("hits", 1), 0);
}

TEST(LagCompensation, ThePastIsHashedAndKeptOnlyWhileSomeoneLags) {
    Playground play = range("compensated");
    act_at(play, 40, 3, 0);
    ASSERT_EQ(play.world.past_boxes.size(), 31U);
    sim::World altered = play.world;
    ++altered.past_boxes[0].prism.high.raw;
    EXPECT_NE(hash(altered, play.game), hash(play.world, play.game));
    act_at(play, 42, 0, 0);
    EXPECT_THAT(play.world.past_boxes, IsEmpty());
}

/// Bricks are 12 high, and one-way tiles are a bridge at 20.
Playground yard(const std::vector<std::string>& map, std::vector<Put> others = {}, const std::string& options = "") {
    others.insert(others.begin(), Put{"Hopper", 8, 12, false, 0});
    return Playground({.map = map,
                       .script = R"(
        object Hopper {
            body { size (8, 8), height 10, gravity 0.5)" +
                                 options + R"( }
            state Walk { tick {
                velocity = stick * 2
                if pressed(jump) and grounded { vz = 5 }
                if pressed(attack) { drop_through() }
            } }
            on land { log "land" }
            on crush { log "crush" }
            on tile hazard { log "pit" }
        }
        object Box { body { size (16, 16), height 8, gravity 0.5, pushable } }
        object Raft { body { size (24, 24), height 4, kinematic, solid }
            state Go { run { wait 3; velocity = (1, -2); vz = 1; wait 10; vz = -0.5 } } }
        object Press { body { size (24, 24), height 4, kinematic, solid }
            on spawn { z = 20; vz = -3 } })",
                       .objects = std::move(others),
                       .arrange = [](sim::Game& game) {
                           game.tile_kinds[10].height = fixed(12);
                           game.tile_kinds[2].height = fixed(20);
                       }});
}

TEST(RaisedGround, ATileStopsABodyAtItsSideAndIsJumpedOnAndWalkedOff) {
    Playground play = yard({" BB"});
    play.hold(0, 1);
    play.run(10);
    EXPECT_EQ(play.x(), 12);
    play.hold(jump, 1);
    play.run(18);
    EXPECT_EQ(play.number("z"), 12);
    EXPECT_EQ(play.number("ground_z"), 12);
    EXPECT_EQ(play.text("ground_tile"), "brick");
    EXPECT_EQ(play[0].air_time, 0);
    play.run(20);
    EXPECT_EQ(play.number("z"), 0);
    EXPECT_THAT(play.logs, ElementsAre("land", "land"));
}

TEST(RaisedGround, ABridgeIsWalkedUnderJumpedOnToAndDroppedThrough) {
    Playground play = yard({" -"});
    play.hold(0, 1);
    play.run(8);
    EXPECT_EQ(play.x(), 24);
    play.hold(jump);
    play.run(20);
    EXPECT_EQ(play.number("z"), 20);
    play.hold(attack);
    play.run(20);
    EXPECT_EQ(play.number("z"), 0);
}

TEST(RaisedGround, ABodyIsPushedFromTheSideJumpedOverAndSteppedOnTo) {
    Playground pusher = yard({}, {{"Box", 24, 16}});
    pusher.hold(0, 1);
    pusher.run(10);
    EXPECT_EQ(pusher.x(1), 40);

    Playground jumper = yard({}, {{"Box", 24, 16}});
    jumper.run();
    jumper.hold(jump, 1);
    jumper.run(25);
    EXPECT_EQ(jumper.x(), 58);
    EXPECT_EQ(jumper.x(1), 24);

    Playground stepper = yard({" ^"}, {{"Box", 24, 16}}, ", step_up 8");
    stepper.hold(0, 1);
    stepper.run(8);
    EXPECT_EQ(stepper.number("z"), 8);
    EXPECT_THAT(stepper.text("ground_object"), testing::HasSubstr("Box"));
    stepper.logs.clear();
    stepper.run(10);
    EXPECT_EQ(stepper.number("z"), 0);
    EXPECT_THAT(stepper.logs, testing::Not(testing::Contains("land")));
}

TEST(RaisedGround, AStackRidesInAllThreeDirectionsAndAPressCrushes) {
    Playground play = yard({}, {{"Box", 8, 16}, {"Raft", 8, 20}});
    play.run(2);
    for (int tick = 0; tick < 20; ++tick) {
        play.run();
        ASSERT_EQ(play[0].position - play[2].position, (sim::Vec2{{}, fixed(-8)})) << tick;
        ASSERT_EQ(play.number("z") - play.number("z", 2), 12) << tick;
        ASSERT_EQ(play[0].air_time, 0) << tick;
    }
    EXPECT_GT(play.number("z"), 12);

    Playground pressed = yard({}, {{"Press", 8, 20}});
    pressed.run(10);
    EXPECT_THAT(pressed.logs, ElementsAre("crush"));
}

} // namespace
} // namespace tactus::test
