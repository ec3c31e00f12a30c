#include "server/operate/allocations.h"

#include <gtest/gtest.h>

namespace tactus::test {
namespace {

using namespace std::chrono_literals;

/// A server of eight seats with a minute of patience, whose counter takes all that is written.
class AllocationsTest : public testing::Test {
protected:
    std::uint32_t count_at(net::Time now) {
        allocations.observe(seen, now);
        seen.count = allocations.wanted_count();
        allocations.note_count_written();
        return allocations.wanted_count();
    }

    bool is_idle_at(net::Time now) {
        count_at(now);
        return allocations.is_idle(now);
    }

    void allocate(std::uint32_t seats) {
        seen.is_allocated = true;
        seen.last_allocated += "+";
        seen.count = seen.count.value_or(0) + seats;
    }

    server::Allocations allocations{60s};
    server::Allocations::Observation seen{.count = 0, .seats = 8};
};

TEST_F(AllocationsTest, IdleTimeRunsFromTheLastAllocationOrPlayer) {
    EXPECT_FALSE(is_idle_at(1000s));
    EXPECT_FALSE(is_idle_at(2000s)); // It is only ready.
    allocate(0);
    EXPECT_FALSE(is_idle_at(2001s));
    allocate(0);
    EXPECT_FALSE(is_idle_at(2060s));
    EXPECT_FALSE(is_idle_at(2119s));
    seen.people = 1;
    EXPECT_FALSE(is_idle_at(3000s));
    seen.people = 0;
    EXPECT_FALSE(is_idle_at(3059s));
    EXPECT_TRUE(is_idle_at(3060s));
}

TEST_F(AllocationsTest, AServerThatStartsAllocatedHasItsWholeIdleTime) {
    seen.is_allocated = true;
    EXPECT_FALSE(is_idle_at(1000s));
    EXPECT_TRUE(is_idle_at(1060s));
}

TEST_F(AllocationsTest, ReservedSeatsLastUntilTheirPlayersComeOrTheirTimeIsUp) {
    allocate(3);
    EXPECT_EQ(count_at(0s), 3U);
    seen.people = 2;
    EXPECT_EQ(count_at(10s), 3U);
    allocate(2);
    EXPECT_EQ(count_at(30s), 5U);
    seen.people = 1;
    EXPECT_EQ(count_at(59s), 4U);
    EXPECT_EQ(count_at(60s), 3U);
    EXPECT_EQ(count_at(90s), 1U);
}

TEST_F(AllocationsTest, AMatchmakerMayGiveSeatsBackButNotThoseOfPlayers) {
    allocate(3);
    seen.people = 1;
    EXPECT_EQ(count_at(0s), 3U);
    seen.count = 2;
    EXPECT_EQ(count_at(1s), 2U);
    seen.count = 0;
    EXPECT_EQ(count_at(2s), 1U);
}

TEST_F(AllocationsTest, ACounterThatCannotBeReadChangesNoReservation) {
    allocate(3);
    EXPECT_EQ(count_at(0s), 3U);
    seen.count.reset();
    EXPECT_EQ(count_at(1s), 3U);
    EXPECT_EQ(count_at(2s), 3U);
}

} // namespace
} // namespace tactus::test
