#include "sim/tick/workspace.h"
#include "tests/sim/playground.h"

#include <gtest/gtest.h>

// Work is counted in the tick's effort, which is the same on every machine.

namespace tactus::test {
namespace {

std::uint64_t effort_of_tick(Playground& play) {
    play.run();
    return play.world.workspace.get().effort.spent();
}

/// Motes in rows of 30, 20 pixels apart. They come after `others`.
Playground among_motes(const std::string& script, int motes, std::vector<Put> others) {
    for (int index = 0; index < motes; ++index) {
        const int row = index / 30;
        others.push_back({"Mote", index % 30 * 20.0, row * 20.0});
    }
    return Playground({.script = script, .objects = std::move(others), .syncs = false});
}

TEST(Growth, NearestHasNoCliffWhereItStartsToUseTheGrid) {
    const auto effort_with = [](int heroes) {
        std::vector<Put> put;
        put.reserve(static_cast<std::size_t>(heroes));
        for (int index = 0; index < heroes; ++index) {
            put.push_back({"Hero", -200, index * 8.0});
        }
        Playground play = among_motes(
            "object Hero { }\nobject Mote { state Seek { tick { assert nearest(Hero) != none } } }", 600, put);
        return effort_of_tick(play);
    };
    EXPECT_LT(effort_with(65), 3 * effort_with(64));
}

TEST(Growth, ALoopOverWhatIsNearSearchesOnce) {
    for (const auto& [range, least] : {std::pair(150, 150), std::pair(5000, 900)}) {
        const std::string script = "object Mote { }\nobject Hero { var found = 0\nstate Count { tick {\n"
                                   "for mote in nearby(Mote, " +
                                   std::to_string(range) + ") { found += 1 } } } }";
        Playground play = among_motes(script, 900, {{"Hero", 300, 300}});
        EXPECT_LT(effort_of_tick(play), 40 * 900) << range;
        EXPECT_GE(play.number("found"), least);
    }
}

TEST(Growth, SuchALoopSeesWhatItsOwnBodyMovesAndSpawns) {
    Playground play = among_motes(R"(
        object Mote { }
        object Hero {
            var found = 0
            state Count {
                tick {
                    for mote in nearby(Mote, 21) {
                        found += 1
                        if found > 1 { continue }
                        for other in nearby(Mote, 45) { if other.position == (100, 120) { other.x = 900 } }
                        for other in all(Mote) { if other.y == 580 and other.x < 30 { other.position = position } }
                        spawn(Mote, position)
                    }
                }
            }
        })",
                                  900, {{"Hero", 100, 100}});
    play.run();
    EXPECT_EQ(play.number("found"), 5 - 1 + 2 + 1);
}

const std::vector<std::string> walled = {"#########", "#   #   #", "#   #   #", "#   #   #", "#       #", "#########"};
const std::string chaser = R"(
    object Chaser {
        body { size (8, 8), top_down }
        var steps = 0
        state Ask { tick { steps = path_length((104, 28)) } }
    }
    object Digger { state Dig { tick { set_tile((72, 24), empty) } } })";

TEST(Growth, ChasersInOneCellShareASearch) {
    Playground one({.map = walled, .script = chaser, .objects = {{"Chaser", 40, 28}}});
    Playground many({.map = walled, .script = chaser, .objects = std::vector<Put>(20, {"Chaser", 40, 28})});
    EXPECT_LT(effort_of_tick(many), 10 * effort_of_tick(one));
    EXPECT_EQ(many.number("steps", 19), one.number("steps"));
}

TEST(Growth, ASearchIsNotSharedPastAChangeOfTiles) {
    Playground play({.map = walled, .script = chaser, .objects = {{"Chaser", 40, 28}, {"Digger"}, {"Chaser", 40, 28}}});
    play.run();
    EXPECT_GT(play.number("steps", 0), 4);
    EXPECT_EQ(play.number("steps", 2), 4);
}

TEST(Growth, ALevelsStopMapIsMadeWhenItIsFirstNeeded) {
    Playground play({.map = {"#"}, .arrange = [](sim::Game& game) { game.levels[1].chunks = game.levels[0].chunks; }});
    const sim::Box cell = box(0, 0, 16, 16);
    EXPECT_FALSE((*play.game.stop_maps)[1].window(cell));
    const sim::StopMap& map = sim::stop_map_of({play.world, play.game, play.world.workspace.get()}, 1);
    const std::optional<sim::StopMap::Window> squares = map.window(cell);
    ASSERT_TRUE(squares);
    EXPECT_EQ(map.bits_in(*squares).stopping, 1U);
}

} // namespace
} // namespace tactus::test
