#pragma once

#include <algorithm>
#include <cmath>

#include "hearsay/client/vec3.hpp"
#include "hearsay/v1/geometry.pb.h"

namespace hearsay::client {

inline Vec3 point_of(const v1::Vec3& given) { return {given.x(), given.y(), given.z()}; }

inline Vec3 between(Vec3 a, Vec3 b, float share) {
    return {a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, a.z + (b.z - a.z) * share};
}

inline float flat_distance(Vec3 a, Vec3 b) { return std::hypot(a.x - b.x, a.y - b.y); }

/// The point of a line that is nearest as seen from above.
inline Vec3 nearest_on_line(Vec3 a, Vec3 b, Vec3 point) {
    const float dx = b.x - a.x, dy = b.y - a.y;
    const float share = ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy);
    return between(a, b, share > 0 ? std::min(share, 1.F) : 0);
}

}  // namespace hearsay::client
