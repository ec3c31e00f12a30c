#include "sim/canonical/canonical.h"
#include "sim/reload.h"
#include "sim/save.h"
#include "tests/content/save/save_host.h"

#include <fmt/format.h>

namespace tactus::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

constexpr std::string_view earning_game = R"(saved world var days = 0
saved player var coins = 0
command Earn
command Save
command EraseMe
command EraseWorld
command EraseAll
match {
    on Earn(p) { p.coins += 1; days += 1 }
    on Save(p) { save_game() }
    on EraseMe(p) { erase_player(p) }
    on EraseWorld(p) { erase_world() }
    on EraseAll(p) { erase_save() }
})";

class Keeper : public SaveTest {
protected:
    Keeper() { patch(earning_game); }

    static sim::Input join(std::uint64_t identity, std::uint16_t seat = 0) { return SaveHost::join(identity, seat); }
    static sim::Input leave(std::uint16_t seat = 0) { return SaveHost::leave(seat); }
    const sim::Input earn = SaveHost::command(0);
    const sim::Input save = SaveHost::command(1);
    const sim::Input erase_me = SaveHost::command(2);
    const sim::Input erase_world = SaveHost::command(3);
    const sim::Input erase_all = SaveHost::command(4);

    /// Players 100, 101 and so on, who each have 5 coins.
    void put_players(int count) const {
        std::string players;
        for (int index = 0; index < count; ++index) {
            players += fmt::format(R"({}"{}": {{"coins": 5}})", index == 0 ? "" : ",\n", 100 + index);
        }
        put(R"({"format": 2, "game": "Sample", "world": {"days": 9}, "players": {)" + players + "}}");
    }

    /// As a reader finds it on the disk. Empty if the player is not there.
    std::string stored(std::uint64_t identity) const {
        return content::read_save(path(), game_)->document.records[{sim::SavedCell::Owner::player, identity}].values;
    }

    /// Leaves a save of many players and its journal, as a crash does. Player 100 has earned two coins.
    void crash() {
        put_players(2000);
        SaveHost match = start();
        match.step({join(100), earn, save});
        match.finish_writing();
        match.step({earn, save});
        match.finish_writing();
        ASSERT_THAT(files(), ElementsAre("", ".journal"));
    }
};

TEST_F(Keeper, AbsentPlayersAreInNeitherTheWorldNorItsInputs) {
    const auto play = [&](int absent) {
        put_players(absent);
        SaveHost match = start();
        std::vector<std::vector<sim::Input>> inputs;
        for (const std::vector<sim::Input>& given :
             {std::vector{join(100)}, {earn}, {leave()}, {join(101)}, {earn, leave()}, {}, {join(100)}}) {
            match.step(given);
            inputs.push_back(match.inputs);
        }
        EXPECT_EQ(match.values(), "days=11 coins=6 ");
        EXPECT_THAT(match.world.memories, IsEmpty());
        return std::pair(inputs, sim::to_canonical(match.world, game_.logic));
    };
    EXPECT_EQ(play(10), play(3000));
}

TEST_F(Keeper, AWriteToALargeSaveCostsNoMoreThanOneToASmallOne) {
    const auto bytes_written = [&](int absent) {
        put_players(absent);
        SaveHost match = start();
        match.step({join(100)});
        for (int write = 0; write < 5; ++write) {
            match.step({earn, save});
            match.finish_writing();
        }
        EXPECT_EQ(stored(100), R"({"coins": 10})");
        const std::uint64_t written = match.keeper->health()->bytes_written;
        match.close();
        EXPECT_THAT(files(), ElementsAre("", ".previous"));
        EXPECT_THAT(text(), HasSubstr(R"("100":{"coins":10})"));
        return written;
    };
    const std::uint64_t few = bytes_written(10);
    EXPECT_LE(bytes_written(3000), few);
}

TEST_F(Keeper, AJournalGoesIntoTheFileOnceItIsAsLong) {
    patch("saved player var bag: int[2000]\ncommand Earn\nmatch { on Earn(p) { p.bag[0] += 1; save_game() } }");
    put_players(1000);
    SaveHost match = start();
    match.step({join(1)});
    for (int write = 0; write < 12; ++write) {
        match.step({earn});
        match.finish_writing();
        EXPECT_LT(match.keeper->health()->bytes, 3 * bytes().size());
    }
    EXPECT_THAT(text(), HasSubstr("bag"));
    EXPECT_THAT(stored(1), HasSubstr("[12, 0,"));
}

