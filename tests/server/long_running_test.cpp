#include "tests/server/table.h"

#include <gtest/gtest.h>
#include <malloc.h>

namespace tactus::test {
namespace {

TEST(LongRunning, ARoomThatIsStoppedForTwoSecondsGoesOnWithoutARush) {
    Table table(arena("bare"));
    table.keeps_history = true;
    const Table::Client& client = table.add_bot();
    table.run(1s);
    const std::uint64_t tick = table.room->world().tick;
    table.is_room_frozen = true;
    table.run(2s);
    table.is_room_frozen = false;
    table.run(1s);

    EXPECT_NEAR(static_cast<double>(table.room->world().tick - tick), 60, 2); // The 120 that it owed were dropped.
    EXPECT_TRUE(table.has_logged("ms behind"));
    EXPECT_EQ(table.room->figures().late_ticks, 1U);
    ASSERT_EQ(table.room->guests().size(), 1U);
    EXPECT_TRUE(table.room->guests()[0].is_connected);
    EXPECT_FALSE(table.has_logged("is back"));
    EXPECT_EQ(table.disagreement(client), "");
}

TEST(LongRunning, ARoomHoldsNoMoreMemoryAfterManyHaveComeAndGone) {
    Table table(arena("bare"));
    const auto heap_after = [&table](int visits) {
        for (int visit = 0; visit < visits; ++visit) {
            table.add_bot();
            table.run(200ms);
            EXPECT_EQ(table.room->figures().players, 1U);
            table.room->kick([](const server::Credentials& /*client*/) { return true; }, "Next.");
            table.run(50ms);
            table.clients.clear();
            table.log.clear();
            table.inputs.clear();
        }
        return static_cast<double>(mallinfo2().uordblks);
    };
    const double early = heap_after(20);
    if (early == 0) {
        GTEST_SKIP() << "a sanitizer has replaced the allocator";
    }
    constexpr int visits = 100;
    EXPECT_LT((heap_after(visits) - early) / visits, 100) << "bytes for each visit";
}

} // namespace
} // namespace tactus::test
