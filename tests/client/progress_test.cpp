#include "os/files.h"
#include "tests/client/whole_client.h"

#include <set>

namespace tactus::client {
namespace {

class Progress : public WholeClient {
protected:
    /// A game with saved variables, whose save can be made to fail.
    void play_manor() { play({.path = test::source_dir() / "tests/server/manor", .save = saves / "save.json"}); }

    void earn() {
        constexpr std::uint64_t command = 2;
        ASSERT_TRUE(dynamic_cast<MatchSource&>(scene()->source()).session().send_command(0, command, {}));
        frames(10);
    }

    void break_the_disk() const {
        std::filesystem::remove_all(saves);
        ASSERT_TRUE(os::write_file(saves, "not a folder"));
    }

    std::filesystem::path saves = swatch.home() / "saves";
};

TEST_F(Progress, EachMatchAndRestartHasItsOwnSeedUnlessOneIsGiven) {
    const auto seeds_of = [&](std::optional<std::uint64_t> seed) {
        std::set<std::uint64_t> seeds;
        for (int match = 0; match < 2; ++match) {
            EXPECT_TRUE(app->open({.path = swatch.path(), .seed = seed}));
            EXPECT_TRUE(eventually([&] { return is_in_game() && !app->director().in_transition(); }));
            seeds.insert(view().current->seed);
            press(render::Key::escape);
            click("Restart");
            EXPECT_TRUE(eventually([&] { return is_in_game(); }));
            seeds.insert(view().current->seed);
        }
        return seeds;
    };
    EXPECT_EQ(seeds_of(std::nullopt).size(), 4U);
    EXPECT_THAT(seeds_of(7), testing::ElementsAre(7));
}

TEST_F(Progress, AFailingSaveShowsUntilItWorksAgain) {
    play_manor();
    break_the_disk();
    earn();
    const auto is_warned = [&] {
        app->update(0.2F);
        return says("Your progress is not being saved");
    };
    ASSERT_TRUE(eventually(is_warned));
    std::filesystem::remove(saves);
    std::filesystem::create_directory(saves);
    ASSERT_TRUE(eventually([&] { return !is_warned(); }));
    EXPECT_TRUE(std::filesystem::exists(saves / "save.json"));
}

TEST_F(Progress, QuittingWaitsToSayThatTheLastSaveFailed) {
    play_manor();
    break_the_disk();
    earn();
    press(render::Key::escape);
    click("Quit");
    EXPECT_FALSE(app->director().stopped());
    EXPECT_TRUE(says("Not everything was saved"));
    EXPECT_EQ(app->exit_status(), ExitStatus::bad_input);
}

TEST_F(Progress, SettingsThatCannotBeWrittenAreReportedOnce) {
    ASSERT_TRUE(os::write_file(folders.config, "not a folder"));
    click("Settings");
    click("Screen shake");
    EXPECT_TRUE(says("The settings were not saved"));
    click("Back");
    click("Screen shake");
    EXPECT_FALSE(says("The settings were not saved"));
}

TEST_F(Progress, PlayingLeavesASettingsFileWithASyntaxErrorAlone) {
    const std::filesystem::path path = folders.config / "settings.toml";
    ASSERT_TRUE(os::write_file(path, "name = 'Ada", {.makes_folders = true}));
    launch();
    play();
    EXPECT_EQ(os::read_file_contents(path, 100).value(), "name = 'Ada");
}

} // namespace
} // namespace tactus::client
