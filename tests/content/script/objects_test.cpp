#include "sim/bot.h"
#include "sim/canonical/canonical.h"
#include "tests/content/script/playground.h"

namespace tactus::test {
namespace {

using sim::Fixed;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::StartsWith;

TEST(ScriptStates, ParentsEnterAndTickFirstAndExitLast) {
    EXPECT_THAT(play(R"(
        object Main {
            state Stand : Ground { enter { log "+stand" } tick { log "stand"; goto Walk; log "never" } exit { log "-stand" } }
            state Walk : Ground { tick { log "{state} {in_state(Ground)} {state == Ground} {in_state(Air)}"; goto Air } }
            state Ground { enter { log "+ground" } tick { log "ground" } exit { log "-ground" } }
            state Air { tick { log "air {state_time}" } }
        })",
                     4),
                ElementsAre("+ground", "+stand", "ground", "stand", "-stand", "ground", "Walk true false false",
                            "-ground", "air 1", "air 2"));
}

TEST(ScriptStates, OneWithNoPlayShowsTheActionOfItsOwnName) {
    Playground game(R"(
        object Main {
            sheet "sprites/hero.json"
            state WallSlide { tick { goto Unnamed } }
            state Unnamed { tick { goto Walk } }
            state Walk { tick { play "swing" } }
        })");
    EXPECT_EQ(game.value("action"), "wall_slide");
    game.step(2);
    EXPECT_EQ(game.value("state"), "Walk");
    EXPECT_EQ(game.value("action"), "wall_slide");
    game.step();
    EXPECT_EQ(game.value("action"), "swing");
}

TEST(ScriptStates, AnotherObjectsStateIsUnderstoodByItsOwnType) {
    EXPECT_THAT(play(R"(
        object Enemy { sheet "sprites/beetle.json"; state Awake { } state Asleep { } }
        object Bat : Enemy { start Swoop; state Swoop : Awake { } }
        object Rat : Enemy { start Die; state Die { } }
        object Main {
            state Look { enter { spawn(Bat, position); spawn(Rat, position); spawn(Enemy, position) }
                tick { for e in all(Enemy) { log "{e.state} {e.action} {e.in_state(Awake)} {e.state == Awake} {e.action == "die"}" } } }
        })",
                     1),
                ElementsAre("Swoop walk true false false", "Die die false false true", "Awake walk true true false"));
}

TEST(ScriptInheritance, AParentsCodeUsesTheChildsFnsConstantsAndSheet) {
    Playground game(R"(
        object Main : Fighter {
            sheet "sprites/hero.json"
            const SPEED = 3
            var health = 9
            var x = 77  # The parent's code still means the field.
            fn power(extra: int) -> int { return super() + super.power(10) + 100 }
            on spawn { super(); log "child" }
            state Idle { enter { super(); log "child enters" } }
        }
        object Fighter {
            const SPEED = 1.0
            const DASH = SPEED * 2
            var health = 1
            var reach = DASH
            body { max_fall DASH }
            fn power(extra: int = 1) -> int { return extra }
            on spawn { log "{power} {DASH} {health} {reach} {x} {Fighter.DASH}" }
            state Idle { enter { play "walk" } tick { log "parent ticks" } }
        })");
    game.step();
    EXPECT_THAT(game.logs(), ElementsAre("111 6 9 6 8 2", "child", "child enters", "parent ticks"));
    EXPECT_EQ(game.value("action"), "walk");
    EXPECT_EQ(game.type("Main").body.max_fall, Fixed::from_int(6));
}

TEST(ScriptInheritance, AChildsVariablesDoNotDisturbItsParentsWaits) {
    EXPECT_THAT(play(R"(
        object Base { var a = 1; state S { run { var kept = a + 1; wait 2; log "{a} {kept}" } } }
        object Main : Base {
            var b = 5
            state S { tick { b += 1; (self as Base).a += 10; log "{b}" } }
        })",
                     2),
                ElementsAre("6", "7", "21 2"));
}

TEST(ScriptHandlers, TheMostSpecificRunsWhateverTheOrder) {
    EXPECT_THAT(play(R"(
        object Thing { body { size (8, 8) } }
        object Item : Thing { }
        object Coin : Item { var worth = 3 }
        object Base : Thing { on touch(item: Item) { log "item"; destroy(item) } }
        object Main : Base {
            on touch(other) { log "anything"; destroy(other) }
            on touch(coin: Coin) { log "coin {coin.worth}"; super() }
            on spawn { spawn(Thing, position); spawn(Item, position); spawn(Coin, position) }
        })",
                     2),
                ElementsAre("anything", "item", "coin 3", "item"));
}

