#include "tests/sim/playground.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

using testing::ElementsAre;

enum Name : std::uint32_t { blade = 1, tip, hand, footstep };

/// `swing` winds up for 2 ticks, is out for 3 and recovers for 2.
sim::Animation fighter_sheet() {
    const sim::Frame stand = {.ticks = 2, .body = box(-5, -20, 5, 0), .hurt_boxes = {{0, box(-5, -20, 5, 0)}}};
    sim::Frame out = stand;
    out.ticks = 3;
    out.attack_boxes = {{blade, box(5, -14, 20, -8)}, {tip, box(20, -14, 28, -8)}};
    out.points = {{hand, {fixed(12), fixed(-10)}}};
    out.events = {footstep};
    const sim::Frame low = {.body = box(-5, -10, 5, 0), .hurt_boxes = {{0, box(-5, -6, 5, 0)}}};
    const sim::Frame wide = {.body = box(-5, -20, 15, 0)};
    return {"fighter",
            {{"idle", true, {stand}},
             {"swing", false, {stand, out, stand}},
             {"spin", true, {stand, out}},
             {"crouch", true, {low}},
             {"lean", true, {wide}}}};
}

/// A Fighter swings on `attack`. `attacks` go in its Swing state, and `members` in the type.
Playground fight(const std::string& attacks, std::vector<Put> objects, const std::string& members = "",
                 const std::string& others = "") {
    const std::string script = R"(
        object Fighter {
            sheet "fighter"
            body { gravity 0 }
            var health = 10
            var strikes = 0
            state Idle {
                tick {
                    guarding = held(jump)
                    if pressed(attack) { goto Swing }
                    if axis_y > 0 { goto Crouch }
                }
            }
            state Crouch { tick { if axis_y <= 0 { goto Idle } } }
            state Swing {
                )" + attacks + R"(
                run { wait until animation_done; goto Idle }
            }
            on hit(attacker: Object) { health -= hit_damage }
            on strike(target: Object) { strikes += 1 }
            )" + members + "\n}\n" +
                               others;
    return Playground({.script = script, .objects = std::move(objects), .sheet = fighter_sheet()});
}

const std::vector<Put> duel = {{"Fighter", 0, 0, false, 0}, {"Fighter", 20, 0, true, 1}};

TEST(Animation, FramesLastTheirTicksAndAStateShowsTheActionOfItsName) {
    Playground play =
        fight("", {duel[0]}, R"(on event "step" { let at = point("hand"); log "step at {now} from {at}" })");
    EXPECT_EQ(play.text("action"), "idle");
    play.hold(attack);
    std::vector<int> frames;
    for (int tick = 0; tick < 7; ++tick) {
        play.run();
        ASSERT_EQ(play.text("action"), "swing");
        frames.push_back(play[0].frame);
    }
    EXPECT_THAT(frames, ElementsAre(0, 0, 1, 1, 1, 2, 2));
    EXPECT_THAT(play.logs, ElementsAre("step at 2 from (12, -10)"));
    play.run();
    EXPECT_EQ(play.text("action"), "idle");
}

TEST(Animation, ALoopGoesRoundAndOneThatPlaysOnceRests) {
    Playground play({.script = R"(object Top { sheet "fighter"
                                    state Go { tick { play "spin" } } }
                                  object Post { sheet "fighter"
                                    state Go { tick { play "swing" } } })",
                     .objects = {{"Top", 0, 0}, {"Post", 100, 0}},
                     .sheet = fighter_sheet()});
    std::vector<int> frames;
    for (int tick = 0; tick < 11; ++tick) {
        play.run();
        frames.push_back(play[0].frame);
    }
    EXPECT_THAT(frames, ElementsAre(0, 0, 1, 1, 1, 0, 0, 1, 1, 1, 0));
    EXPECT_EQ(play[1].frame, 2);
}

