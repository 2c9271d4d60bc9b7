#pragma once

#include <array>
#include <cstddef>

#include "core/math/vec2.hpp"

namespace hearsay {

/// Turns to try, smallest first: 0, then 30 degrees to either side, and so on round the circle. For `rotated`.
inline constexpr auto fan = [] {
    constexpr float root3_half = 0.8660254F;
    return std::to_array<Vec2>({{1, 0},
                                {root3_half, 0.5F},
                                {root3_half, -0.5F},
                                {0.5F, root3_half},
                                {0.5F, -root3_half},
                                {0, 1},
                                {0, -1},
                                {-0.5F, root3_half},
                                {-0.5F, -root3_half},
                                {-root3_half, 0.5F},
                                {-root3_half, -0.5F},
                                {-1, 0}});
}();

/// How many of them are of 90 degrees or less.
constexpr size_t fan_not_back = 7;

}  // namespace hearsay