TEST(ScriptHandlers, MessagesCarryArgumentsAndAStatesHandlerComesFirst) {
    EXPECT_THAT(play(R"(
        message Hurt(amount: int, from: vec = (1, 2))
        message Ping
        object Target {
            on Hurt(amount, from) { log "hurt {amount} {from}"; goto Shielded }
            on destroy { log "gone" }
            state Open { }
            state Shielded { on Hurt { log "shielded"; send Ping to owner; destroy(self) } }
        }
        object Main {
            on spawn { let target = spawn(Target, position); send Hurt(3) to target; send Hurt(amount: 4) to target }
            on Ping { log "ping" }
        })"),
                ElementsAre("hurt 3 (1, 2)", "shielded", "ping", "gone"));
}

TEST(ScriptHandlers, HearOfTheLevelAndTheAnimation) {
    Playground game(R"(
        object Main {
            sheet "sprites/hero.json"
            body { size (8, 8), gravity 1 }
            var heard: bool[3]
            fn once(n: int) -> bool { let is_new = not heard[n]; heard[n] = true; return is_new }
            on land(speed) { log "land {speed > 0}"; vx = 4 }
            on tile hazard(kind, at) { if once(0) { log "{kind} {tile_at(at)}" } }
            on wall(side) { log "wall {side}"; vy = -12 }
            on ceiling { log "ceiling"; play "walk"; gravity_scale = 0 }
            on event "step" { if once(1) { log "step" } }
        })",
                    {"#####", "#@  #", "#  ^#", "#####"});
    game.step(40);
    EXPECT_THAT(game.logs(), ElementsAre("land true", "hazard hazard", "wall 1", "ceiling", "step"));
}

TEST(ScriptHandlers, AVetoStopsAHitAndAttacksTakeTheirOptions) {
    Playground game(R"(
        object Dummy {
            body { size (8, 8), ghost }
            var is_shielded = false
            allow hit(attacker: Main) { return not is_shielded }
            on hit(attacker) { log "hit for {hit_damage} to {velocity}" }
        }
        object Main {
            sheet "sprites/hero.json"
            attack { damage 1 }
            on spawn { for i in 0..2 { let d = spawn(Dummy, position + (12, 0)); d.owner = none; d.is_shielded = i == 0 } }
            on strike(target: Dummy) { log "struck {target.is_shielded}" }
            state Swing { attack { damage 2 } attack "blade" { damage 5, knockback (3, -2) } }
        })");
    game.step(10);
    EXPECT_THAT(game.logs(), testing::UnorderedElementsAre("hit for 5 to (3, -2)", "struck false"));
}

TEST(ScriptBodies, AChildOverridesOptionByOption) {
    const Playground game(R"(
        layers crates, shots
        object Plain { }
        object Crate {
            body {
                size (12, 14), gravity 0.5, pushable
                layers [crates]; mask [default, crates]
                step_up 3
            }
            attack body { damage 2, stun 12 }
        }
        object Lift : Crate { body { offset (1, 2), pushable false, one_way, kinematic } attack body { damage 7, unblockable } })");
    ASSERT_THAT(game.errors, IsEmpty());
    const sim::BodyDef& crate = game.type("Crate").body;
    const sim::BodyDef& lift = game.type("Lift").body;
    EXPECT_EQ(game.type("Plain").body.motion, sim::Motion::free);
    EXPECT_EQ(crate.motion, sim::Motion::dynamic);
    EXPECT_EQ(crate.blocking, sim::Blocking::solid);
    EXPECT_EQ(crate.box, (sim::Box{{Fixed::from_int(-6), Fixed::from_int(-14)}, {Fixed::from_int(6), {}}}));
    EXPECT_EQ(lift.box, crate.box.moved({Fixed::from_int(1), Fixed::from_int(2)}));
    EXPECT_EQ(lift.motion, sim::Motion::kinematic);
    EXPECT_EQ(lift.blocking, sim::Blocking::one_way);
    EXPECT_EQ(std::tuple(lift.layers, lift.mask, lift.step_up, lift.pushable), std::tuple(2U, 3U, 3, false));
    const sim::AttackDef& attack = game.type("Lift").attacks.at(0);
    EXPECT_EQ(std::tuple(attack.box, attack.damage, attack.stun, attack.unblockable),
              std::tuple(sim::AttackDef::body_box, 7, 12, true));
}

