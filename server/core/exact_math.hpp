#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <numbers>

#include "core/vec2.hpp"

namespace hearsay {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

/// The C library's versions of these differ between releases and processors. These use only + - * /, which do not.
namespace exact {

float exp2(float x);

/// Quicker, to within a few parts in ten million and exact for whole numbers. `x` must lie between -126 and 127.
inline float rough_exp2(float x) {
    const auto biased = static_cast<int32_t>(x + 127.5F);
    const float r = (x - static_cast<float>(biased - 127)) * std::numbers::ln2_v<float>;
    const float r2 = r * r;
    const float low = (1 + r) + r2 * (1.F / 2 + r * (1.F / 6));
    const float high = (1.F / 24 + r * (1.F / 120)) + r2 * (1.F / 720);
    return (low + r2 * r2 * high) * std::bit_cast<float>(biased << 23);
}

float exp(float x);
float log(float x);
float pow(float base, float power);
float sin_degrees(float angle);
float cos_degrees(float angle);

/// The unit vector of a heading: 0 is along +x and 90 along +y.
Vec2 direction(float degrees);

/// The heading of an offset, in [0, 360).
float heading_degrees(Vec2 offset);

}  // namespace exact
}  // namespace hearsay
