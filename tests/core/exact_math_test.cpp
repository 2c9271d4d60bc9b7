#include "core/math/exact_math.hpp"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <numbers>

#include "core/math/hasher.hpp"
#include "core/math/random.hpp"

namespace hearsay {
namespace {

constexpr double radians_in_degree = std::numbers::pi / 180;

float draw_between(int trial, int use, float low, float high) {
    return low + (high - low) * RandomKey(7).with(trial, use).unit();
}

TEST(ExactMath, PowersAndLogarithmsMatchTheCLibrary) {
    for (int trial = 0; trial < 20'000; ++trial) {
        const float x = draw_between(trial, 0, -80, 80);
        ASSERT_NEAR(exact::exp(x) / std::exp(double{x}), 1, 2e-7) << x;
        ASSERT_NEAR(exact::exp2(x) / std::exp2(double{x}), 1, 2e-7) << x;
        const float positive = std::exp(x);
        ASSERT_NEAR(exact::log(positive), std::log(double{positive}), 2e-7 * (1 + std::abs(x))) << positive;
        const float base = draw_between(trial, 1, 0.01F, 4);
        const float power = draw_between(trial, 2, -16, 16);
        ASSERT_NEAR(exact::pow(base, power) / std::pow(double{base}, double{power}), 1, 3e-7) << base << "^" << power;
    }
}

TEST(ExactMath, AnglesMatchTheCLibrary) {
    for (int trial = 0; trial < 20'000; ++trial) {
        const float angle = draw_between(trial, 0, -3600, 3600);
        ASSERT_NEAR(exact::sin_degrees(angle), std::sin(angle * radians_in_degree), 1e-7) << angle;
        ASSERT_NEAR(exact::cos_degrees(angle), std::cos(angle * radians_in_degree), 1e-7) << angle;
        const Vec2 offset{draw_between(trial, 1, -50, 50), draw_between(trial, 2, -50, 50)};
        const float heading = exact::heading_degrees(offset);
        const double expected = std::atan2(double{offset.y}, double{offset.x}) / radians_in_degree;
        ASSERT_NEAR(std::remainder(heading - expected, 360), 0, 3e-5) << offset.x << ", " << offset.y;
        ASSERT_TRUE(heading >= 0 && heading < 360);
    }
}

TEST(ExactMath, EdgesBehaveAsInTheCLibrary) {
    EXPECT_EQ(exact::exp2(-3), 0.125F);
    EXPECT_EQ(exact::exp(-infinity), 0);
    EXPECT_EQ(exact::exp(1000), infinity);
    EXPECT_EQ(exact::log(0), -infinity);
    EXPECT_EQ(exact::pow(0, 2), 0);
    EXPECT_EQ(exact::pow(0, 0), 1);
    EXPECT_EQ(exact::pow(-2, 3), -8);
    EXPECT_EQ(exact::pow(-2, 2), 4);
    EXPECT_EQ(exact::direction(90), (Vec2{0, 1}));
    EXPECT_EQ(exact::heading_degrees({1, -1e-20F}), 0);
    for (const float undefined :
         {exact::log(-1), exact::pow(-2, 0.5F), exact::exp(not_a_number), exact::sin_degrees(infinity)})
        EXPECT_TRUE(std::isnan(undefined));
}

TEST(RandomKey, NeighbouringKeysFillEveryBucketEvenly) {
    std::array<int, 64> pairs{};
    for (int id = 0; id < 64'000; ++id)
        ++pairs[RandomKey(1).with(id).below(8) * 8 + RandomKey(1).with(id + 1).below(8)];
    for (const int count : pairs) EXPECT_NEAR(count, 1000, 150);
}

TEST(Hasher, OrderMattersAndTheBitsOfANaNDoNot) {
    const auto hash_of = [](float a, float b) {
        Hasher hasher;
        hasher.add(a, b);
        return hasher.value();
    };
    EXPECT_NE(hash_of(1, 2), hash_of(2, 1));
    EXPECT_EQ(hash_of(not_a_number, 1), hash_of(-not_a_number, 1));
}

}  // namespace
}  // namespace hearsay