TEST(ScriptWaits, ResumeThatManyTicksLaterAfterTheStatesTick) {
    EXPECT_THAT(play(R"(
        object Main {
            state Count {
                enter { log "enter" }
                tick { if state_time == 3 { log "tick" } }
                run {
                    log "start"
                    wait 3
                    log "{state_time}"
                    wait state_time - 3
                    wait until state_time >= 3
                    log "{state_time}"
                    wait until state_time == 5
                    wait 1
                    log "{state_time}"
                }
            }
        })",
                     20),
                ElementsAre("enter", "start", "tick", "3", "3", "6"));
}

TEST(ScriptWaits, StartOverWithTheStateAndAParentsGoesOnAcrossItsChildren) {
    EXPECT_THAT(play(R"(
        object Main {
            state A : Outer { run { log "a"; wait 2; goto B } tick { if now == 0 { goto A } } }
            state B : Outer { run { log "b at {now}"; wait 100 } }
            state Outer { run { wait 5; log "outer at {now}"; goto Done } }
            state Done { run { log "done"; return; log "never" } }
        })",
                     200),
                ElementsAre("a", "a", "b at 2", "outer at 4", "done"));
}

constexpr const char* waiting_loops = R"(
    object Coin { var worth = 0 }
    object Main {
        var total = 0
        state Work {
            run {
                let step = (random(1, 1), 2)
                for i in 1..3 { spawn(Coin, position).worth = i }
                for coin in all(Coin) {
                    for factor in [int(step.x), 10] {
                        var left = 2
                        while left > 0 { wait 1; left -= 1 }
                        let gain = coin.worth * factor
                        total += gain
                    }
                }
                for i in 0..total / 11 { wait 2; if i == 1 { continue }; total += 100 }
                log "{total} {step} at {state_time}"
            }
        }
    })";

TEST(ScriptWaits, LocalsAndLoopsSurviveASnapshotAtEveryTick) {
    Playground game(waiting_loops);
    sim::Snapshot snapshot;
    for (int tick = 0; tick < 20 && game.errors.empty(); ++tick) {
        save(game.world, snapshot);
        game.world = empty_world(game.game);
        restore(game.world, snapshot);
        game.step();
    }
    EXPECT_THAT(game.logs(), ElementsAre("233 (1, 2) at 14"));
}

TEST(ScriptWaits, LocalsAndLoopsSurviveTheCanonicalFormAtEveryTick) {
    Playground game(waiting_loops);
    for (int tick = 0; tick < 20 && game.errors.empty(); ++tick) {
        game.world = sim::from_canonical(to_canonical(game.world, game.game), game.game).value();
        game.step();
    }
    EXPECT_THAT(game.logs(), ElementsAre("233 (1, 2) at 14"));
}

TEST(ScriptWaits, OnlyLocalsThatMeetAWaitBecomeStateAndSecretsStayPrivate) {
    const Playground game(R"(
        object Open { state S { run { let kept = x; wait until kept > 0; let brief = y; vx = brief } } }
        object Shy { private var card = 3; fn peek() -> int { return card } state S { run { let kept = peek; wait 1; vx = kept } } })");
    using testing::Field;
    EXPECT_THAT(game.type("Open").variables,
                testing::AllOf(testing::SizeIs(2), testing::Each(Field(&sim::Variable::is_private, false))));
    EXPECT_THAT(game.type("Shy").variables, testing::Each(Field(&sim::Variable::is_private, true)));
}

TEST(ScriptMatch, RunsRoundsWithPlayersAndLevels) {
    Playground game(R"(
        world var round = 1
        player var score = 10
        object Hero { state Play { tick { if pressed(jump) { player.score += 1 } } } }
        match {
            on join(p) { control(p, spawn(Hero, (0, 0))); log "{p} joins with {p.score}" }
            on leave(p) { log "{p} leaves with {p.score}" }
            on level { log "{level} in round {round}" }
            state Lobby { run { wait until player_count > 0; goto Playing } }
            state Playing { tick { for p in players { if p.score > 10 { round += 1; change_level("second"); goto Over } } } }
            state Over { }
        })");
    game.join();
    game.controls.buttons = 1;
    game.step(3);
    game.step(1, {{.kind = sim::Input::Kind::leave}});
    EXPECT_THAT(game.logs(), ElementsAre("first in round 1", "player 1 joins with 10", "second in round 2",
                                         "player 1 leaves with 11"));
    EXPECT_EQ(game.value("state", "Match"), "Over");
}

