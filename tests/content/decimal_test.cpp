#include "content/text/decimal.h"

#include <gtest/gtest.h>

namespace tactus::content {

TEST(Decimal, ReadsAQuarter) {
    EXPECT_EQ(parse_fixed("-2.25")->raw, -147456);
}

} // namespace tactus::content
