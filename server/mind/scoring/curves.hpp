#pragma once

#include "core/simd/float4.hpp"
#include "rules/behavior.hpp"

namespace hearsay {

constexpr unsigned max_whole_power = 64;

/// Whether it is a polynomial with a small whole exponent, which repeated multiplication can compute.
inline bool has_whole_power(const Curve& curve) {
    return curve.type == Curve::Type::polynomial && curve.power >= 0 && curve.power <= max_whole_power &&
           curve.power == static_cast<float>(static_cast<int>(curve.power));
}

// The scoring kernels compute these two with the same operations, so the bits match.
inline Float4 whole_power(Float4 base, unsigned power) {
    Float4 product = splat(1);
#pragma GCC unroll 7
    for (unsigned bit = 1; bit <= max_whole_power; bit *= 2, base *= base) {
        if (power == bit) return product * base;
        if ((power & bit) != 0) product *= base;
        power &= ~bit;
    }
    return product;
}

/// e^x, saturating beyond 2^±100.
inline Float4 fast_exp(Float4 x) { return fast_exp2(clamp(x * std::numbers::log2e_v<float>, -100, 100)); }

/// The response curves with no SIMD form: logit, sine, points, and the other polynomials.
float scalar_curve(const Curve& curve, float x);

}  // namespace hearsay
