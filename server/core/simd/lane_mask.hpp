#pragma once

#include <bit>
#include <cstdint>

namespace hearsay {

/// One bit for each of 64 lanes.
using LaneMask = uint64_t;
constexpr int lane_count = 64;

constexpr LaneMask lane_bit(int lane) { return LaneMask{1} << static_cast<unsigned>(lane); }
constexpr LaneMask first_lanes(int count) { return count >= lane_count ? ~LaneMask{0} : lane_bit(count) - 1; }
constexpr bool has_lane(LaneMask lanes, int lane) { return (lanes & lane_bit(lane)) != 0; }
constexpr void set_lane(LaneMask& lanes, int lane, bool value) {
    lanes = (lanes & ~lane_bit(lane)) | (value ? lane_bit(lane) : 0);
}

/// `&&` without short-circuiting, for operands that the branch predictor would often miss.
constexpr bool both(bool a, bool b) { return (static_cast<int>(a) & static_cast<int>(b)) != 0; }

template <class Visit>
constexpr void for_each_lane(LaneMask lanes, Visit&& visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(std::countr_zero(lanes));
}

}  // namespace hearsay
