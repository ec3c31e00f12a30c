#include "tests/sim/playground.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// An object that covers a thousand million cells.
std::vector<std::string> faults_of_giant(const std::string& members, double& x) {
    Playground play({.map = {" "}, .script = "object Giant {\n" + members + "\n}", .objects = {{"Giant"}}});
    std::vector<std::string> faults;
    play.faults = &faults;
    play.game.levels[0].tile_width = 1;
    play.game.levels[0].tile_height = 1;
    EXPECT_TRUE(sim::prepare(play.game));
    const sim::Object& giant = play[0];
    play.world.objects[static_cast<std::size_t>(&giant - play.world.objects.data())].body =
        sim::LocalBox::from(box(-16000, -16000, 16000, 16000));
    play.run();
    EXPECT_TRUE(play.world.report.was_heavy);
    x = play.x();
    return faults;
}

TEST(Effort, AHugeBodyOnTinyTilesStopsAndSaysWhy) {
    double x = 0;
    EXPECT_THAT(faults_of_giant("body { size (8, 8) }\nstate Run { tick { vx = 4000 } }", x),
                ElementsAre(HasSubstr("too much work")));
    EXPECT_EQ(x, 0);
}

TEST(Effort, TheLineThatSpentItIsBlamed) {
    for (const std::string call : {"in_water", "blocked((1, 0))", "path_length((900, 0)) > 0"}) {
        double x = 0;
        EXPECT_THAT(faults_of_giant("body { size (8, 8) }\nstate Ask {\ntick {\nif " + call + " { vx = 0 }\n}\n}", x),
                    ElementsAre(AllOf(HasSubstr(":5: "), HasSubstr("too much work"))))
            << call;
    }
}

TEST(Effort, APileThatIsTooLargeToPairCostsOneTick) {
    Playground play({.map = {" "},
                     .script = R"(
        object Grain {
            body { size (4, 4), kinematic }
            on touch(other: Grain) { log "touch" }
            state Live { run { wait 1; destroy(self) } }
        }
        object Spout {
            state Pour {
                run {
                    wait 1
                    for each in 0..5000 { spawn(Grain, position) }
                    wait 3
                    spawn(Grain, position)
                    spawn(Grain, position)
                }
            }
        })",
                     .objects = {{"Spout"}},
                     .syncs = false});
    std::vector<std::string> faults;
    play.faults = &faults;
    play.run(4);
    EXPECT_THAT(faults, ElementsAre(HasSubstr("too much work")));
    EXPECT_THAT(play.logs, ElementsAre("touch", "touch"));
    EXPECT_FALSE(play.world.report.was_heavy);
}

} // namespace
} // namespace tactus::test
