#include "os/file_lock.h"
#include "os/files.h"
#include "os/output_file.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <thread>

namespace tactus::os {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class Files : public testing::Test {
protected:
    std::vector<std::string> names() const {
        std::vector<std::string> found;
        for (const fs::directory_entry& entry : fs::directory_iterator(folder.path())) {
            found.push_back(entry.path().filename().string());
        }
        std::ranges::sort(found);
        return found;
    }
    static std::string text_of(const fs::path& path) { return read_file_contents(path, mebibyte).value(); }

    test::TempDir folder;
    fs::path file = folder.path() / "a";
};

TEST_F(Files, AReplacedFileKeepsItsPermissionsAndItsLink) {
    folder.write("a", "old");
    permissions(file, fs::perms(0640));
    create_symlink("a", folder.path() / "link");
    ASSERT_TRUE(write_file(folder.path() / "link", "new"));
    EXPECT_EQ(text_of(file), "new");
    EXPECT_EQ(status(file).permissions(), fs::perms(0640));
    EXPECT_TRUE(is_symlink(folder.path() / "link"));
    EXPECT_THAT(names(), ElementsAre("a", "link"));
}

TEST_F(Files, ALinkToNothingLeadsToTheNewFile) {
    create_symlink("a", folder.path() / "link");
    ASSERT_TRUE(write_file(folder.path() / "link", "new"));
    EXPECT_EQ(text_of(file), "new");
    EXPECT_EQ(lock_file_for(folder.path() / "link"), lock_file_for(file));
}

TEST_F(Files, TheFirstSecretStaysAndIsPrivate) {
    ASSERT_TRUE(write_file(file, "first", new_secret));
    ASSERT_TRUE(write_file(file, "second", new_secret));
    EXPECT_EQ(text_of(file), "first");
    EXPECT_EQ(status(file).permissions(), fs::perms(0600));
    EXPECT_THAT(names(), ElementsAre("a"));
}

TEST_F(Files, FoldersAreMadeOnlyOnRequest) {
    EXPECT_THAT(write_file(file / "\x1b", "x").error().message, HasSubstr("a/\\x1b: cannot write: No such file"));
    EXPECT_TRUE(write_file(file / "b", "x", {.makes_folders = true}));
    EXPECT_THAT(write_file(file, "x").error().message, HasSubstr("expected the name of an ordinary file"));
}

TEST_F(Files, AnUnfinishedFileLeavesNoTrace) {
    folder.write("a", "old");
    {
        OutputFile output = OutputFile::replace(file).value();
        ASSERT_TRUE(output.write(std::vector<std::uint8_t>(mebibyte)));
    }
    EXPECT_EQ(text_of(file), "old");
    EXPECT_THAT(names(), ElementsAre("a"));
}

TEST_F(Files, ACreatedFileIsNewAndIsWrittenAtOnce) {
    OutputFile output = OutputFile::create(file).value();
    ASSERT_TRUE(output.write(std::vector<std::uint8_t>{'x'}));
    EXPECT_EQ(text_of(file), "x");
    EXPECT_THAT(OutputFile::create(file).error().message, HasSubstr("File exists"));
}

TEST_F(Files, TheDraftOfAKilledWriterGoesAtTheNextWrite) {
    const auto crash = [&] {
        const Result<OutputFile> output = OutputFile::replace(file);
        std::raise(SIGKILL);
    };
    EXPECT_EXIT(crash(), testing::KilledBySignal(SIGKILL), "");
    ASSERT_EQ(names().size(), 1U);
    ASSERT_TRUE(write_file(folder.path() / "other", "x"));
    EXPECT_THAT(names(), ElementsAre("other"));
}

TEST_F(Files, TheDraftOfALiveWriterStays) {
    OutputFile output = OutputFile::replace(file).value();
    remove_abandoned_drafts(folder.path());
    EXPECT_TRUE(output.close());
    EXPECT_THAT(names(), ElementsAre("a"));
}

TEST_F(Files, AWriteThatDoesNotFitChangesNothing) {
    ASSERT_TRUE(append_file(file, "one\n"));
    ASSERT_TRUE(append_file(file, "two\n"));
    const auto overfill = [&] {
        const rlimit limit{10, 10};
        setrlimit(RLIMIT_FSIZE, &limit);
        std::signal(SIGXFSZ, SIG_IGN);
        std::_Exit(append_file(file, "three\n") || write_file(file, "more than ten bytes") ? 1 : 0);
    };
    EXPECT_EXIT(overfill(), testing::ExitedWithCode(0), "");
    EXPECT_EQ(text_of(file), "one\ntwo\n");
    EXPECT_THAT(names(), ElementsAre("a"));
}

TEST_F(Files, ReadingRefusesWhatIsTooLargeOrNoFile) {
    folder.write("a", "12345");
    EXPECT_THAT(read_file(file, 4).error().message, HasSubstr("a: is 5 bytes long; the limit is 4"));
    EXPECT_THAT(read_file(folder.path(), 4).error().message, HasSubstr("is a folder"));
}

TEST_F(Files, AFileThatIsNotThereYetHasTheSpaceOfItsFolder) {
    const DiskSpace space = disk_space(file / "b" / "c").value();
    EXPECT_EQ(space.total_bytes, fs::space(folder.path()).capacity);
    EXPECT_EQ(space.disk, disk_space(folder.path())->disk);
}

TEST_F(Files, ALockHasOneHolderAndLeavesNoFile) {
    std::optional<FileLock> first = FileLock::take(file).value();
    ASSERT_TRUE(first);
    EXPECT_FALSE(FileLock::take(file).value());
    first.reset();
    EXPECT_THAT(names(), ElementsAre());
    EXPECT_TRUE(FileLock::take(file, {.keeps_file = true}).value());
    EXPECT_THAT(names(), ElementsAre("a"));
}

TEST_F(Files, HoldersThatWaitTakeTurns) {
    folder.write("count", "0");
    const auto count_up = [&] {
        for (int round = 0; round < 25; ++round) {
            const std::optional<FileLock> lock = FileLock::take(file, {.wait = std::chrono::minutes(1)}).value();
            const std::string next = std::to_string(std::stoi(text_of(folder.path() / "count")) + 1);
            EXPECT_TRUE(write_file(folder.path() / "count", next, {.waits_for_disk = false}));
        }
    };
    {
        const std::jthread a(count_up);
        const std::jthread b(count_up);
        count_up();
    }
    EXPECT_EQ(text_of(folder.path() / "count"), "75");
}

} // namespace
} // namespace tactus::os
