#pragma once

#include <bit>
#include <cstdint>

#include "core/vec2.hpp"

namespace hearsay {

/// Four floats in one register, for sums on a box's corners. Written one by one, those compile to many branches.
using Four = float __attribute__((vector_size(16)));
using FourInts = int32_t __attribute__((vector_size(16)));

// Each gives `b` where either is NaN.
#ifdef __SSE__
// GCC finds these instructions by itself only where neither side is a constant.
inline Four lesser(Four a, Four b) { return __builtin_ia32_minps(a, b); }
inline Four greater(Four a, Four b) { return __builtin_ia32_maxps(a, b); }
inline bool all_of(FourInts truths) { return __builtin_ia32_movmskps(std::bit_cast<Four>(truths)) == 0xf; }
#else
inline Four lesser(Four a, Four b) { return a < b ? a : b; }
inline Four greater(Four a, Four b) { return a > b ? a : b; }
inline bool all_of(FourInts truths) { return (truths[0] & truths[1] & truths[2] & truths[3]) != 0; }
#endif

inline Four four_times(float value) { return Four{value, value, value, value}; }

/// Gives `least` for NaN.
inline Four within(Four values, float least, float most) {
    return lesser(greater(values, four_times(least)), four_times(most));
}

inline FourInts whole(Four values) { return __builtin_convertvector(values, FourInts); }
inline Four four_of(Vec2 first, Vec2 second) { return Four{first.x, first.y, second.x, second.y}; }
inline Four four_of(const Box& box) { return four_of(box.low, box.high); }
inline Box box_of(Four corners) { return {{corners[0], corners[1]}, {corners[2], corners[3]}}; }

}  // namespace hearsay
