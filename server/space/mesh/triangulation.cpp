#include "space/mesh/triangulation.hpp"

#include <algorithm>

namespace hearsay {
namespace {

Vec3 normal_of_face(const std::vector<Vec3>& corners) {
    Vec3 sum;
    for (size_t i = 2; i < corners.size(); ++i) sum = sum + Triangle{corners[0], corners[i - 1], corners[i]}.normal();
    return sum;
}

/// Whether the corner is convex and its triangle holds no other corner, so that it can be clipped.
bool is_ear(const Triangle& ear, const std::vector<Vec3>& corners, Vec3 normal) {
    const auto turn = [&](Vec3 a, Vec3 b, Vec3 c) { return dot_3d(Triangle{a, b, c}.normal(), normal); };
    const auto is_inside = [&](Vec3 it) {
        return it != ear.a && it != ear.b && it != ear.c && turn(ear.a, ear.b, it) >= 0 &&
               turn(ear.b, ear.c, it) >= 0 && turn(ear.c, ear.a, it) >= 0;
    };
    const float bend = turn(ear.a, ear.b, ear.c);
    return bend == 0 || (bend > 0 && std::ranges::none_of(corners, is_inside));
}

}  // namespace

void triangulate(std::vector<Vec3>& corners, std::vector<Triangle>& triangles) {
    const Vec3 normal = normal_of_face(corners);
    size_t misses = 0;
    for (size_t at = 1; corners.size() >= 3; at %= corners.size()) {
        const size_t count = corners.size();
        const Triangle ear{corners[(at + count - 1) % count], corners[at], corners[(at + 1) % count]};
        // A self-intersecting face may have no ear. Its remaining corners are then clipped in order.
        if (count > 3 && misses < count && !is_ear(ear, corners, normal)) {
            ++misses;
            ++at;
            continue;
        }
        if (misses < count) misses = 0;
        if (ear.normal() != Vec3{}) triangles.push_back(ear);
        corners.erase(corners.begin() + static_cast<ptrdiff_t>(at));
    }
}

}  // namespace hearsay