TEST(ScriptMatch, IsReachedFromAnyObject) {
    EXPECT_THAT(play(R"(
        message Scored(points: int)
        match { var total = 1; on Scored(points) { total += points; goto Over } state Playing { } state Over { } }
        object Main {
            state S { run { match.total += 1; send Scored(5) to match; wait until match.state == Over; log "{match.total}" } }
        })",
                     2),
                ElementsAre("7"));
}

TEST(ScriptBots, SeeTheirAvatarAndKeepTheirOwnMemory) {
    Playground game(R"(
        object Main { var coins = 4 }
        match { on join(p) { control(p, nearest(Main)) } }
        bot Runner {
            var target = 0.0
            state Plan { run { target = x + (self as Main).coins; wait 2; goto Go } }
            state Go { tick { if in_state(Go) and x < target { steer((1, 0)); press(attack) } } }
        })");
    game.join();
    ASSERT_THAT(game.logs(), IsEmpty());
    sim::Bot bot(game.game, 0, 1);
    for (int tick = 0; tick < 3; ++tick) {
        EXPECT_EQ(bot.think(game.world, game.game), sim::Controls{});
    }
    EXPECT_EQ(bot.think(game.world, game.game), (sim::Controls{.buttons = 2, .axes = {127, 0, 0, 0}}));
}

TEST(ScriptFaults, NameTheirCauseAndLine) {
    EXPECT_THAT(run("\nwhile true { }"), ElementsAre(StartsWith("fault at line 2: over the budget")));
    EXPECT_THAT(run("dive()", "fn dive() { dive() }"), ElementsAre(StartsWith("fault at line 3: calls are nested")));
    EXPECT_THAT(run("var list = [1, 2]; var i = 2\nlist[i] = 0"),
                ElementsAre("fault at line 2: index 2 is outside 0 to 1"));
    EXPECT_THAT(run("var i = -1\nvx = [1, 2][i]"), ElementsAre("fault at line 2: index -1 is outside 0 to 1"));
    EXPECT_THAT(run("assert x  > 100\nlog \"never\""), ElementsAre("fault at line 1: assertion failed: x > 100"));
    EXPECT_THAT(run("assert x > 0\nassert y < 0, \"y is {y}\""),
                ElementsAre("fault at line 2: assertion failed: y is 16"));
    EXPECT_THAT(play("object Main { state A { enter { goto B } } state B { run { goto A } } }"),
                ElementsAre(StartsWith("fault at line 1: over the budget")));
}

TEST(ScriptFaults, AStaleHandleEndsOneSequenceOnceAndNothingElse) {
    EXPECT_THAT(play(R"(
        object Coin { }
        object Main {
            state S {
                tick { if state_time == 4 { log "still ticking" } }
                run { let coin = spawn(Coin, position); destroy(coin); wait 1
                    coin.vx = 1 }
            }
        })",
                     5),
                ElementsAre(StartsWith("fault at line 7: this handle is stale"), "still ticking"));
}

TEST(ScriptFaults, InheritedInvariantsAreCheckedAfterEachTick) {
    EXPECT_THAT(play(R"(
        object Base { var health = 2; invariant health >= 0 }
        object Main : Base { invariant health != 0, "health is {health}"; state S { tick { health -= 1 } } })",
                     3),
                ElementsAre("fault at line 3: invariant broken: health is 0",
                            "fault at line 2: invariant broken: health >= 0"));
}

TEST(ScriptFaults, EachTurnOfALoopCostsOneUnitOfBudget) {
    EXPECT_THAT(run("for i in 0..100000 { if i > 5 and i < 9 { continue } }"), IsEmpty());
    EXPECT_THAT(run("for i in 0..100001 { }"), ElementsAre(StartsWith("fault at line 1: over the budget")));
}

} // namespace
} // namespace tactus::test
