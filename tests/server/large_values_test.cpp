#include "sim/game/value_place.h"
#include "tests/server/table.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

/// Its grids are filled at the start. Each `Dig` changes one square of both.
GamePointer quarry() {
    const TempDir folder;
    folder.write("game.toml", "name = 'Quarry'\n");
    folder.write("scripts/main.tac", R"(
        world var rock: bool[256][256]
        world var depth: int[64][64]
        private world var ore: list[int, 200]
        player var notes: list[string[128], 40]
        private player var password: string[8]
        command Dig(at: int from 0 to 63)
        command Note(words: string[128])
        match {
            on spawn {
                for i in 0..8192 { rock[i / 32][i % 32 * 8 + random(0, 7)] = true }
                for i in 0..4096 { depth[i / 64][i % 64] = random(1, 1000) }
                ore.push(5)
            }
            on join(p) { p.password = "secret" }
            on Dig(p, at) { rock[at * 4][at] = not rock[at * 4][at]; depth[at][at] += 1 }
            on Note(p, words) { p.notes.push(words) }
        })");
    folder.write("levels/a.tmx", "<map orientation='orthogonal' width='9' height='9' tilewidth='16' tileheight='16'/>");
    return load(folder.path());
}

std::vector<sim::Cell> grids_in(const sim::State& world) {
    return {world.world_cells.begin(), world.world_cells.begin() + 1024 + 4096};
}

TEST(LargeValues, ReachALateJoinerWholeAndThenCostOnlyWhatChanges) {
    const GamePointer game = quarry();
    for (const content::Feed feed : {content::Feed::state, content::Feed::inputs}) {
        Table table(game, {.feed = feed});
        table.frame_time = net::Time(1s) / 60;
        const Table::Client& digger = table.add_player();
        table.run(500ms);
        ASSERT_TRUE(digger.send("Dig(1)"));
        table.run(200ms);

        const Table::Client& late = table.add_player({.delay = 30ms, .loss = 0.1});
        for (int frame = 0; frame < 300 && late->confirmed() == nullptr; ++frame) {
            table.frame();
        }
        ASSERT_NE(late->confirmed(), nullptr);
        EXPECT_EQ(grids_in(*late->confirmed()), grids_in(table.room->world()));

        // Longer than a row stays a baseline without being renewed.
        table.run(4500ms);
        const auto bytes_in_half_a_second = [&] {
            const std::uint64_t before = digger->figures().traffic.bytes_received;
            table.run(500ms);
            return digger->figures().traffic.bytes_received - before;
        };
        const std::uint64_t idle = bytes_in_half_a_second();
        ASSERT_TRUE(digger.send("Dig(40)"));
        const std::uint64_t digging = bytes_in_half_a_second();
        EXPECT_LT(digging, idle + 120);
        for (const Table::Client& client : table.clients) {
            EXPECT_EQ(grids_in(*client->confirmed()), grids_in(table.room->world()));
            EXPECT_EQ(client->figures().desyncs, 0U);
        }
    }
}

TEST(LargeValues, InABurstOfCommandsAllArriveInOrderAndPrivateOnesStay) {
    Table table(quarry(), {.feed = content::Feed::state});
    const Table::Client& writer = table.add_player({.delay = 20ms, .loss = 0.1});
    const Table::Client& reader = table.add_player();
    table.run(1s);
    std::vector<std::string> notes;
    for (char letter = 'a'; letter <= 'j'; ++letter) {
        notes.emplace_back(1, letter);
        for (int count = 1; count < 128; ++count) {
            notes.back() += "\U0001F600";
        }
        ASSERT_TRUE(writer.send("Note(\"" + notes.back() + "\")"));
    }
    std::vector<sim::Cell> broken(64);
    broken[0] = 0xC3; // Half of a character.
    EXPECT_FALSE(writer->send_command(0, 1, broken));
    table.run(2s);

    const sim::Game& game = table.game->logic;
    const sim::State& seen = *reader->confirmed();
    const std::span<const sim::Cell> cells = sim::cells_of_player(seen, game, writer->seats()[0]);
    const sim::ValuePlace list(game, game.player_variables[0]);
    ASSERT_EQ(list.count(cells), notes.size());
    for (std::uint32_t index = 0; index < notes.size(); ++index) {
        EXPECT_EQ(sim::read_string(list.part(index).in(cells)), notes[index]);
    }
    const sim::ValuePlace password(game, game.player_variables[1]);
    EXPECT_EQ(sim::read_string(password.in(cells)), "");
    EXPECT_EQ(sim::read_string(password.in(sim::cells_of_player(seen, game, reader->seats()[0]))), "secret");
    EXPECT_EQ(table.world_variable(seen, "ore"), 0);
    EXPECT_EQ(table.world_variable(table.room->world(), "ore"), 1);
}

} // namespace
} // namespace tactus::test
