#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <numbers>

#include "core/math/position.hpp"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace hearsay {

/// A four-lane SIMD vector, such as for a box's corners. The scalar form of that math compiles to many branches.
using Float4 = float __attribute__((vector_size(16)));
using Int4 = int32_t __attribute__((vector_size(16)));
using UInt4 = uint32_t __attribute__((vector_size(16)));

// Each gives `b` where either is NaN.
#ifdef __SSE__
// GCC emits these instructions by itself only when neither operand is a constant.
inline Float4 min(Float4 a, Float4 b) { return _mm_min_ps(a, b); }
inline Float4 max(Float4 a, Float4 b) { return _mm_max_ps(a, b); }
inline Float4 sqrt(Float4 values) { return _mm_sqrt_ps(values); }
inline unsigned bits_of(Int4 truths) { return static_cast<unsigned>(_mm_movemask_ps(std::bit_cast<Float4>(truths))); }
#else
inline Float4 min(Float4 a, Float4 b) { return a < b ? a : b; }
inline Float4 max(Float4 a, Float4 b) { return a > b ? a : b; }
inline Float4 sqrt(Float4 values) {
    return Float4{std::sqrt(values[0]), std::sqrt(values[1]), std::sqrt(values[2]), std::sqrt(values[3])};
}
inline unsigned bits_of(Int4 truths) {
    return static_cast<unsigned>((truths[0] & 1) | (truths[1] & 2) | (truths[2] & 4) | (truths[3] & 8));
}
#endif

inline bool all_of(Int4 truths) { return bits_of(truths) == 0xf; }
inline Float4 splat(float value) { return Float4{value, value, value, value}; }

template <int... picks>
Float4 shuffle(Float4 values) {
    return __builtin_shufflevector(values, values, picks...);
}

/// Gives `minimum` for NaN.
inline Float4 clamp(Float4 values, float minimum, float maximum) {
    return min(max(values, splat(minimum)), splat(maximum));
}

inline Int4 truncate(Float4 values) { return __builtin_convertvector(values, Int4); }
inline Float4 to_floats(Int4 values) { return __builtin_convertvector(values, Float4); }

inline Float4 abs(Float4 values) { return std::bit_cast<Float4>(std::bit_cast<Int4>(values) & 0x7fffffff); }
inline Int4 nan_mask(Float4 values) { return values != values; }  // NOLINT(*-redundant-expression)

/// The result is broadcast to all four lanes.
inline Float4 horizontal_max(Float4 values) {
    values = max(values, __builtin_shufflevector(values, values, 2, 3, 0, 1));
    return max(values, __builtin_shufflevector(values, values, 1, 0, 3, 2));
}

/// 2^x from + and * alone, to within a few parts in ten million and exact for whole numbers. From -126 to 127.
/// It takes a vector of any width, by reference since a wide one is passed by value differently with AVX.
template <class Floats>
[[gnu::always_inline]] inline void fast_exp2_in_place(Floats& x) {
    using Ints = decltype(x < 0);
    const Ints biased = __builtin_convertvector(x + 127.5F, Ints);
    const Floats r = (x - __builtin_convertvector(biased - 127, Floats)) * std::numbers::ln2_v<float>;
    const Floats r2 = r * r;
    const Floats low = (1 + r) + r2 * (1.F / 2 + r * (1.F / 6));
    const Floats high = (1.F / 24 + r * (1.F / 120)) + r2 * (1.F / 720);
    x = (low + r2 * r2 * high) * __builtin_bit_cast(Floats, biased << 23);
}

inline Float4 fast_exp2(Float4 x) {
    fast_exp2_in_place(x);
    return x;
}

/// Loads each Vec2 as one 64-bit value, which GCC does not do by itself.
inline Float4 float4_of(Vec2 first, Vec2 second) {
    using TwoPairs = double __attribute__((vector_size(16)));
    return std::bit_cast<Float4>(TwoPairs{std::bit_cast<double>(first), std::bit_cast<double>(second)});
}

/// Their x and y.
inline Float4 float4_of(const Position& first, const Position& second) {
    std::array<Vec2, 2> flat;
    std::memcpy(static_cast<void*>(flat.data()), &first, sizeof(Vec2));
    std::memcpy(static_cast<void*>(&flat[1]), &second, sizeof(Vec2));
    return float4_of(flat[0], flat[1]);
}

/// For a Vec2 that was just computed, whose x and y are still in separate registers.
inline Float4 splat_pair(Vec2 pair) { return Float4{pair.x, pair.y, pair.x, pair.y}; }

/// Writes the low two lanes with one store.
inline void store_low_pair(Vec2& to, Float4 pairs) { std::memcpy(static_cast<void*>(&to), &pairs, sizeof to); }

/// Leaves the height as it is.
inline void store_low_pair(Position& to, Float4 pairs) { std::memcpy(static_cast<void*>(&to), &pairs, sizeof(Vec2)); }

/// The squared length of each pair, in both of its lanes.
inline Float4 lengths_squared(Float4 pairs) {
    const Float4 squares = pairs * pairs;
    return squares + __builtin_shufflevector(squares, squares, 1, 0, 3, 2);
}

inline Float4 float4_of(const Aabb2& box) { return float4_of(box.low, box.high); }
inline Aabb2 aabb_of(Float4 corners) { return {{corners[0], corners[1]}, {corners[2], corners[3]}}; }

}  // namespace hearsay
