#include "net/protocol/packets.h"
#include "net/session/connection.h"
#include "sim/canonical/canonical.h"
#include "tests/server/table.h"
#include "tests/support/files.h"

#include <gtest/gtest.h>

namespace tactus::test {
namespace {

constexpr std::uint16_t compensated_blow = 2;
constexpr std::uint16_t wild_blow = 4;
constexpr int blows = 20;

/// Each is aimed at the middle of the target as it is drawn. That is 8 pixels wide, and moves 4 a tick.
sim::Cell count_hits(Table& table, const Table::Client& client, std::uint16_t button) {
    const sim::Cell before = table.player_variable(table.room->world(), 0, "hits");
    for (int blow = 0; blow < blows; ++blow) {
        const sim::Vec2 feet = table.first(*client->view().current, "Target")->position;
        sim::Controls controls{.buttons = button,
                               .aim_x = static_cast<std::int32_t>(feet.x.round()),
                               .aim_y = static_cast<std::int32_t>(feet.y.round()) - 3};
        client->set_controls(0, controls);
        controls.buttons = 0;
        client->set_controls(0, controls);
        table.run(110ms);
    }
    table.run(500ms);
    return table.player_variable(table.room->world(), 0, "hits") - before;
}

GamePointer range_under_rules_1() {
    content::LoadedGame game = *manor("range");
    game.logic.rules = 1;
    EXPECT_TRUE(sim::prepare(game.logic));
    return std::make_shared<const content::LoadedGame>(std::move(game));
}

TEST(LagCompensation, AClientHitsWhatItSawThoughUnderRules1OnlyOnRequestAndTheRecordingVerifies) {
    for (const auto& [delay, is_old] : {std::pair(0ms, true), {150ms, true}, {150ms, false}}) {
        SCOPED_TRACE(delay.count());
        const TempDir folder;
        Table table(is_old ? range_under_rules_1() : manor("range"), {.recording = folder.path() / "match.trp"});
        const Table::Client& client = table.add_player({.delay = delay});
        table.run(3s);
        EXPECT_EQ(count_hits(table, client, compensated_blow), blows);
        EXPECT_EQ(count_hits(table, client, wild_blow), is_old ? 0 : blows);
        EXPECT_TRUE(client->confirmed()->past_boxes.empty());
        EXPECT_LT(std::ranges::count(table.inputs, sim::Input::Kind::lag, &sim::Input::kind), 20);
        ASSERT_TRUE(table.room->close());
        EXPECT_EQ(hash_at_end_of(folder.path() / "match.trp"), sim::hash(table.room->world(), table.game->logic));
    }
}

TEST(LagCompensation, IsNotForTheInputsFeedWhichDrawsThePresent) {
    Table table(manor("range"), {.feed = content::Feed::inputs});
    const Table::Client& client = table.add_player({.delay = 150ms});
    table.run(3s);
    EXPECT_EQ(count_hits(table, client, compensated_blow), blows);
    EXPECT_EQ(table.room->world().players[0].lag, 0);
}

/// What the server grants a client that claims all the lag and ping that it can, and sends a command out of range.
int lag_of_liar(net::Time delay) {
    Table table(manor("range"));
    net::Connection liar(net::impair(table.network.dial(), {.delay = delay}), {.game = table.game});
    net::InputPacket packet{.ping = 255, .players = 1, .lag = 255, .commands = {{.cells = {1001}}}};
    while (table.now < 4s) {
        table.frame();
        while (const std::optional<net::Connection::Incoming> incoming = liar.receive(table.now)) {
            if (const auto* snapshot = std::get_if<net::Packet>(&*incoming)) {
                packet.receipts.add(snapshot->sequence);
                liar.send_packet(net::encode_input_packet(packet));
            }
        }
        liar.flush(table.now);
    }
    EXPECT_EQ(std::ranges::count(table.inputs, sim::Input::Kind::command, &sim::Input::kind), 0);
    EXPECT_EQ(table.room->figures().packets_rejected, 1U);
    return table.room->world().players[0].lag;
}

TEST(LagCompensation, HoldsALiarToItsMeasuredLatencyAndHalfASecond) {
    constexpr int allowance = 5; // Two snapshots and a tick.
    EXPECT_NEAR(lag_of_liar(0ms), allowance, 1);
    EXPECT_NEAR(lag_of_liar(100ms), 6 + allowance, 1);
    EXPECT_EQ(lag_of_liar(600ms), 30);
}

} // namespace
} // namespace tactus::test
