#include "sim/bot.h"
#include "sim/reload.h"
#include "tests/sim/playground.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::SizeIs;

Scene spawner(std::uint32_t cap) {
    return {.script = R"(object Bug { state Breed { tick { spawn(Bug, position) } } }
                         match { })",
            .objects = {{"Bug"}},
            .arrange = [cap](sim::Game& game) { game.max_objects = cap; }};
}

TEST(ObjectCap, StopsASpawnerWithAFaultThatNamesItAndTheSetting) {
    std::vector<std::string> faults;
    Playground play(spawner(7));
    play.faults = &faults;
    play.run(3);
    EXPECT_EQ(play.world.object_count, 8U) << "the match is not counted";
    EXPECT_THAT(faults, ElementsAre(testing::MatchesRegex(
                            "test.tac:1: cannot spawn Bug: .* cap of 7 objects.*'max_objects' in game.toml .Bug#.*")));
}

TEST(ObjectCap, LoweredByAReloadLosesNoObject) {
    Playground before(spawner(8));
    before.run(3);
    const Playground after(spawner(2));
    EXPECT_EQ(carry_over(before.world, before.game, after.game, 0).object_count, 9U);
}

TEST(Report, SaysHowManyLogsATickDropped) {
    Playground play(
        {.script = R"(object A { state S { run { wait 1; for i in 0..100 { log "{i}" }; wait 1; log "end" } } })",
         .objects = {{"A"}}});
    play.run(4);
    ASSERT_THAT(play.logs, SizeIs(66));
    EXPECT_EQ(play.logs[63], "63");
    EXPECT_EQ(play.logs[64], "dropped 36 of 100 log lines, as a tick keeps 64");
    EXPECT_EQ(play.logs[65], "end");
}

TEST(Report, SaysHowManyFaultsAndEventsATickDropped) {
    std::vector<std::string> faults;
    Playground play({.script = R"(object A { state S { tick { for i in 0..60 { shake(1) }; assert false } } })",
                     .objects = std::vector<Put>(70, {"A"})});
    play.faults = &faults;
    play.run();
    EXPECT_THAT(faults, SizeIs(64));
    EXPECT_EQ(play.world.report.faults_dropped, 6U);
    EXPECT_THAT(play.logs, ElementsAre(testing::AllOf(HasSubstr("dropped 6 of 70 faults"),
                                                      HasSubstr("dropped 104 of 4200 sounds"))));
}

TEST(Report, OfABotSaysWhatItDroppedToo) {
    const Playground play({.script = R"(bot Chatty { on spawn { for i in 0..65 { log "{i}" } } })"});
    sim::Bot bot(play.game, 0, 1);
    bot.think(play.world, play.game);
    EXPECT_THAT(bot.report().logs.back().message, HasSubstr("dropped 1 of 65 log lines"));
}

} // namespace
} // namespace tactus::test
