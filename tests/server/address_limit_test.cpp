#include "server/host/address_limit.h"

#include <gtest/gtest.h>

namespace tactus::server {
namespace {

TEST(AddressLimit, AllowsEachPrefixABurstAndThenOneForEachInterval) {
    using std::chrono::seconds;
    AddressLimit limit(seconds(6), 2);
    EXPECT_TRUE(limit.take("2001:db8::1", seconds(100)));
    EXPECT_TRUE(limit.take("2001:db8::2", seconds(100)));
    EXPECT_FALSE(limit.take("2001:db8::3", seconds(105)));
    EXPECT_TRUE(limit.take("192.0.2.7", seconds(105)));
    EXPECT_TRUE(limit.take("2001:db8::3", seconds(106)));
    EXPECT_FALSE(limit.take("2001:db8::3", seconds(106)));
    limit.give_back("2001:db8::3");
    EXPECT_TRUE(limit.take("2001:db8::3", seconds(106)));
}

TEST(AddressLimit, GivesAWholeSiteSixteenTimesAsMuch) {
    const std::chrono::seconds now(100);
    AddressLimit limit(std::chrono::seconds(6), 2);
    int taken = 0;
    for (int subnet = 0; subnet < 1000; ++subnet) {
        taken += limit.take("2001:db8:0:" + std::to_string(subnet) + "::1", now) ? 1 : 0;
    }
    EXPECT_EQ(taken, 32);
    EXPECT_TRUE(limit.take("2001:db8:1::1", now));
}

} // namespace
} // namespace tactus::server