TEST_F(Keeper, AfterACrashTheJournalCountsAsFarAsItIsWhole) {
    crash();
    const std::string journal = bytes(".journal");
    for (const auto& [cut, coins] : {std::pair(0U, 7), std::pair(1U, 6), std::pair(20U, 6)}) {
        folder_.write("saves/slot.json.journal", journal.substr(0, journal.size() - cut));
        EXPECT_EQ(stored(100), fmt::format(R"({{"coins": {}}})", coins));
    }
    SaveHost match = start();
    match.step({join(100)});
    match.finish_writing();
    EXPECT_THAT(match.cells(), ElementsAre(6));
    EXPECT_THAT(files(), ElementsAre("", ".previous"));
}

TEST_F(Keeper, AJournalThatIsDamagedInTheMiddleIsAnError) {
    crash();
    std::string journal = bytes(".journal");
    journal[journal.find('\n') + 1] = '!';
    folder_.write("saves/slot.json.journal", journal);
    EXPECT_THAT(content::SaveFile::open(path(), game_).error().message, HasSubstr("slot.json.journal:2"));
}

TEST_F(Keeper, AJournalIsSetAsideIfTheFileWasReplacedAfterTheCrash) {
    crash();
    put_players(3);
    SaveHost match = start();
    EXPECT_THAT(match.keeper->warnings(), say("it was changed after a crash"));
    match.step({join(100)});
    EXPECT_THAT(match.cells(), ElementsAre(5));
    EXPECT_THAT(files(".journal-"), SizeIs(1));
}

TEST_F(Keeper, AJournalThatTheFileHadTakenInBeforeTheCrashGoesQuietly) {
    crash();
    const std::string journal = bytes(".journal");
    start().close();
    folder_.write("saves/slot.json.journal", journal);
    EXPECT_THAT(start().keeper->warnings(), IsEmpty());
    EXPECT_THAT(files(), ElementsAre("", ".previous"));
    EXPECT_EQ(stored(100), R"({"coins": 7})");
}

TEST_F(Keeper, ALargeSaveThatSomethingElseChangesIsLeftAlone) {
    put_players(2000);
    SaveHost match = start();
    match.step({join(100)});
    put_players(2001);
    const std::string edited = bytes();
    match.step({earn, save});
    match.finish_writing();
    EXPECT_THAT(match.errors, say("something else has changed this save"));
    EXPECT_EQ(bytes(), edited);
    EXPECT_THAT(text(".conflict"), HasSubstr(R"("100":{"coins":6})"));
}

TEST_F(Keeper, VisitorsWhoChangeNothingLeaveNothing) {
    {
        SaveHost match = start();
        for (std::uint64_t visitor = 1; visitor < 30; ++visitor) {
            match.step({join(visitor), save});
            match.step({leave()});
        }
        match.close();
    }
    EXPECT_TRUE(std::filesystem::is_empty(path().parent_path()));
}

TEST_F(Keeper, OneWhoComesStraightBackHasWhatTheyLeftWith) {
    for (const std::string_view manifest : {"", "save.auto = false"}) {
        for (const bool has_file : {true, false}) {
            patch(earning_game, manifest);
            put_players(1);
            SaveHost match(game_, {.path = has_file ? path() : ""});
            sim::Cell coins = has_file ? 5 : 0;
            match.step({join(100)});
            match.step({earn, leave(), join(100)});
            EXPECT_THAT(match.cells(), ElementsAre(++coins));
            for (const std::uint64_t visitors : {0U, 1U, 40U}) {
                match.step({earn, leave()});
                for (std::uint64_t visitor = 1; visitor <= visitors; ++visitor) {
                    match.step({join(visitor), earn, leave()});
                    EXPECT_LE(match.world.memories.size(), 17U);
                }
                match.step({join(100)});
                EXPECT_THAT(match.cells(), ElementsAre(++coins)) << manifest << has_file << visitors;
            }
        }
    }
}

