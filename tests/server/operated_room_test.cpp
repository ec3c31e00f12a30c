#include "tests/server/table.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

TEST(Recovery, WaitsForItsPlayersAndKnowsOneWhoseClientStartedAgain) {
    Table crashed(arena("bare"));
    crashed.add_player({}, {.players = {"Gone"}});
    const net::SessionOptions ann{.players = {"Ann"}, .player_secret = net::random_key()};
    crashed.add_player({}, ann);
    crashed.run(500ms);
    const sim::World& before = crashed.room->world();
    const server::Recovery recovery{before, std::vector<std::string>(8), crashed.room->guests()};

    Table table(crashed.game, {.recovery = std::make_shared<server::Recovery>(recovery)});
    table.frame_time = 100ms;
    table.run(28s);
    EXPECT_EQ(table.room->world().tick, before.tick);

    const Table::Client& back = table.add_player({}, ann);
    table.run(1s);
    ASSERT_THAT(std::vector(back->seats().begin(), back->seats().end()), testing::ElementsAre(1));
    EXPECT_EQ(table.room->world().players[1].avatar, before.players[1].avatar);
    EXPECT_EQ(back->players()[0].name, "Gone");
    table.run(2s);
    EXPECT_EQ(table.room->figures().players, 1U);
}

TEST(Room, SpeaksInTheChatAsTheServer) {
    Table table(arena("bare"));
    const Table::Client& client = table.add_player();
    table.run(200ms);
    table.room->say("Back in five");
    table.frame();
    EXPECT_THAT(client->take_chat(), testing::ElementsAre(testing::FieldsAre("Server", "Back in five", false)));
}

TEST(Room, SlowsAnAddressThatKeepsConnecting) {
    Table table(arena("bare"), {.max_per_address = 1, .password = "sesame"});
    const auto refusal = [&](const std::string& host) {
        const Table::Client& client = table.add_stranger({}, host);
        table.run(50ms);
        return client->end_reason();
    };
    for (int attempt = 0; attempt < 4; ++attempt) {
        EXPECT_EQ(refusal("192.0.2.1"), "The server needs a password.");
    }
    EXPECT_THAT(refusal("192.0.2.1"), testing::HasSubstr("too often"));
    EXPECT_EQ(refusal("192.0.2.2"), "The server needs a password.");
    table.run(500ms);
    EXPECT_EQ(refusal("192.0.2.1"), "The server needs a password.");
}

} // namespace
} // namespace tactus::test
