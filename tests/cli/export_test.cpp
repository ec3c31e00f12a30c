#include "cli/scenario/export.h"
#include "content/game/load.h"
#include "record/writer.h"
#include "sim/save.h"
#include "sim/step.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

/// The scenario of a replay in which player 7 joins, and then the host hands over a value of `recalled`'s.
std::string export_with_recall_of(std::uint64_t recalled) {
    content::Diagnostics diagnostics;
    const content::LoadedGame game = content::load_game(source_dir() / "replays/proving_town", {}, diagnostics).value();
    const TempDir folder;
    sim::World world = start_world(game.logic, game.first_level, 1);
    record::Writer writer = record::Writer::start(folder.path() / "a.trp", game, world).value();
    const sim::SavedCell value = {sim::SavedCell::Owner::player, recalled, 0, 5};
    for (const sim::Input& input :
         {sim::Input{.kind = sim::Input::Kind::join, .value = 7}, sim::recall_input({&value, 1})}) {
        step(world, game.logic, {&input, 1});
        EXPECT_TRUE(writer.append(world, game.logic, {&input, 1}));
    }
    EXPECT_TRUE(writer.finish(world, game.logic));
    record::Playback replay = record::Playback::open(writer.path()).value();
    return cli::export_scenario(replay, "", "").value();
}

TEST(Export, SaysWhereTheHostUndidAStandInsChanges) {
    EXPECT_THAT(export_with_recall_of(7), testing::HasSubstr("wait 1\n# Here the host undid"));
    EXPECT_THAT(export_with_recall_of(8), testing::Not(testing::HasSubstr("# Here")));
}

} // namespace
} // namespace tactus::test