TEST(Animation, ATallerFrameWaitsForHeadroomAndAWiderOneMovesOffTheWall) {
    const std::string script = R"(object Hero { sheet "fighter"
        body { gravity 1 }
        state Crouch { run { wait 8; vx = 0; goto Idle } 
                       tick { vx = 2 } }
        state Idle { tick { vx = axis_x; if pressed(jump) { goto Lean } } }
        state Lean {} })";
    Playground play({{" #   #", "     #", "######"}, script, {{"Hero", 6, 32, false, 0}}, fighter_sheet()});
    play.run(12);
    EXPECT_EQ(play.text("action"), "idle");
    EXPECT_EQ(play.number("body_top"), -10);
    EXPECT_EQ(play.y(), 32);
    play.hold(0, 1);
    play.run(70);
    EXPECT_EQ(play.number("body_top"), -20);
    ASSERT_EQ(play.x(), 75);
    play.hold(jump);
    play.run();
    EXPECT_EQ(play.number("body_right"), 15);
    EXPECT_EQ(play.x(), 65);
}

TEST(Attack, HitsEachTargetOnceASwingAndOnlyInFront) {
    Playground play = fight("attack { damage 3 }",
                            {duel[0], {"Fighter", 12, 0}, {"Fighter", 18, 0}, {"Fighter", -12, 0}, {"Fighter", 40, 0}});
    for (int swings = 1; swings <= 2; ++swings) {
        play.hold(attack);
        play.run(2);
        EXPECT_EQ(play.number("strikes"), 2 * (swings - 1));
        play.hold(0);
        play.run(8);
        EXPECT_EQ(play.number("health", 1), 10 - 3 * swings);
        EXPECT_EQ(play.number("health", 2), 10 - 3 * swings);
    }
    for (const std::size_t spared : {0U, 3U, 4U}) {
        EXPECT_EQ(play.number("health", spared), 10);
    }
}

TEST(Attack, BoxesAndKnockbackMirrorWithFacing) {
    Playground play = fight("attack { knockback (3, -2) }", duel);
    play.hold(attack, 0, 0, 1);
    play.run(3);
    EXPECT_EQ(play.number("vx"), -3);
    EXPECT_EQ(play.number("vy"), -2);
}

TEST(Attack, ANamedBoxHasItsOwnNumbersAndACrouchDucksUnder) {
    Playground play = fight("attack { damage 1 }\n attack \"tip\" { damage 5 }",
                            {duel[0], {"Fighter", 30, 0}, {"Fighter", 15, 0, true, 1}});
    play.hold(attack);
    play.hold(0, 0, 1, 1);
    play.run(8);
    EXPECT_EQ(play.number("health", 1), 5);
    EXPECT_EQ(play.number("health", 2), 10);
}

TEST(Attack, RepeatsAtItsInterval) {
    Playground play =
        fight("", {duel[0], {"Fire", 0, 0}}, "", "object Fire { body { size (8, 8) }\n attack body { repeat 10 } }");
    play.run(10);
    EXPECT_EQ(play.number("health"), 9);
    play.run(11);
    EXPECT_EQ(play.number("health"), 7);
}

TEST(Attack, PauseStopsBothClocksAndKeepsAPressMadeInIt) {
    Playground play = fight("attack { pause 5, knockback (2, 0) }", duel);
    play.hold(attack);
    play.run(3);
    const std::string clocks = play.text("state_time") + play.text("action_time") + play.text("state_time", 1);
    play.run();
    play.hold(attack, 0, 0, 1);
    play.run();
    play.hold(0, 0, 0, 1);
    play.run(3);
    EXPECT_EQ(play.text("state_time") + play.text("action_time") + play.text("state_time", 1), clocks);
    EXPECT_EQ(play.x(1), 20);
    play.run();
    EXPECT_EQ(play.x(1), 22);
    EXPECT_EQ(play.number("action_time"), 3);
    EXPECT_EQ(play.text("state", 1), "Swing");
}

