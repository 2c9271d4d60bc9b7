#include "core/math/precision.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>

#include "core/math/random.hpp"

namespace hearsay {
namespace {

TEST(Precision, AFloatWidensToTheNumberThatWasWritten) {
    for (const double written : {0.0, 0.1, -0.7, 99.95, 1e-9, 1234.567, 16'777'215.0, 1'073'741'824.0, 2.5e12, 1e15})
        EXPECT_EQ(widened(static_cast<float>(written)), written);
}

TEST(Precision, AWidenedFloatRoundsBackToItself) {
    for (int trial = 0; trial < 20'000; ++trial) {
        const auto value = std::bit_cast<float>(static_cast<uint32_t>(RandomKey(5).with(trial).bits()));
        if (std::isnan(value)) continue;
        ASSERT_EQ(static_cast<float>(widened(value)), value);
    }
}

}  // namespace
}  // namespace hearsay
