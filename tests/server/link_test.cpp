#include "content/pack/pack.h"
#include "net/protocol/identity.h"
#include "net/protocol/transfer.h"
#include "net/session/pack_cache.h"
#include "tests/server/table.h"
#include "tests/support/files.h"

#include <gtest/gtest.h>

namespace tactus::test {
namespace {

using net::LinkTrouble;
using net::Phase;

/// Returns how long it took.
template <typename Condition>
net::Time run_until(Table& table, Condition is_so) {
    const net::Time start = table.now;
    while (!is_so() && table.now - start < 20s) {
        table.frame();
    }
    return table.now - start;
}

TEST(Download, GoesOnFromWhereItBrokeOff) {
    const TempDir cache;
    Table table(load("games/platformer"));
    const net::Bytes pack = content::encode_pack(*table.game).value();
    ASSERT_GT(pack.size(), 100 * net::block_bytes);
    const auto is_under_way = [](const Table::Client& client) {
        return client->progress().bytes > 20 * net::block_bytes;
    };

    // The link drops, and comes back.
    const Table::Client& cut_off = table.add_stranger({}, "local", {.delay = 100ms});
    run_until(table, [&] { return is_under_way(cut_off); });
    table.is_room_frozen = true;
    table.run(5s);
    ASSERT_EQ(cut_off->figures().tries, 1U);
    table.is_room_frozen = false;
    run_until(table, [&] { return cut_off->phase() == Phase::playing; });
    EXPECT_EQ(cut_off->figures().resumes, 1U);
    EXPECT_LT(cut_off->figures().traffic.bytes_received, pack.size() * 2);
    EXPECT_EQ(table.room->guests().size(), 1U);

    // The client is closed, and started again.
    const Table::Client& closed = table.add_stranger({.pack_cache = cache.path()}, "local", {.delay = 100ms});
    run_until(table, [&] { return is_under_way(closed); });
    closed->leave();
    const Table::Client& again = table.add_stranger({.pack_cache = cache.path()});
    run_until(table, [&] { return again->phase() == Phase::joining || again->phase() == Phase::playing; });
    ASSERT_NE(again->game(), nullptr);
    EXPECT_LT(again->figures().traffic.bytes_received, pack.size() - 10 * net::block_bytes);
}

TEST(Download, StartsAfreshIfWhatWasKeptIsDamaged) {
    const TempDir cache;
    Table table(arena("bare"), {.feed = content::Feed::inputs});
    const net::Bytes pack = content::encode_pack(*table.game).value();
    for (const std::size_t size : {net::block_bytes, 2 * pack.size()}) {
        std::filesystem::remove_all(cache.path() / "packs");
        ASSERT_TRUE(net::PackCache(cache.path() / "packs").keep_start(content::digest_of(pack), net::Bytes(size, 7)));
        const Table::Client& client = table.add_stranger({.pack_cache = cache.path() / "packs"});
        table.run(1s);
        EXPECT_EQ(client->phase(), Phase::playing) << client->end_reason();
        EXPECT_EQ(client->figures().resumes, 1U);
    }
}

TEST(LinkTrouble, ShowsWithinHalfASecondAndALostLinkCountsItsTries) {
    for (const content::Feed feed : {content::Feed::state, content::Feed::inputs}) {
        Table table(arena("bare"), {.feed = feed});
        const Table::Client& fair = table.add_player({.delay = 150ms, .jitter = 20ms, .loss = 0.01});
        const Table::Client& slow = table.add_player({.delay = 400ms});
        const Table::Client& lossy = table.add_player({.delay = 40ms, .loss = 0.35});
        const Table::Client& cut_off = table.add_player({.delay = 40ms, .blackouts = {{4s, 11s}}});
        table.run(4s);
        EXPECT_EQ(slow->figures().trouble, LinkTrouble::lag);
        EXPECT_NE(lossy->figures().trouble, LinkTrouble::none);
        EXPECT_EQ(fair->figures().trouble, LinkTrouble::none);
        EXPECT_EQ(cut_off->figures().trouble, LinkTrouble::none);
        slow->leave();
        lossy->leave();
        fair->leave();

        EXPECT_LT(run_until(table, [&] { return cut_off->figures().trouble != LinkTrouble::none; }), 500ms);
        table.run(6s);
        EXPECT_EQ(cut_off->phase(), Phase::resuming);
        EXPECT_EQ(cut_off->figures().tries, 2U);
        table.run(5s);
        EXPECT_EQ(cut_off->phase(), Phase::playing);
        EXPECT_EQ(cut_off->figures().tries, 0U);
        EXPECT_EQ(cut_off->figures().trouble, LinkTrouble::none);
    }
}

TEST(Host, HasTheWholePresentWorldAndKeepsItsSeatThroughAStall) {
    const net::Key secret = net::random_key();
    Table table(arena("bare"), {.host_player = net::player_key(secret), .feeds_host_inputs = true});
    table.frame_time = 50ms;
    Table::Client& host = table.add_player({}, {.player_secret = secret});
    const Table::Client& guest = table.add_player({}, {.player_secret = net::random_key()});
    table.run(1s);
    ASSERT_EQ(host->phase(), Phase::playing);
    EXPECT_EQ(host->feed(), content::Feed::inputs);
    EXPECT_EQ(guest->feed(), content::Feed::state);
    EXPECT_GE(host->view().current->tick, table.room->world().tick);

    host.is_frozen = true;
    table.run(20s);
    EXPECT_EQ(guest->phase(), Phase::playing);
    host.is_frozen = false;
    table.run(1s);
    EXPECT_EQ(host->phase(), Phase::playing) << host->end_reason();
    EXPECT_GE(host->view().current->tick, table.room->world().tick);
    EXPECT_EQ(table.room->guests().size(), 2U);
}

} // namespace
} // namespace tactus::test
