#include "os/files.h"
#include "server/host/recording_folder.h"
#include "server/host/resume_journal.h"
#include "tests/support/files.h"

#include <gmock/gmock.h>

namespace tactus::test {
namespace {

/// Three recordings of 100 GiB each. They are sparse, and so large that what else the disk does cannot matter.
class DiskReserveTest : public testing::Test {
protected:
    static constexpr std::uint64_t recording_bytes = std::uint64_t{100} << 30U;

    void SetUp() override {
        for (int day = 1; day <= 3; ++day) {
            ASSERT_TRUE(os::write_file(file_of(day), ""));
            resize_file(file_of(day), recording_bytes);
        }
    }

    std::filesystem::path file_of(int day) const {
        return scratch_.path() / ("match-2020010" + std::to_string(day) + "-000000-7460.trp");
    }

    Result<void> check(std::uint64_t lacking_bytes, std::uint64_t quota_bytes) const {
        server::RecordingFolder folder({.folder = scratch_.path(),
                                        .quota_bytes = quota_bytes,
                                        .reserve_bytes = os::disk_space(scratch_.path())->free_bytes + lacking_bytes,
                                        .log = [](server::LogLevel /*level*/, const std::string& /*text*/) {}});
        return folder.check_disk(0);
    }

    std::vector<bool> existing() const { return {exists(file_of(1)), exists(file_of(2)), exists(file_of(3))}; }

private:
    TempDir scratch_;
};

TEST_F(DiskReserveTest, WithAQuotaTheOldestRecordingsMakeWay) {
    EXPECT_TRUE(check(recording_bytes * 3 / 2, UINT64_MAX));
    EXPECT_THAT(existing(), testing::ElementsAre(false, false, true));
}

TEST_F(DiskReserveTest, ARecordingThatAnotherServerHasOpenStays) {
    ASSERT_TRUE(server::ResumeJournal(file_of(1).parent_path(), 7460).write("main", {file_of(1)}));
    EXPECT_TRUE(check(recording_bytes / 2, UINT64_MAX));
    EXPECT_THAT(existing(), testing::ElementsAre(true, false, true));
}

TEST_F(DiskReserveTest, NothingIsDeletedWithoutAQuotaOrInVain) {
    EXPECT_FALSE(check(recording_bytes / 2, 0));
    EXPECT_FALSE(check(recording_bytes * 4, UINT64_MAX));
    EXPECT_THAT(existing(), testing::Each(true));
}

} // namespace
} // namespace tactus::test
