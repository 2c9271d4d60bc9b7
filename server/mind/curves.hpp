#pragma once

#include "rules/behavior.hpp"

namespace hearsay {

/// Whether it is a polynomial that multiplying can raise.
inline bool has_whole_power(const Curve& curve) {
    return curve.type == Curve::Type::polynomial && curve.power >= 0 && curve.power <= 64 &&
           curve.power == static_cast<float>(static_cast<int>(curve.power));
}

/// The curves that the scoring kernel has no vector form of: logit, sine, points, and the other polynomials.
float rare_curve(const Curve& curve, float x);

}  // namespace hearsay
