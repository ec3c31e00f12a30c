#include "server/host/duration_histogram.h"

#include <gtest/gtest.h>

namespace tactus::test {
namespace {

TEST(DurationHistogram, GivesPercentilesToWithinTwoPercent) {
    server::DurationHistogram histogram;
    EXPECT_EQ(histogram.percentile_us(50), 0U);
    for (int microseconds = 10'000; microseconds > 0; --microseconds) {
        histogram.add(net::Time(microseconds));
    }
    EXPECT_EQ(histogram.percentile_us(1), 100U);
    EXPECT_NEAR(static_cast<double>(histogram.percentile_us(50)), 5000, 100);
    EXPECT_NEAR(static_cast<double>(histogram.percentile_us(99)), 9900, 198);
    EXPECT_EQ(histogram.count_within_us(100), 100U);
    EXPECT_EQ(histogram.sum(), net::Time(50'005'000));
}

} // namespace
} // namespace tactus::test