TEST_F(Keeper, WithoutAutosaveALeaverIsWrittenOnlyWhenAScriptAsks) {
    patch(earning_game, "save.auto = false");
    for (const bool asks : {false, true}) {
        put_players(1);
        SaveHost match = start();
        match.step({join(100), earn, leave()});
        for (std::uint64_t visitor = 1; visitor < 30; ++visitor) {
            match.step({join(visitor), earn, leave()});
        }
        match.step(asks ? std::vector{join(50), save} : std::vector{join(50)});
        match.close();
        EXPECT_EQ(stored(100), asks ? R"({"coins": 6})" : R"({"coins": 5})");
        EXPECT_EQ(stored(29), asks ? R"({"coins": 1})" : "");
    }
}

TEST_F(Keeper, AFullSaveRefusesNewPlayersAndDropsNothing) {
    put_players(50);
    SaveHost match(game_, {.path = path(), .budget = 2000});
    match.step({join(100), earn, earn, earn, earn, earn, join(7, 1), SaveHost::command(0, 1)});
    match.step({leave(1)});
    match.step({leave()});
    match.step({join(8), earn, leave()});
    match.close();
    EXPECT_THAT(match.errors, say("the save has filled its 2000 bytes, so it takes no new players"));
    EXPECT_GE(match.keeper->health()->refusals, 2U);
    EXPECT_EQ(stored(100), R"({"coins": 10})");
    EXPECT_EQ(content::read_save(path(), game_)->document.records.size(), 51U);
    EXPECT_THAT(text(), HasSubstr(R"("days":16)"));
}

TEST_F(Keeper, ObjectsKeepMoreValuesThanAWorldWithoutAHostWould) {
    constexpr std::uint32_t chests = sim::limits::saved_cells / 4000 + 1;
    std::string placed;
    for (std::uint32_t id = 1; id <= chests; ++id) {
        placed += fmt::format("<object id='{}' type='Chest'/>", id);
    }
    sample_.level("", objects(placed));
    patch("object Chest {\nsaved var marks: int[4000]\nstate Shut { tick { marks[0] += 1; destroy(self) } } }");
    for (const sim::Cell run : {1, 2}) {
        SaveHost match = start();
        match.step();
        match.step();
        ASSERT_EQ(match.world.memories.size(), chests * 4000);
        EXPECT_EQ(match.world.memories[(chests - 1) * std::size_t{4000}].value, run);
        EXPECT_TRUE(sim::from_canonical(sim::to_canonical(match.world, game_.logic), game_.logic));
        if (run == 1) {
            match.close();
        }
    }
}

TEST_F(Keeper, AFailedWriteShowsInItsHealthAndIsTriedAgain) {
    SaveHost match = start();
    std::filesystem::create_directory(path());
    match.step({join(1), earn, leave()});
    match.finish_writing();
    EXPECT_THAT(match.errors, say("slot.json"));
    EXPECT_EQ(match.keeper->health()->error, match.errors.at(0));
    EXPECT_GE(match.keeper->health()->failures, 1U);
    EXPECT_FALSE(match.keeper->health()->last_success);
    match.step({join(1)});
    EXPECT_THAT(match.cells(), ElementsAre(1));

    std::filesystem::remove(path());
    match.errors.clear();
    match.finish_writing();
    EXPECT_EQ(match.keeper->health()->error, "");
    EXPECT_TRUE(match.keeper->health()->last_success);
    EXPECT_EQ(match.keeper->health()->bytes, bytes().size());
    EXPECT_EQ(stored(1), R"({"coins": 1})");
}

TEST_F(Keeper, ErasingAPlayerOrTheWorldLeavesTheOthers) {
    put_players(3);
    SaveHost match = start();
    match.step({join(100), erase_me, leave(), join(100)});
    EXPECT_EQ(match.values(), "days=9 coins=0 ");
    match.step({leave(), join(101)});
    match.step({erase_world});
    EXPECT_EQ(match.values(), "days=0 coins=5 ");
    match.close();
    EXPECT_EQ(text(),
              R"({"format":2,"game":"Sample","world":{"days":0},"players":{"101":{"coins":5},"102":{"coins":5}}})");
    EXPECT_THAT(text(files(".erased-").at(0)), HasSubstr(R"("days":9)"));
}

