#include "sim/math/random.h"
#include "sim/math/trig.h"
#include "tests/sim/playground.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <numbers>

namespace tactus::test {
namespace {

using sim::Fixed;
__extension__ using Wide = __int128;

constexpr double resolution = 1.0 / Fixed::one_raw;

/// Numbers of every size, not only huge ones.
Fixed any_fixed() {
    return {*rc::gen::resize(100, rc::gen::arbitrary<std::int64_t>()) >>
            *rc::gen::resize(100, rc::gen::inRange(0, 63))};
}

RC_GTEST_PROP(Fixed, ProductsAndQuotientsAreExactThenRoundedTowardZeroAndWrapped, ()) {
    const Fixed a = any_fixed();
    const Fixed b = any_fixed();
    RC_ASSERT((a * b).raw == static_cast<std::int64_t>(Wide{a.raw} * b.raw / Fixed::one_raw));
    RC_ASSERT((a / b).raw == (b.raw == 0 ? 0 : static_cast<std::int64_t>(Wide{a.raw} * Fixed::one_raw / b.raw)));
}

TEST(Fixed, ExtremesHaveDefinedResults) {
    constexpr Fixed lowest = {std::numeric_limits<std::int64_t>::min()};
    EXPECT_EQ(lowest / -1, lowest);
    EXPECT_EQ(lowest - Fixed{1}, Fixed{std::numeric_limits<std::int64_t>::max()});
    EXPECT_EQ(lowest / lowest, fixed(1));
    EXPECT_EQ(fixed(3) / Fixed{}, Fixed{});
    EXPECT_EQ(sim::total_remainder(lowest.raw, -1), 0);
    EXPECT_EQ(sim::total_remainder(5, 0), 0);
}

TEST(Fixed, RoundsEachWay) {
    EXPECT_EQ(fixed(-2.5).floor(), -3);
    EXPECT_EQ(fixed(-2.5).ceil(), -2);
    EXPECT_EQ(fixed(-2.5).truncate(), -2);
    EXPECT_EQ(fixed(-2.5).round(), -3);
    EXPECT_EQ(fixed(2.5).round(), 3);
    EXPECT_EQ(fixed(2.49).round(), 2);
}

TEST(Fixed, PrintsTheShortestTextThatReadsBack) {
    EXPECT_EQ(to_string(fixed(0.35)), "0.35");
    EXPECT_EQ(to_string(fixed(-2.25)), "-2.25");
    EXPECT_EQ(to_string(fixed(-7)), "-7");
    for (std::int64_t raw = 0; raw < Fixed::one_raw; raw += 7) {
        ASSERT_EQ(fixed(std::stod(to_string(Fixed{raw}))).raw, raw);
    }
}

TEST(Trig, IsWithinOneStepAndExactlySymmetric) {
    for (std::int64_t raw = -800 * Fixed::one_raw; raw < 800 * Fixed::one_raw; raw += 12345) {
        const Fixed degrees = {raw};
        const double radians = pixels(degrees) * std::numbers::pi / 180;
        ASSERT_NEAR(pixels(sin(degrees)), std::sin(radians), resolution);
        ASSERT_NEAR(pixels(cos(degrees)), std::cos(radians), resolution);
        ASSERT_EQ(sin(-degrees), -sin(degrees));
        ASSERT_EQ(cos(fixed(180) - degrees), -cos(degrees));
    }
    EXPECT_EQ(sin(fixed(90)), fixed(1));
    EXPECT_EQ(sin(fixed(30)), fixed(0.5));
    EXPECT_EQ(sim::angle_of({fixed(-1), {}}), fixed(180));
    EXPECT_EQ(sim::angle_of({fixed(2), fixed(-2)}), fixed(-45));
}

RC_GTEST_PROP(Trig, AnglesRootsAndLengthsMatchFloatingPoint, ()) {
    const sim::Vec2 v = {any_fixed() / 4, any_fixed() / 4};
    const double angle = std::atan2(pixels(v.y), pixels(v.x)) * 180 / std::numbers::pi;
    RC_ASSERT(std::abs(std::remainder(pixels(sim::angle_of(v)) - angle, 360)) <= resolution);
    const double length = std::hypot(pixels(v.x), pixels(v.y));
    RC_ASSERT(std::abs(pixels(sim::length(v)) - length) <= resolution + length / (1 << 28));
    const double root = std::sqrt(std::max(pixels(v.x), 0.0));
    RC_ASSERT(std::abs(pixels(sqrt(v.x)) - root) <= resolution + root / (1 << 30));
}

TEST(Trig, ARootIsExactOnBothSidesOfEachSquare) {
    for (std::int64_t side = 1; side < std::int64_t{1} << 31; side += 1 + side / 257) {
        ASSERT_EQ(sim::length({{side}, {}}).raw, side);
        // One short of the next square, where a root that is at all too large would round up.
        const std::int64_t other = std::llround(std::floor(std::sqrt(2.0 * static_cast<double>(side))));
        ASSERT_EQ(sim::length({{side}, {other}}).raw, side);
        ASSERT_EQ(sim::length({{side}, {other + 1}}).raw, side + 1);
    }
}

TEST(Random, SipHashMatchesItsAuthorsVectorForEightBytes) {
    EXPECT_EQ(sim::siphash(0x0706050403020100, 0x0F0E0D0C0B0A0908, 0x0706050403020100), 0x93F5F5799A932462);
}

TEST(Random, CoversItsRangeEvenly) {
    std::uint64_t stream = sim::random_stream(1, 2);
    std::array<int, 7> counts{};
    for (int draws = 0; draws < 7000; ++draws) {
        ++counts.at(static_cast<std::size_t>(sim::draw_between(stream, -3, 3) + 3));
    }
    EXPECT_GT(std::ranges::min(counts), 880);
    EXPECT_EQ(sim::draw_between(stream, 5, 2), 5);
}

} // namespace
} // namespace tactus::test
