#include "net/protocol/keys.h"
#include "tests/server/table.h"

#include <gtest/gtest.h>

namespace tactus::test {
namespace {

constexpr sim::Controls holding_left{.axes = {-sim::Controls::axis_max, 0, 0, 0}};

class Quest : public testing::TestWithParam<content::Feed> {
protected:
    Quest() {
        table.keeps_history = true;
        table.frame_time = net::Time(1s) / 60;
    }

    template <typename Condition>
    bool run_until(Condition holds) {
        for (const net::Time end = table.now + 15s; table.now < end && !holds();) {
            table.frame();
        }
        return holds();
    }

    /// As the client itself has heard from the server.
    bool is_in(const Table::Client& client, std::string_view room) const {
        const sim::Object* hero =
            client->phase() == net::Phase::playing ? client.avatar_in(*client->confirmed()) : nullptr;
        return hero != nullptr && hero->level == table.level(room);
    }

    sim::Cell coins_of(const Table::Client& client) const {
        return table.player_variable(*client->confirmed(), client->seats()[0], "coins");
    }

    Table table{load("games/quest"), {.feed = GetParam()}};
};

INSTANTIATE_TEST_SUITE_P(Feeds, Quest, testing::Values(content::Feed::state, content::Feed::inputs),
                         [](const auto& each) { return each.param == content::Feed::state ? "state" : "inputs"; });

TEST_P(Quest, TwoClientsPartWaysAndOneLeavesAndComesBackWithWhatTheyHad) {
    const net::Impairment wire{.delay = 60ms, .loss = 0.03};
    const net::SessionOptions as_ben{.players = {"Ben"}, .player_secret = net::random_key()};
    const Table::Client& ann = table.add_player(wire, {.players = {"Ann"}});
    Table::Client& ben = table.add_bot(wire, as_ben);
    ASSERT_TRUE(run_until([&] { return is_in(ann, "Village") && is_in(ben, "Village"); }));

    // The game's bot takes Ben to the elder, who gives him 12 coins, and into the shop, where he spends 10.
    ann->set_controls(0, holding_left);
    ASSERT_TRUE(run_until([&] { return is_in(ann, "Lake"); }));
    ann->set_controls(0, {});
    ASSERT_TRUE(run_until([&] { return is_in(ben, "Shop") && coins_of(ben) == 2; }));
    EXPECT_EQ(table.disagreement(ann), "");
    EXPECT_EQ(table.disagreement(ben), "");
    EXPECT_EQ(table.count(*ben->confirmed(), "Merchant"), 1U);
    EXPECT_EQ(table.count(*ann->confirmed(), "Merchant"), GetParam() == content::Feed::state ? 0U : 1U);

    ben->leave();
    ASSERT_TRUE(run_until([&] { return table.count(table.room->world(), "Hero") == 1; }));
    const Table::Client& stranger = table.add_player(wire, {.players = {"Ben"}, .player_secret = net::random_key()});
    ASSERT_TRUE(run_until([&] { return is_in(stranger, "Village"); }));
    EXPECT_EQ(coins_of(stranger), 0);

    const Table::Client& returner = table.add_player(wire, as_ben);
    ASSERT_TRUE(run_until([&] { return is_in(returner, "Village"); }));
    ASSERT_TRUE(returner.send("Continue"));
    ASSERT_TRUE(run_until([&] { return is_in(returner, "Shop"); }));
    EXPECT_EQ(coins_of(returner), 2);
    EXPECT_EQ(table.player_variable(*returner->confirmed(), returner->seats()[0], "bag"), 1) << "potions";
    EXPECT_TRUE(is_in(ann, "Lake"));
    EXPECT_EQ(table.disagreement(ann), "");
    EXPECT_EQ(table.disagreement(returner), "");
}

} // namespace
} // namespace tactus::test
