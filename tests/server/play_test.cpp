#include "os/files.h"
#include "sim/canonical/canonical.h"
#include "tests/server/table.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

#include <random>

namespace tactus::test {
namespace {

using content::Feed;
using net::Phase;
using testing::HasSubstr;

#ifdef __SANITIZE_ADDRESS__
constexpr std::uint64_t seeded_matches = 12; // Each takes thirty times as long.
#else
constexpr std::uint64_t seeded_matches = 100;
#endif

const net::Impairment bad_network{.delay = 150ms, .jitter = 30ms, .loss = 0.05};

class BothFeeds : public testing::TestWithParam<Feed> {};
INSTANTIATE_TEST_SUITE_P(Play, BothFeeds, testing::Values(Feed::state, Feed::inputs),
                         [](const auto& each) { return each.param == Feed::state ? "state" : "inputs"; });

TEST_P(BothFeeds, SeededMatchesWithJoinsAndDropsConvergeAndTheirRecordingsVerify) {
    const GamePointer game = arena("busy");
    const TempDir folder;
    for (std::uint64_t seed = 1; seed <= seeded_matches; ++seed) {
        SCOPED_TRACE(seed);
        std::mt19937_64 random(seed);
        const auto up_to = [&](net::Time most) {
            return net::Time(random() % static_cast<std::uint64_t>(most.count()));
        };
        const std::filesystem::path recording = folder.path() / (std::to_string(seed) + ".trp");
        Table table(
            game,
            {.feed = GetParam(), .seed = seed, .bots = static_cast<std::uint32_t>(seed % 2), .recording = recording});
        table.frame_time = net::Time(1s) / 60;
        for (std::uint64_t client = 0; client < 3; ++client) {
            const net::Time blackout = table.now + up_to(1s);
            table.add_bot({.delay = up_to(200ms),
                           .jitter = up_to(60ms),
                           .loss = static_cast<double>(random() % 16) / 100,
                           .duplication = 0.05,
                           .blackouts = {{blackout, blackout + up_to(500ms)}},
                           .seed = random()},
                          {.is_drawn = client == 1});
            table.run(up_to(500ms));
        }
        table.run(500ms);
        table.clients.front().is_frozen = seed % 3 == 0;
        if (seed % 3 == 1) {
            table.clients.front()->leave();
        }
        table.run(1s);
        table.keeps_history = true;
        table.run(1s);

        for (auto client = std::next(table.clients.begin()); client != table.clients.end(); ++client) {
            ASSERT_EQ(table.disagreement(*client), "");
            ASSERT_EQ((*client)->figures().desyncs, 0U);
            ASSERT_GT((*client)->figures().hash_checks, 0U);
        }
        ASSERT_TRUE(table.room->close());
        ASSERT_EQ(hash_at_end_of(recording), sim::hash(table.room->world(), game->logic));
    }
}

TEST_P(BothFeeds, ThePlatformerPlaysOnABadNetworkAndThroughALevelChange) {
    Table table(load("games/platformer"), {.feed = GetParam(), .bots = 1});
    table.keeps_history = true;
    const Table::Client& client = table.add_bot(bad_network);
    table.run(8s);
    ASSERT_EQ(table.disagreement(client), "");
    const std::uint64_t first_hero = client.avatar_in(*client->confirmed())->key;

    table.room->change_level(0);
    table.run(2s);
    ASSERT_EQ(table.disagreement(client), "");
    EXPECT_NE(client.avatar_in(*client->view().current)->key, first_hero);
    EXPECT_EQ(client->figures().desyncs, 0U);
}

TEST_P(BothFeeds, InputsArriveInTimeAndNotMuchSoonerOnABadNetwork) {
    Table table(arena("bare"), {.feed = GetParam()});
    const Table::Client& client = table.add_bot(bad_network);
    table.run(30s);

    const server::RoomFigures figures = table.room->figures();
    EXPECT_GT(figures.inputs, 1700U);
    EXPECT_LT(figures.inputs_late * 100, figures.inputs);
    EXPECT_LT(figures.input_lead_total, 5 * figures.inputs);
    EXPECT_LE(client->figures().corrections, 2 * figures.inputs_late);
    EXPECT_NEAR(net::to_seconds(client->figures().round_trip), 0.17, 0.04);
}

TEST_P(BothFeeds, TheClockKeepsATickInHandWithNoLatencyAndFollowsDriftWithoutAJump) {
    for (const double rate : {0.99, 1.0, 1.01}) {
        SCOPED_TRACE(rate);
        Table table(arena("bare"), {.feed = GetParam()});
        table.client_clock_rate = rate;
        const Table::Client& client = table.add_bot();
        table.run(1s);
        const auto drawn_tick = [&] {
            return static_cast<double>(client->view().current->tick) + client->view().blend;
        };
        for (int frame = 0; frame < 1200; ++frame) {
            const double before = drawn_tick();
            table.frame();
            ASSERT_NEAR(drawn_tick() - before, 0.5, 0.06);
        }
        const server::RoomFigures figures = table.room->figures();
        EXPECT_EQ(figures.inputs_late, 0U);
        EXPECT_NEAR(static_cast<double>(figures.input_lead_total) / static_cast<double>(figures.inputs), 2, 1.5);
        EXPECT_EQ(client->figures().corrections, 0U);
    }
}

TEST_P(BothFeeds, APressShowsOnTheNextFrameAndItsEventPlaysOnce) {
    Table table(arena("bare"), {.feed = GetParam(), .bots = 0});
    table.frame_time = net::Time(1s) / 59;
    Table::Client& client = table.add_player({.delay = 200ms}, {.input_delay = 0});
    table.add_player(); // It gives the first something to roll back for.
    table.run(3s);
    const sim::Fixed floor = client.avatar_in(*client->view().current)->position.y;

    client->set_controls(0, holding_jump);
    client->set_controls(0, {});
    table.clients.back()->set_controls(0, holding_right);
    table.frame();
    EXPECT_LT(client.avatar_in(*client->view().current)->position.y, floor);
    EXPECT_EQ(client.events.started.size(), 1U);

    table.run(2s);
    EXPECT_GT(client->figures().rollbacks, 0U);
    EXPECT_EQ(table.variable(table.room->world(), *client.avatar_in(table.room->world()), "jumps"), 1);
    EXPECT_EQ(client.events.started.size(), 1U);
    EXPECT_THAT(client.events.cancelled, testing::IsEmpty());
    EXPECT_EQ(table.clients.back().events.started.size(), 1U);
}

TEST_P(BothFeeds, WhatTheServerNeverHeardIsCancelledAndEasedAway) {
    Table table(arena("bare"), {.feed = GetParam()});
    Table::Client& client = table.add_player({.delay = 60ms, .blackouts = {{3s, 3900ms}}});
    table.run(3050ms);
    client->set_controls(0, {.buttons = holding_jump.buttons, .axes = holding_right.axes});
    table.run(200ms);
    client->set_controls(0, {});
    table.run(500ms);

    const auto drawn_x = [&] { return client.avatar_in(*client->view().current)->position.x; };
    const sim::Fixed real_x = client.avatar_in(table.room->world())->position.x;
    const sim::Fixed error = drawn_x() - real_x;
    ASSERT_GT(error, sim::Fixed::from_int(15));
    for (int frame = 0; frame < 240; ++frame) {
        const sim::Fixed before = drawn_x();
        table.frame();
        ASSERT_LE(sim::abs(drawn_x() - before), error / 2);
    }
    EXPECT_EQ(drawn_x(), real_x);
    ASSERT_EQ(client.events.started.size(), 1U);
    EXPECT_THAT(client.events.cancelled, testing::ElementsAre(client.events.started[0].id));
}

TEST_P(BothFeeds, ARiderOnAMovingPlatformIsNeverCorrected) {
    Table table(arena("lift"), {.feed = GetParam()});
    const Table::Client& client = table.add_player({.delay = 150ms});
    table.run(2s);
    const sim::Vec2 start = client.avatar_in(*client->predicted())->position;
    table.run(1300ms);
    EXPECT_NE(client.avatar_in(*client->predicted())->position.x, start.x);
    EXPECT_EQ(client->figures().corrections, 0U);
}

TEST_P(BothFeeds, TheMatchGoesOnThroughATerribleNetworkAndABlackout) {
    Table table(arena("busy"), {.feed = GetParam()});
    table.keeps_history = true;
    const Table::Client& unlucky =
        table.add_bot({.delay = 300ms, .jitter = 50ms, .loss = 0.2, .blackouts = {{6s, 9s}}});
    const Table::Client& lucky = table.add_bot();
    table.run(8500ms);
    EXPECT_EQ(table.disagreement(lucky), "");
    table.run(4s);
    EXPECT_EQ(table.disagreement(unlucky), "");
    EXPECT_EQ(unlucky->figures().resumes, 0U);
    EXPECT_EQ(table.room->figures().late_ticks, 0U);
}

TEST_P(BothFeeds, ADroppedLinkResumesAsTheSamePlayer) {
    Table table(arena("busy"), {.feed = GetParam()});
    table.keeps_history = true;
    const Table::Client& client = table.add_bot({.delay = 50ms, .blackouts = {{2s, 9s}}});
    table.run(1500ms);
    const std::uint64_t hero = client.avatar_in(table.room->world())->key;
    table.run(6s);
    EXPECT_EQ(client->phase(), Phase::resuming);
    table.run(4s);
    ASSERT_EQ(table.disagreement(client), "");
    EXPECT_EQ(client.avatar_in(*client->confirmed())->key, hero);
    EXPECT_EQ(client->figures().resumes, 1U);
    EXPECT_EQ(table.room->figures().players, 1U);
}

TEST_P(BothFeeds, AServerThatStopsForTwoSecondsGoesOnWithoutARush) {
    Table table(arena("busy"), {.feed = GetParam()});
    table.keeps_history = true;
    const Table::Client& client = table.add_bot({.delay = 50ms});
    table.run(2s);
    table.is_room_frozen = true;
    table.run(2s);
    const std::uint64_t tick = table.room->world().tick;
    table.is_room_frozen = false;
    table.run(1s);
    EXPECT_NEAR(static_cast<double>(table.room->world().tick - tick), 60, 1);
    EXPECT_EQ(table.disagreement(client), "");
    EXPECT_LT(client->figures().predicted_ticks, 10U);
}

TEST_P(BothFeeds, AFaultInAClientIsNoticedWithinASecondAndHealed) {
    const TempDir reports;
    Table table(arena("busy"), {.feed = GetParam()});
    table.keeps_history = true;
    const auto faulty = std::make_shared<content::LoadedGame>(*table.game);
    Table::Client& client = table.add_player({.delay = 50ms}, {.game = faulty, .desync_reports = reports.path()});
    table.run(2s);

    // The state feed's decoder guesses motion from gravity, so this breaks both feeds.
    sim::Fixed& gravity = faulty->logic.types[table.type("Hero")].body.gravity;
    const sim::Fixed sound = std::exchange(gravity, sim::Fixed::from_int(1) / 64);
    client->set_controls(0, holding_jump);
    table.run(400ms);
    gravity = sound;
    table.run(600ms);
    EXPECT_GT(client->figures().desyncs, 0U);

    table.run(2s);
    EXPECT_EQ(table.disagreement(client), "");
    EXPECT_GT(table.room->figures().desyncs, 0U);
    ASSERT_THAT(client->take_warnings(), testing::Contains(HasSubstr("Out of step")));
    if (GetParam() == Feed::inputs) {
        const std::filesystem::directory_iterator report(reports.path());
        EXPECT_THAT(os::read_file_contents(report->path(), 4096).value(),
                    testing::ContainsRegex("Hero#[0-9a-f]+ has y = .* here, and .* on the server"));
    }
}

TEST(InputsFeed, InputDelaySparesRollbackAndStaysInTime) {
    Table table(arena("bare"), {.feed = Feed::inputs});
    const Table::Client& eager = table.add_bot({.delay = 100ms}, {.input_delay = 0});
    const Table::Client& patient = table.add_bot({.delay = 100ms}, {.input_delay = 4});
    table.run(4s);
    EXPECT_NEAR(eager->figures().predicted_ticks, patient->figures().predicted_ticks + 4, 1);
    EXPECT_EQ(table.room->figures().inputs_late, 0U);
}

std::uint64_t bytes_to_first_client(Table& table, net::Time duration) {
    const std::uint64_t before = table.clients.front()->figures().traffic.bytes_received;
    table.run(duration);
    return table.clients.front()->figures().traffic.bytes_received - before;
}

TEST(InputsFeed, TenThousandMoreObjectsAddNothingAfterTheJoin) {
    std::vector<std::uint64_t> bytes;
    for (const char* level : {"bare", "far_crowd"}) {
        Table table(arena(level), {.feed = Feed::inputs, .bots = 2});
        const Table::Client& client = table.add_player({}, {.is_drawn = false});
        table.run(500ms);
        bytes.push_back(bytes_to_first_client(table, 1s));
        EXPECT_EQ(client->confirmed()->object_count > 10'000, bytes.size() == 2);
    }
    // The later join leaves the clock in another phase, and its reports a bit longer or shorter.
    EXPECT_LE(bytes[1], bytes[0] + bytes[0] / 100);
}

TEST(StateFeed, SendsOnlyWhatIsNearAndKeepsSecrets) {
    Table table(arena("busy"), {.seed = 99});
    const Table::Client& client = table.add_player();
    const Table::Client& other = table.add_player();
    table.run(1s);
    const sim::State& seen = *client->confirmed();
    const sim::Game& logic = table.game->logic;

    EXPECT_EQ(table.count(table.room->world(), "Walker"), 2U);
    EXPECT_EQ(table.count(seen, "Walker"), 1U);
    EXPECT_EQ(seen.seed, 0U);
    EXPECT_GE(table.variable(seen, *client.avatar_in(seen), "secret"), 1000);
    EXPECT_EQ(table.variable(seen, *other.avatar_in(seen), "secret"), 0);
    EXPECT_EQ(other.avatar_in(seen)->random, 0U);
    EXPECT_THAT(std::ranges::count(sim::cells_of_player(seen, logic, client->seats()[0]), 555), 1);
    EXPECT_THAT(std::ranges::count(sim::cells_of_player(seen, logic, other->seats()[0]), 555), 0);
    EXPECT_THAT(seen.world_cells, testing::UnorderedElementsAre(0, 2));
}

TEST(StateFeed, CarriesChangedTilesAndObjectsLargerThanAPacket) {
    Table table(arena("busy"), {.bots = 1});
    table.run(10s);
    const Table::Client& client = table.add_player();
    table.run(1s);
    while (client->confirmed()->tick != table.room->world().tick) {
        table.frame();
    }
    const sim::State& seen = *client->confirmed();
    const auto digger = std::ranges::find(seen.objects, table.type("Digger"), &sim::Object::type);
    ASSERT_NE(digger, seen.objects.end());
    const sim::Object& original = table.room->world().objects[static_cast<std::size_t>(digger - seen.objects.begin())];
    EXPECT_TRUE(std::ranges::equal(sim::cells_of(seen, table.game->logic, *digger),
                                   sim::cells_of(table.room->world(), table.game->logic, original)));
    EXPECT_FALSE(seen.tiles.empty());
    EXPECT_TRUE(seen.tiles == table.room->world().tiles);
}

TEST(StateFeed, OthersMoveEvenlyBetweenSnapshots) {
    Table table(arena("bare"));
    const Table::Client& watcher = table.add_player({.delay = 100ms, .jitter = 20ms, .loss = 0.02});
    const Table::Client& runner = table.add_player();
    table.run(4s);
    runner->set_controls(0, holding_right);
    table.run(500ms);
    for (int frame = 0; frame < 150; ++frame) {
        table.frame();
        const net::View view = watcher->view();
        const sim::Fixed step =
            runner.avatar_in(*view.current)->position.x - runner.avatar_in(*view.previous)->position.x;
        ASSERT_NEAR(static_cast<double>(step.raw) / sim::Fixed::one_raw, 2.25, 0.75) << frame;
    }
}

TEST(StateFeed, ACrowdedViewKeepsToItsBudgetAndNothingStarves) {
    Table table(arena("near_crowd"), {.bytes_per_second = 12'000});
    const Table::Client& client = table.add_bot({.delay = 50ms}, {.is_drawn = false});
    table.run(3s);
    ASSERT_EQ(table.count(*client->confirmed(), "Mote"), 600U);
    const sim::State before = *client->confirmed();

    EXPECT_LT(bytes_to_first_client(table, 2s), 2 * 12'600U);
    std::size_t unmoved = 0;
    for (std::size_t slot = 0; slot < 602; ++slot) {
        const sim::Object& object = client->confirmed()->objects[slot];
        const bool is_same =
            object.position == before.objects[slot].position && object.velocity == before.objects[slot].velocity;
        unmoved += object.type == table.type("Mote") && is_same ? 1U : 0U;
    }
    EXPECT_LE(unmoved, 2U);
    EXPECT_GT(table.room->figures().updates_withheld, 0U);
    EXPECT_EQ(client->figures().corrections, 0U);
    EXPECT_EQ(client->figures().desyncs, 0U);
}

TEST(StateFeed, ASilentClientIsSentLittleUntilItSpeaksAgain) {
    Table table(arena("busy"), {.bots = 2});
    table.keeps_history = true;
    Table::Client& client = table.add_bot();
    const auto updates_in = [&table](net::Time duration) {
        std::uint64_t updates = 0;
        for (const net::Time end = table.now + duration; table.now < end;) {
            const std::uint64_t before = table.room->figures().traffic.bytes_sent;
            table.frame();
            updates += table.room->figures().traffic.bytes_sent != before ? 1U : 0U;
        }
        return updates;
    };
    table.run(1s);
    const std::uint64_t usual = table.game->settings.snapshot_rate;

    client.is_frozen = true;
    EXPECT_NEAR(static_cast<double>(updates_in(1s)), static_cast<double>(usual), 1);
    EXPECT_EQ(updates_in(2s), 4U);

    client.is_frozen = false;
    EXPECT_GE(updates_in(1s), usual - 1);
    EXPECT_EQ(table.disagreement(client), "");
    EXPECT_EQ(client->figures().desyncs, 0U);
    EXPECT_EQ(client->figures().resumes, 0U);
}

TEST(StateFeed, ALargeBudgetSpreadsASnapshotOverPacketsThatAreUsefulAlone) {
    Table table(arena("near_crowd"), {.bytes_per_second = 500'000});
    const Table::Client& client = table.add_player({.delay = 50ms, .loss = 0.3}, {.is_drawn = false});
    table.run(2s);
    EXPECT_EQ(table.count(*client->confirmed(), "Mote"), 600U);
    EXPECT_EQ(client->figures().desyncs, 0U);
}

struct Crowd {
    Feed feed;
    std::uint32_t players;
    std::uint64_t most_bytes_per_second;
};

TEST(Packed, StaysWithinItsBandwidthTargets) {
    const GamePointer game = load("bench/packed");
    for (const Crowd& crowd : {Crowd{Feed::state, 16, 2300}, {Feed::state, 64, 6500}, {Feed::inputs, 64, 4000}}) {
        Table table(game, {.feed = crowd.feed, .bots = crowd.players - 1});
        table.add_bot({}, {.is_drawn = false});
        table.run(2s);
        EXPECT_LE(bytes_to_first_client(table, 5s) / 5, crowd.most_bytes_per_second) << crowd.players;
        EXPECT_EQ(table.count(*table.clients.front()->confirmed(), "Hero"), crowd.players);
    }
}

} // namespace
} // namespace tactus::test
