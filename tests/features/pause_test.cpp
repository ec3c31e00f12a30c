#include "sim/canonical/canonical.h"
#include "tests/features/played_game.h"
#include "tests/server/table.h"

namespace tactus::test {
namespace {

using testing::ElementsAre;

constexpr std::string_view pausing_script = R"(
command Open
command Close
message Poke

object Hero {
    body { size (2, 2), top_down }
    state Walk { tick {
        velocity = stick
        if pressed(fire, within: 6) { consume(fire); log "pressed" }
        if released(fire) { log "released" }
    } }
}
object Saw {
    body { size (8, 8), ghost }
    attack body { repeat 10 }
}
object Dummy {
    sheet "sprites/box.toml"
    var hits = 0
    on spawn { invulnerable = 3; vx = 0.01 }
    on hit { hits += 1; vx = 0.01 }
    on Poke { log "poked"; spawn(Spark, position) }
    state Swing { run { wait 25; hits += 100 } }
}
object Spark { on spawn { vy = 1 } }
object Cursor { on spawn { vx = 1 } }
object Arrow : Cursor { }

match {
    on level { spawn(Dummy, (100, 100)); spawn(Saw, (100, 100)); spawn(Arrow, (0, 0)) }
    on join(p) { control(p, spawn(Hero, (0, 0))) }
    state Play { on Open { goto Choosing } }
    state Menu { pauses except Cursor; on Close { goto Play } }
    state Choosing : Menu { }
}
)";

const sim::Input open_menu{.kind = sim::Input::Kind::command, .value = 0};
const sim::Input close_menu{.kind = sim::Input::Kind::command, .value = 1};
const sim::Input fire_down{.controls = {.buttons = 1}};
const sim::Input fire_up{};

struct Pausing : PlayedGame {
    explicit Pausing(std::string_view from = "", std::string_view to = "") {
        std::string text(pausing_script);
        script(text.replace(text.find(from), from.size(), to));
        manifest("buttons.fire = 'z'");
        start();
        join();
    }

    std::vector<sim::Cell> dummy() const {
        const sim::Object& it = *all("Dummy").at(0);
        return {it.position.x.raw, it.state_time, it.action_time, sim::extra(world, it, sim::Field::invulnerable),
                sim::cells_of(world, logic(), it)[0]};
    }
};

TEST(Pause, AfterItEverythingGoesOnAsIfItHadNeverBeen) {
    for (const int before : {0, 7}) {
        Pausing paused;
        Pausing steady;
        paused.tick({}, before);
        steady.tick({}, before);
        paused.tick({open_menu});
        paused.tick({}, 20);
        paused.world = sim::from_canonical(sim::to_canonical(paused.world, paused.logic()), paused.logic()).value();
        paused.tick({close_menu});
        for (int tick = 0; tick < 40; ++tick) {
            ASSERT_EQ(paused.dummy(), steady.dummy()) << tick;
            paused.tick();
            steady.tick();
        }
        EXPECT_GT(steady.dummy().back(), 103);
        EXPECT_EQ(paused.all("Arrow").at(0)->position.x - steady.all("Arrow").at(0)->position.x,
                  sim::Fixed::from_int(22));
    }
}

TEST(Pause, MessagesArriveWhatSpawnsWaitsAndOneObjectCanBeLetGo) {
    Pausing game("state Choosing : Menu { }", R"(state Choosing : Menu { run {
        wait 1; send Poke to nearest(Dummy); log "{is_world_paused}"; wait 5; nearest(Spark).ignores_pause = true } })");
    game.tick({open_menu});
    game.tick({}, 6);
    EXPECT_THAT(game.said, ElementsAre("true", "poked"));
    EXPECT_EQ(game.all("Spark").at(0)->position.y, sim::Fixed::from_int(100));
    game.tick({}, 3);
    EXPECT_EQ(game.all("Spark").at(0)->position.y, sim::Fixed::from_int(103));
}

TEST(Pause, AReleaseIsKeptForAfterItAndItsOwnPressesAreNot) {
    Pausing game;
    game.tick({fire_down});
    game.tick({open_menu});
    game.tick({fire_up}, 10);
    game.tick({close_menu});
    EXPECT_THAT(game.said, ElementsAre("pressed"));
    game.tick({}, 3);
    EXPECT_THAT(game.said, ElementsAre("pressed", "released"));

    game.said.clear();
    game.tick({open_menu});
    game.tick({fire_down});
    game.tick({fire_up});
    game.tick({fire_down, close_menu});
    game.tick({}, 3);
    EXPECT_THAT(game.said, ElementsAre());
}

TEST(Pause, OnlyTheMatchHasOne) {
    SampleGame game;
    game.script("object A { state S { pauses } }\nmatch { state S { pauses except B } }");
    EXPECT_THAT(game.errors(), say("only a state of the match", "no object type 'B'"));
}

TEST(Pause, OnBothFeedsAClientThatHoldsItsStickPredictsStandingStill) {
    const Pausing game;
    for (const content::Feed feed : {content::Feed::state, content::Feed::inputs}) {
        Table table(game.loaded, {.feed = feed});
        table.frame_time = net::Time(1s) / 60;
        const Table::Client& client = table.add_player({.delay = 60ms}, {.is_drawn = true});
        table.run(1s);
        client->set_controls(0, holding_right);
        ASSERT_TRUE(client.send("Open"));
        table.run(700ms);
        const sim::Vec2 still = client.avatar_in(table.room->world())->position;
        const sim::Object dummy = *table.first(table.room->world(), "Dummy");
        for (int frame = 0; frame < 20; ++frame) {
            table.frame();
            ASSERT_EQ(client.avatar_in(*client->predicted())->position, still);
            ASSERT_EQ(table.first(*client->predicted(), "Dummy")->action_time, dummy.action_time);
        }
        ASSERT_TRUE(client.send("Close"));
        table.run(500ms);
        EXPECT_GT(client.avatar_in(*client->predicted())->position.x, still.x + sim::Fixed::from_int(10));
        EXPECT_EQ(client->figures().desyncs, 0U);
    }
}

} // namespace
} // namespace tactus::test
