#include "bench/feel/trials.h"
#include "net/state/row_source.h"
#include "sim/step.h"
#include "tests/server/table.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

#include <set>

namespace tactus::test {
namespace {

const net::Impairment far_away{.delay = 150ms};
constexpr sim::Controls pressing_act{.buttons = 1};

/// Its levels are `here` and `there`, where the map places a Host. A Hero that walks begins at (100, 100).
GamePointer game_of(const std::string& script, const std::string& manifest = "") {
    const TempDir folder;
    folder.write("game.toml", "name = 'Test'\nbuttons.act = { keys = 'z' }\n" + manifest);
    folder.write("scripts/main.tac", script + R"(
        object Host { body { size (8, 8), ghost } on touch(hero: Hero) {} }
        object Walker { body { size (8, 8), ghost } fn walk() { velocity = stick * 2 } }
        fn bring_in(p: Player) { control(p, spawn(Hero, (100, 100))) })");
    const std::string map = "<map orientation='orthogonal' width='30' height='20' tilewidth='16' tileheight='16'>";
    folder.write("levels/here.tmx", map + "</map>");
    folder.write(
        "levels/there.tmx",
        map + "<objectgroup name='o'><object id='1' type='Host' x='9' y='9'><point/></object></objectgroup></map>");
    return load(folder.path(), "here");
}

const sim::State& drawn(const Table::Client& client) {
    return *client->view().current;
}

void run_a_tick(Table& table, const Table::Client& client) {
    for (const std::uint64_t tick = drawn(client).tick; drawn(client).tick == tick;) {
        table.frame();
    }
}

void tap(Table& table, const Table::Client& client) {
    client->set_controls(0, pressing_act);
    client->set_controls(0, {});
    run_a_tick(table, client);
}

TEST(Feel, TheExamplesRespondOnTheOfflineTickAndPunishNoCleanDodge) {
    for (const bench::Encounter& encounter : bench::make_encounters(source_dir())) {
        SCOPED_TRACE(encounter.name);
        const bool is_dodge = encounter.name == "dodge";
        const bench::Feel feel =
            bench::play_trials(encounter, content::Feed::state, {.delay = 150ms, .loss = 0.05}, is_dodge ? 5 : 2);
        EXPECT_GT(is_dodge ? feel.clean : feel.responses, 0);
        EXPECT_EQ(feel.same_tick, feel.responses);
        EXPECT_EQ(feel.contradictions, 0);
        EXPECT_NEAR(feel.longest_jump, feel.longest_offline_jump, 0.5);
    }
}

TEST(Prediction, ASwingThatOutlastsARoundTripHitsOnce) {
    Table table(game_of(R"(
        world var hits = 0
        message Scored
        object Dummy { body { size (8, 8), ghost } on hit { send Scored to match; flash() } }
        object Hero : Walker {
            state Wait { tick { if pressed(act) { goto Swing } } }
            state Swing { attack body { damage 1 } }
        }
        match { on join(p) { bring_in(p); spawn(Dummy, (100, 100)) } on Scored { hits += 1 } })"));
    const Table::Client& client = table.add_player(far_away);
    table.run(2s);
    tap(table, client);
    for (int tick = 0; tick < 40; ++tick) {
        ASSERT_EQ(table.world_variable(drawn(client), "hits"), 1) << tick;
        run_a_tick(table, client);
    }
    EXPECT_EQ(client.events.started.size(), 1U);
    EXPECT_THAT(client.events.cancelled, testing::IsEmpty());
}

TEST(Prediction, ACommandToTheMatchAndAChangeOfLevelShowAtOnce) {
    Table table(game_of(R"(
        world var votes = 0
        command Vote
        command Go
        object Hero : Walker {}
        match {
            on join(p) { bring_in(p) }
            on level { for p in players { bring_in(p) } }
            on Vote { votes += 1 }
            on Go { change_level("there") }
        })"));
    const Table::Client& client = table.add_player(far_away);
    table.run(2s);
    ASSERT_TRUE(client.send("Vote") && client.send("Go"));
    for (int tick = 0; tick < 30; ++tick) {
        run_a_tick(table, client);
        ASSERT_EQ(table.world_variable(drawn(client), "votes"), 1) << tick;
        ASSERT_EQ(client.avatar_in(drawn(client))->level, table.level("there")) << tick;
        ASSERT_EQ(table.count(drawn(client), "Host"), 1U) << tick;
    }
}

TEST(Prediction, WhatIsBehindADoorIsThereOnArrivalWhetherOrNotItsLevelIsLive) {
    Table table(game_of(R"(
        object Door {
            body { size (8, 8), ghost }
            var to: Level = "there"
            var at: vec = (50, 50)
            on touch(hero: Hero) { hero.travel(to, at) }
        }
        object Hero : Walker { var arrivals = 0; state Go { tick { walk() } } on arrive { arrivals += 1 } }
        match { on join(p) { bring_in(p) } on level { spawn(Door, (140, 100)) } })"));
    const std::array clients{&table.add_player(far_away), &table.add_player(far_away)};
    table.run(2s);
    for (const Table::Client* client : clients) {
        client->session().set_controls(0, holding_right);
        for (int tick = 0; tick < 40; ++tick) {
            run_a_tick(table, *client);
            const sim::Object& hero = *client->avatar_in(drawn(*client));
            const bool is_there = hero.level == table.level("there");
            ASSERT_EQ(is_there, tick >= 16) << tick;
            ASSERT_EQ(table.variable(drawn(*client), hero, "arrivals"), is_there ? 1 : 0);
            ASSERT_TRUE(!is_there || table.count(drawn(*client), "Host") == 1) << tick;
        }
        client->session().set_controls(0, {});
    }
}

TEST(Prediction, WhatIsOutOfViewIsNeverTakenToBeGone) {
    Table table(game_of(R"(
        world var wrongs = 0
        object Boss {}
        object Counter { state Wait { tick { if count(Boss) == 0 { wrongs += 1 } } } }
        object Seeker { state Wait { tick { if not nearest(Boss) { wrongs += 1 } } } }
        object Holder { var boss: Boss; state Wait { tick { if not boss { wrongs += 1 } } } }
        object Hero : Walker {}
        match {
            on level {
                let boss = spawn(Boss, (5000, 100))
                spawn(Holder, (90, 90)).boss = boss
                spawn(Counter, (90, 90))
                spawn(Seeker, (90, 90))
            }
            on join(p) { bring_in(p) }
            state Wait { tick { var left = 0; for boss in all(Boss) { left += 1 }; if left == 0 { wrongs += 1 } } }
        })"));
    const Table::Client& client = table.add_player(far_away);
    table.run(2s);
    ASSERT_EQ(table.count(drawn(client), "Boss"), 0U);
    for (const char* type : {"Counter", "Seeker", "Holder"}) {
        EXPECT_FALSE(table.first(drawn(client), type)->is_passive) << type;
    }
    EXPECT_EQ(table.world_variable(drawn(client), "wrongs"), 0);
}

const std::string casino = R"(
    private world var deck = 0
    private player var hand = 0
    object Die {
        body { size (8, 8), ghost }
        var face = 0
        on spawn { vx = 0.125 }
        state Still { on touch(hero: Hero) { if hero.is_playing { shake(1); face = random(1, 1000000); goto Cast } } }
        state Cast {}
    }
    object Box {
        body { size (8, 8), ghost }
        private var prize = 0
        var shown = -1
        on touch(hero: Hero) { if hero.is_playing { shown = prize } }
    }
    object Hero : Walker {
        private var stake = 0
        var is_playing = false
        state Go { tick { if pressed(act) { is_playing = true } } }
    }
    match {
        private var odds = 0
        on join(p) {
            bring_in(p)
            if p.number == 1 { return }
            deck = random(1, 1000000)
            odds = random(1, 1000000)
            p.hand = random(1, 1000000)
            (p.avatar as Hero).stake = random(1, 1000000)
            spawn(Box, (100, 100)).prize = random(1, 1000000)
            spawn(Die, (88, 100))
        }
    })";

TEST(Secrets, WhatAClientIsSentDependsOnNoSecretButTheStreamsOfItsOwnObjects) {
    const GamePointer game = game_of(casino);
    const auto rows_with = [&game](std::uint64_t seed) {
        sim::World world = sim::start_world(game->logic, game->first_level, seed);
        const std::array<sim::Input, 2> joins{
            {{.kind = sim::Input::Kind::join}, {.kind = sim::Input::Kind::join, .player = 1}}};
        sim::step(world, game->logic, joins);
        world.objects[world.players[0].avatar.slot].random = 0;
        net::RowSource source(*game, 2000);
        net::Viewer viewer{.seats = {0}};
        std::vector<net::WantedRow> wanted;
        source.take(world);
        source.gather(viewer, wanted);
        EXPECT_EQ(viewer.predicted.size(), 2U);
        std::vector<std::vector<sim::Cell>> rows;
        rows.reserve(wanted.size());
        for (const net::WantedRow& row : wanted) {
            rows.push_back((*row.row)->cells);
        }
        return rows;
    };
    EXPECT_EQ(rows_with(1), rows_with(2));
}

TEST(Secrets, AScriptThatNeedsOneWaitsForTheServerWhileItsBodyMovesOn) {
    Table table(game_of(casino));
    const Table::Client& client = table.add_player(far_away);
    table.run(1s);
    table.add_player();
    table.run(1s);
    const auto value = [&](const sim::State& world, const char* type, const char* name) {
        return table.variable(world, *table.first(world, type), name);
    };
    tap(table, client);
    EXPECT_EQ(client.events.started.size(), 1U) << "what comes before the secret shows at once";
    std::set<sim::Cell> faces;
    std::set<sim::Cell> prizes;
    for (int tick = 0; tick < 30; ++tick) {
        faces.insert(value(drawn(client), "Die", "face"));
        prizes.insert(value(drawn(client), "Box", "shown"));
        const sim::Fixed before = table.first(drawn(client), "Die")->position.x;
        run_a_tick(table, client);
        ASSERT_EQ(table.first(drawn(client), "Die")->position.x - before, sim::Fixed::from_int(1) / 8);
    }
    EXPECT_THAT(faces, testing::ElementsAre(0, value(table.room->world(), "Die", "face")));
    EXPECT_THAT(prizes, testing::ElementsAre(-1, value(table.room->world(), "Box", "prize")));
    EXPECT_EQ(client.events.started.size(), 1U);
    EXPECT_THAT(client.events.cancelled, testing::IsEmpty());
}

TEST(Prediction, InACrowdTheNearestArePredictedAndNoneJumpsAsItChangesOver) {
    Table table(game_of(R"(
        object Car { body { size (8, 8), ghost } on spawn { vx = -2 } on touch(hero: Hero) {} }
        object Hero : Walker {}
        match { on join(p) { bring_in(p); for n in 0..30 { spawn(Car, (200 + 16 * n, 100)) } } })"),
                {.bytes_per_second = 6000});
    const Table::Client& client = table.add_player(far_away);
    table.run(2s);
    int changes = 0;
    for (int tick = 0; tick < 100; ++tick) {
        run_a_tick(table, client);
        const net::View view = client->view();
        for (std::size_t slot = 0; slot < view.previous->objects.size(); ++slot) {
            const sim::Object& before = view.previous->objects[slot];
            const sim::Object& car = view.current->objects[slot];
            if (car.exists() && before.exists() && car.type == table.type("Car")) {
                ASSERT_NEAR(static_cast<double>((car.position.x - before.position.x).raw) / sim::Fixed::one_raw, -2,
                            1.4);
                const sim::Fixed gap = sim::abs(car.position.x - sim::Fixed::from_int(100));
                ASSERT_TRUE(gap > sim::Fixed::from_int(8) || !car.is_passive);
                changes += car.is_passive != before.is_passive ? 1 : 0;
            }
        }
    }
    EXPECT_GT(changes, 10);
}

const std::string duel = R"(
    object Blow {
        body { size (2, 2), ghost }
        attack body { damage 1 }
        state Land { tick { destroy(self) } }
    }
    object Hero : Walker {
        var wounds = 0
        state Go { tick {
            if player.number == 2 { velocity = direction(state_time * 4) * 4 }
            if pressed(act) { spawn(Blow, aim) }
        } }
        on hit { wounds += 1; flash() }
    }
    match { on join(p) { bring_in(p) } })";

/// Of ten blows at where the second player is drawn: how many flash at once, and how many the server counts.
std::pair<int, sim::Cell> land_blows(const GamePointer& game, const net::Impairment& network) {
    Table table(game);
    const Table::Client& client = table.add_player(network);
    table.run(2s);
    const Table::Client& target = table.add_player({}, {.is_drawn = false});
    table.run(2s);
    int shown = 0;
    for (int blow = 0; blow < 10; ++blow) {
        const sim::Vec2 feet = target.avatar_in(drawn(client))->position;
        sim::Controls controls{.buttons = 1,
                               .aim_x = static_cast<std::int32_t>(feet.x.round()),
                               .aim_y = static_cast<std::int32_t>(feet.y.round()) - 3};
        const std::size_t before = client.events.started.size();
        client->set_controls(0, controls);
        controls.buttons = 0;
        client->set_controls(0, controls);
        run_a_tick(table, client);
        shown += client.events.started.size() > before ? 1 : 0;
        table.run(150ms);
    }
    table.run(1s);
    EXPECT_EQ(std::ssize(client.events.started), shown);
    EXPECT_THAT(client.events.cancelled, testing::IsEmpty());
    return {shown, table.variable(table.room->world(), *target.avatar_in(table.room->world()), "wounds")};
}

TEST(Prediction, ABlowMeetsAnotherPlayerWhereItIsDrawnAndTheServerAgrees) {
    const GamePointer game = game_of(duel);
    EXPECT_THAT(land_blows(game, {.delay = 150ms, .loss = 0.05}), testing::Pair(10, 10));
    EXPECT_THAT(land_blows(game, {.delay = 300ms}), testing::Pair(10, 10));
    EXPECT_THAT(land_blows(game_of(duel, "network.max_lag_ms = 0"), far_away), testing::Pair(0, 0));
}

const std::string stroll =
    "object Hero : Walker { state Go { tick { walk() } } }\nmatch { on join(p) { bring_in(p) } }";

TEST(InputDelay, IsThePlayersChoiceOrTheGamesOrFollowsTheRoundTrip) {
    Table table(game_of(stroll), {.feed = content::Feed::inputs});
    const Table::Client& far = table.add_player({.delay = 200ms});
    table.run(3s);
    EXPECT_EQ(far->figures().input_delay, 0U) << "it is alone";
    const Table::Client& near = table.add_player({.delay = 20ms});
    table.run(4s);
    EXPECT_EQ(far->figures().input_delay, 3U);
    EXPECT_EQ(near->figures().input_delay, 0U);
    EXPECT_EQ(table.room->figures().inputs_late, 0U);

    Table fixed(game_of(stroll, "network = { feed = 'inputs', input_delay = 5 }"));
    const Table::Client& obedient = fixed.add_player(far_away);
    const Table::Client& wilful = fixed.add_player(far_away, {.input_delay = 1});
    fixed.run(2s);
    for (const auto& [client, delay] : {std::pair(&obedient, 5), {&wilful, 1}}) {
        client->session().set_controls(0, holding_right);
        for (int tick = 0; tick <= delay; ++tick) {
            ASSERT_EQ(client->avatar_in(drawn(*client))->velocity.x, sim::Fixed{}) << tick;
            run_a_tick(fixed, *client);
        }
        EXPECT_GT(client->avatar_in(drawn(*client))->velocity.x, sim::Fixed{});
    }
}

TEST(InputsFeed, AnotherPlayersCorrectionIsSmoothed) {
    Table table(game_of(stroll), {.feed = content::Feed::inputs});
    const Table::Client& watcher = table.add_player(far_away, {.input_delay = 0});
    const Table::Client& runner = table.add_player();
    table.run(2s);
    runner->set_controls(0, holding_right);
    sim::Fixed longest_drawn;
    sim::Fixed longest_predicted;
    for (int tick = 0; tick < 40; ++tick) {
        const sim::Fixed drawn_x = runner.avatar_in(drawn(watcher))->position.x;
        const sim::Fixed predicted_x = runner.avatar_in(*watcher->predicted())->position.x;
        run_a_tick(table, watcher);
        longest_drawn = std::max(longest_drawn, runner.avatar_in(drawn(watcher))->position.x - drawn_x);
        longest_predicted =
            std::max(longest_predicted, runner.avatar_in(*watcher->predicted())->position.x - predicted_x);
    }
    EXPECT_GT(longest_predicted, sim::Fixed::from_int(20));
    EXPECT_LT(longest_drawn, longest_predicted / 3);
}

} // namespace
} // namespace tactus::test
