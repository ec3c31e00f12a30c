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

} // namespace
} // namespace tactus::server
