#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/vec2.hpp"

namespace hearsay {

/// Four floats in one register, for sums on a box's corners. Written one by one, those compile to many branches.
using Four = float __attribute__((vector_size(16)));
using FourInts = int32_t __attribute__((vector_size(16)));

// Each gives `b` where either is NaN.
inline Four lesser(Four a, Four b) { return a < b ? a : b; }
inline Four greater(Four a, Four b) { return a > b ? a : b; }

inline bool all_of(FourInts truths) {
    const auto halves = std::bit_cast<std::array<int64_t, 2>>(truths);
    return (halves[0] & halves[1]) == -1;
}

inline FourInts whole(Four values) { return __builtin_convertvector(values, FourInts); }
inline Four four_of(Vec2 first, Vec2 second) { return Four{first.x, first.y, second.x, second.y}; }
inline Four four_of(const Box& box) { return four_of(box.low, box.high); }
inline Box box_of(Four corners) { return {{corners[0], corners[1]}, {corners[2], corners[3]}}; }

}  // namespace hearsay