TEST(Attack, StunDeadensControlsForItsTicksAfterThePause) {
    Playground play = fight("attack { pause 2, stun 4 }", duel);
    play.hold(attack);
    play.run(3);
    play.hold(0, 0, 1, 1);
    play.run(6);
    EXPECT_EQ(play.text("state", 1), "Idle");
    play.run();
    EXPECT_EQ(play.text("state", 1), "Crouch");
}

TEST(Attack, InvulnerabilityShieldsForItsTicks) {
    Playground play = fight("", {duel[0], {"Fire", 0, 0}}, "",
                            "object Fire { body { size (8, 8) }\n attack body { repeat 1, invulnerable 5 } }");
    play.run(6);
    EXPECT_EQ(play.number("health"), 9);
    play.run();
    EXPECT_EQ(play.number("health"), 8);
}

TEST(Attack, AGuardWorksFromInFrontAgainstWhatCanBeBlocked) {
    for (const auto& [faces_attacker, option, health, speed] :
         {std::tuple{true, "", 9, 2}, {false, "", 6, 4}, {true, ", unblockable", 6, 4}}) {
        Playground play =
            fight(std::string("attack { damage 4, guard_damage 1, knockback (4, 0), stun 9") + option + " }",
                  {duel[0], {"Fighter", 20, 0, faces_attacker, 1}});
        play.hold(attack);
        play.hold(jump, 0, 0, 1);
        play.run(3);
        EXPECT_EQ(play.number("health", 1), health);
        EXPECT_EQ(play.number("vx", 1), speed);
        EXPECT_EQ(play.number("stun", 1), health == 9 ? 0 : 9);
    }
}

TEST(Attack, PassesThroughItsTeamAndEitherSideCanVeto) {
    for (const auto& [members, health] : {std::pair{"on spawn { team = 2 }", 10},
                                          {"on spawn { team = 2 + facing }", 9},
                                          {"allow hit(attacker: Fighter) { return hit_damage > 1 }", 10},
                                          {"allow strike(target: Fighter) { return target.x > 30 }", 10},
                                          {"allow hit(attacker: Fighter) { return true }", 9}}) {
        Playground play = fight("attack { knockback (1, 0) }", duel, members);
        play.hold(attack);
        play.run(3);
        EXPECT_EQ(play.number("health", 1), health) << members;
        EXPECT_EQ(play.number("vx", 1), 10 - health) << members;
    }
}

TEST(Attack, SimultaneousBlowsTradeEvenWhenTheyKill) {
    Playground play =
        fight("attack { damage 10, invulnerable 20 }\n on hit(attacker: Object) { log \"down\"; destroy(self) }", duel);
    play.hold(attack);
    play.hold(attack, 0, 0, 1);
    play.run(3);
    EXPECT_THAT(play.logs, ElementsAre("down", "down"));
    EXPECT_EQ(play.world.object_count, 0);
}

TEST(Attack, SwappingThePlayersSwapsTheResult) {
    const std::string script = R"(object Fighter { sheet "fighter"
        body { gravity 0.5, friction 0.25, separation 1 }
        var health = 1000
        state Idle { tick {
            vx = approach(vx, axis_x * 2, 0.5); facing = sign(axis_x); guarding = axis_y > 0
            if pressed(attack) { goto Swing }
            if pressed(jump) and grounded { vy = -4 } } }
        state Swing { attack { damage 2, guard_damage 1, knockback (2, -1), pause 2, stun 5 }
                      run { guarding = false; wait until animation_done; goto Idle } }
        on hit(attacker: Fighter) { health -= hit_damage; goto Idle } })";
    const std::vector<std::string> ring = {"#     #", "#     #", "#     #", "#######"};
    const Put left = {"Fighter", 40, 48, false, 0};
    const Put right = {"Fighter", 70.25, 48, true, 1};
    Playground one({.map = ring, .script = script, .objects = {left, right}, .sheet = fighter_sheet(), .syncs = false});
    Playground other(
        {.map = ring, .script = script, .objects = {right, left}, .sheet = fighter_sheet(), .syncs = false});
    std::uint32_t dice = 7;
    for (int turn = 0; turn < 600; ++turn) {
        dice = dice * 1664525 + 1013904223;
        for (Playground* play : {&one, &other}) {
            play->hold(static_cast<std::uint16_t>(dice >> 30U), static_cast<int>((dice >> 20U) % 3) - 1,
                       (dice >> 12U) % 4 == 0 ? 1 : 0, turn % 2 == 0 ? 0 : 1);
            play->run(3);
        }
        ASSERT_EQ(one[0].position, other[1].position) << turn;
        ASSERT_EQ(one[1].position, other[0].position) << turn;
    }
    EXPECT_EQ(one.text("health", 0), other.text("health", 1));
    EXPECT_EQ(one.text("health", 1), other.text("health", 0));
    EXPECT_LT(one.number("health", 0), 980);
    EXPECT_LT(one.number("health", 1), 980);
}

