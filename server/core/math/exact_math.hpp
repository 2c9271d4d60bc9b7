#pragma once

#include <limits>

#include "core/math/vec2.hpp"

namespace hearsay {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

/// The C library's functions vary by release and processor; these use only + - * / and roots.
namespace exact {

float exp2(float x);
float exp(float x);
float log(float x);
float pow(float base, float power);
/// In 64 bits. A whole power is multiplied out, so it is exact wherever the result can be.
double pow64(double base, double power);
float sin_degrees(float angle);
float cos_degrees(float angle);

/// The unit vector of a heading: 0 is along +x and 90 along +y.
Vec2 direction(float degrees);

/// The heading of an offset, in [0, 360).
float heading_degrees(Vec2 offset);

}  // namespace exact
}  // namespace hearsay
