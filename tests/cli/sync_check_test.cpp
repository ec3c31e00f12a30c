#include "cli/match/sync_test.h"
#include "content/game/load.h"
#include "sim/step.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

TEST(SyncTest, NoticesAStepThatDependsOnSomethingOutsideTheCanonicalForm) {
    content::Diagnostics diagnostics;
    const auto loaded = content::load_game(source_dir() / "replays/proving_ground", {}, diagnostics);
    ASSERT_TRUE(loaded) << diagnostics.text();
    sim::World world = start_world(loaded->logic, 0, 1);
    ASSERT_EQ(cli::step_with_sync_test(world, loaded->logic, {}), std::nullopt);

    world.objects[1].is_passive = true;
    EXPECT_THAT(cli::step_with_sync_test(world, loaded->logic, {}), testing::Optional(testing::HasSubstr("Wanderer#")));
}

} // namespace
} // namespace tactus::test
