#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <numbers>

#include "core/vec2.hpp"

#ifdef __SSE__
#include <xmmintrin.h>
#endif

namespace hearsay {

/// Four floats in one register, for sums on a box's corners. Written one by one, those compile to many branches.
using Four = float __attribute__((vector_size(16)));
using FourInts = int32_t __attribute__((vector_size(16)));
using FourWords = uint32_t __attribute__((vector_size(16)));

// Each gives `b` where either is NaN.
#ifdef __SSE__
// GCC finds these instructions by itself only where neither side is a constant.
inline Four lesser(Four a, Four b) { return _mm_min_ps(a, b); }
inline Four greater(Four a, Four b) { return _mm_max_ps(a, b); }
inline Four root_of(Four values) { return _mm_sqrt_ps(values); }
inline unsigned bits_of(FourInts truths) { return static_cast<unsigned>(_mm_movemask_ps(std::bit_cast<Four>(truths))); }
#else
inline Four lesser(Four a, Four b) { return a < b ? a : b; }
inline Four greater(Four a, Four b) { return a > b ? a : b; }
inline Four root_of(Four values) {
    return Four{std::sqrt(values[0]), std::sqrt(values[1]), std::sqrt(values[2]), std::sqrt(values[3])};
}
inline unsigned bits_of(FourInts truths) {
    return static_cast<unsigned>((truths[0] & 1) | (truths[1] & 2) | (truths[2] & 4) | (truths[3] & 8));
}
#endif

inline bool all_of(FourInts truths) { return bits_of(truths) == 0xf; }
inline Four four_times(float value) { return Four{value, value, value, value}; }

template <int... picks>
Four picked(Four values) {
    return __builtin_shufflevector(values, values, picks...);
}

/// Gives `minimum` for NaN.
inline Four within(Four values, float minimum, float maximum) {
    return lesser(greater(values, four_times(minimum)), four_times(maximum));
}

inline FourInts whole(Four values) { return __builtin_convertvector(values, FourInts); }
inline Four as_floats(FourInts values) { return __builtin_convertvector(values, Four); }

inline Four magnitudes(Four values) { return std::bit_cast<Four>(std::bit_cast<FourInts>(values) & 0x7fffffff); }
inline FourInts are_not_numbers(Four values) { return values != values; }  // NOLINT(*-redundant-expression)

/// In all four.
inline Four horizontal_max(Four values) {
    values = greater(values, __builtin_shufflevector(values, values, 2, 3, 0, 1));
    return greater(values, __builtin_shufflevector(values, values, 1, 0, 3, 2));
}

/// 2^x from + and * alone, to within a few parts in ten million and exact for whole numbers. From -126 to 127.
inline Four rough_exp2(Four x) {
    const FourInts biased = whole(x + 127.5F);
    const Four r = (x - as_floats(biased - 127)) * std::numbers::ln2_v<float>;
    const Four r2 = r * r;
    const Four low = (1 + r) + r2 * (1.F / 2 + r * (1.F / 6));
    const Four high = (1.F / 24 + r * (1.F / 120)) + r2 * (1.F / 720);
    return (low + r2 * r2 * high) * std::bit_cast<Four>(biased << 23);
}

/// Each pair goes in as one piece, which GCC does not see by itself.
inline Four four_of(Vec2 first, Vec2 second) {
    using TwoPairs = double __attribute__((vector_size(16)));
    return std::bit_cast<Four>(TwoPairs{std::bit_cast<double>(first), std::bit_cast<double>(second)});
}

/// For a pair that has just been worked out, and so is not in one piece.
inline Four twice(Vec2 pair) { return Four{pair.x, pair.y, pair.x, pair.y}; }

/// Stores the first pair, in one step.
inline void put_first(Vec2& to, Four pairs) { std::memcpy(static_cast<void*>(&to), &pairs, sizeof to); }

/// The squared length of each pair, twice over.
inline Four lengths_squared(Four pairs) {
    const Four squares = pairs * pairs;
    return squares + __builtin_shufflevector(squares, squares, 1, 0, 3, 2);
}

inline Four four_of(const Box& box) { return four_of(box.low, box.high); }
inline Box box_of(Four corners) { return {{corners[0], corners[1]}, {corners[2], corners[3]}}; }

}  // namespace hearsay