TEST(Projectile, SparesItsOwnerAndSkipsNoTarget) {
    Playground play =
        fight("enter { let shot = spawn(Shot, center); shot.vx = 500 }", {duel[0], {"Fighter", 300, 0}}, "",
              R"(object Shot { body { size (2, 2) }
                                 attack body { damage 2, knockback (1, 0) }
                                 on strike(target: Fighter) { log "{player} {owner is Fighter}"; destroy(self) } })");
    play.hold(attack);
    play.run();
    EXPECT_EQ(play.number("health", 0), 10);
    EXPECT_EQ(play.number("health", 1), 8);
    EXPECT_EQ(play.number("vx", 1), 1);
    EXPECT_THAT(play.logs, ElementsAre("player 1 true"));
    EXPECT_EQ(play.world.object_count, 2);
}

TEST(Projectile, KnocksATopDownBodyStraightAway) {
    Playground play({.script =
                         "object Bomb { body { size (99, 99), offset (0, 49.5) }\n attack body { knockback (5, 0) } }\n"
                         "object Rover { body { size (2, 2), offset (0, 1), top_down }\n on hit(by: Object) {} }",
                     .objects = {{"Bomb", 0, 0}, {"Rover", -30, 40}}});
    play.run();
    EXPECT_EQ(play[1].velocity, (sim::Vec2{fixed(-3), fixed(4)}));
}

TEST(Grab, KeepsAnObjectAtAPointOutOfWallsUntilItIsThrown) {
    const std::string script = R"(
        object Wrestler { sheet "fighter"
            body { gravity 1 }
            var prey: Object
            state Spin { tick {
                vx = axis_x
                if pressed(attack) { prey = nearest(Sack); grab(prey, "hand") }
                if pressed(jump) { let_go(prey); prey.vx = -4 } } } }
        object Sack { body { size (4, 4), gravity 1 } })";
    Playground play(
        {{"", "    #", "#####"}, script, {{"Wrestler", 20, 32, false, 0}, {"Sack", 50, 32}}, fighter_sheet()});
    play.hold(attack);
    play.run(2);
    EXPECT_EQ(play[1].position, (sim::Vec2{fixed(32), fixed(22)}));
    play.hold(0, 1);
    play.run(40);
    EXPECT_EQ(play.x(0), 59);
    EXPECT_EQ(play.x(1), 62);
    play.hold(jump);
    play.run(2);
    EXPECT_EQ(play.x(1), 54);
    EXPECT_EQ(play.text("holder", 1), "none");
}

TEST(Knockback, LeavesAKinematicBodyOnItsCourse) {
    Playground play({.script = R"(
        object Bomb { body { size (20, 20), ghost } attack body { knockback (3, -3) } }
        object Lift { body { size (8, 8), kinematic } on spawn { vx = 1 } on hit { log "hit" } })",
                     .objects = {{"Lift"}, {"Bomb"}}});
    play.run(2);
    EXPECT_THAT(play.logs, ElementsAre("hit"));
    EXPECT_EQ(play[0].velocity, (sim::Vec2{fixed(1), {}}));
}

} // namespace
} // namespace tactus::test