TEST_F(Keeper, ErasingEverythingFirstLeavesACopyThatLaterOnesDoNotPushOut) {
    put_players(3);
    SaveHost match(game_, {.path = path(), .budget = 10'000});
    match.step({join(1)});
    match.step({erase_all, join(100, 1)});
    match.step({join(101, 2)});
    EXPECT_THAT(match.cells(1), ElementsAre(0));
    EXPECT_THAT(match.cells(2), ElementsAre(0));
    for (int round = 0; round < 4; ++round) {
        match.finish_writing();
        match.step({earn, save});
        match.step({erase_all});
    }
    match.close();
    EXPECT_EQ(text(), R"({"format":2,"game":"Sample"})");
    const std::vector<std::string> copies = files(".erased-");
    ASSERT_THAT(copies, SizeIs(2));
    EXPECT_THAT(copies[0], testing::MatchesRegex(R"(\.erased-20[0-9]{2}-[0-9]{2}-[0-9]{2}-[0-9]{6})"));
    EXPECT_EQ(content::read_save(path(copies[0]), game_)->document.records.size(), 4U);
}

TEST_F(Keeper, AnErasureWithoutAutosaveWaitsForAScriptToSave) {
    patch(earning_game, "save.auto = false");
    put_players(2);
    const std::string before = bytes();
    SaveHost match = start();
    match.step({join(1), erase_all});
    match.step({join(100, 1)});
    EXPECT_THAT(match.cells(1), ElementsAre(0));
    match.close();
    EXPECT_EQ(bytes(), before);
}

TEST_F(Keeper, ALoadReplacesTheSaveAndKeepsACopy) {
    put_players(3);
    SaveHost match = start();
    match.step({join(100), earn});
    const std::string other = R"({"format": 2, "game": "Sample", "players": {"100": {"coins": 70}, "5": {"coins": 8},
        "6": {"coins": 9, "lost": 1}}})";
    match.step({match.keeper->load(content::read_save_text("other", other, game_)->document), join(5, 1)});
    EXPECT_EQ(match.values(), "days=0 coins=70 ");
    EXPECT_THAT(match.cells(1), ElementsAre(8));
    EXPECT_THAT(match.world.memories, IsEmpty());
    match.close();
    EXPECT_EQ(stored(6), R"({"coins": 9, "lost": 1})");
    EXPECT_EQ(stored(101), "");
    EXPECT_THAT(text(files(".erased-").at(0)), HasSubstr(R"("101")"));
}

TEST_F(Keeper, AReloadTakesFromTheSaveOnlyWhatThePatchMakesReadable) {
    put(R"({"format": 2, "game": "Sample", "world": {"days": 9, "moons": 4},
        "players": {"1": {"coins": 50}, "2": {"coins": 60}}})");
    const std::string script =
        "saved world var days = 0\nsaved player var gold = 0\nmatch { on join(p) { days += 1 } }\n";
    patch(script);
    const content::LoadedGame before = game_;
    SaveHost match(before, {.path = path()});
    match.step({join(1)});
    ASSERT_EQ(match.values(), "days=10 gold=0 ");

    patch(script + "saved world var moons = 0", "save.renamed = { coins = 'gold' }");
    const std::vector<sim::SavedCell> gained =
        content::cells_gained_by_patch(path(), match.world, before, game_).value();
    const sim::World world = sim::carry_over(match.world, before.logic, game_.logic, 0, gained);
    EXPECT_THAT(world.world_cells, ElementsAre(10, 4)) << "the running game knows its days better than the file";
    EXPECT_THAT(sim::cells_of_player(world, game_.logic, 0), ElementsAre(50));
    EXPECT_THAT(world.memories, IsEmpty());
}

TEST_F(Keeper, TakesOverTheAbsentPlayersOfAWorldThatHadNoStore) {
    SaveHost match = start();
    sim::step(match.world, game_.logic, std::array{join(3), earn, leave()});
    match.step();
    EXPECT_THAT(match.world.memories, IsEmpty());
    match.close();
    EXPECT_EQ(stored(3), R"({"coins": 1})");
}

} // namespace
} // namespace tactus::test
