#include "hearsay/client/polygon.hpp"

#include <limits>

#include "geometry.hpp"

namespace hearsay::client {
namespace {

/// `i` and `j` count the parts of one triangle's sides.
float height_offset_m(const Polygon& polygon, size_t triangle, float i, float j) {
    const size_t parts = polygon.subdivisions;
    const size_t row = std::min(static_cast<size_t>(j), parts - 1);
    const size_t column = std::min(static_cast<size_t>(i), parts - 1 - row);
    const size_t first = triangle * (parts + 1) * (parts + 2) / 2 + row * (2 * parts + 3 - row) / 2 + column;
    const size_t above = first + parts + 1 - row;
    const auto metres = [&](size_t at) { return static_cast<float>(polygon.height_offsets_cm[at]) / 100; };
    const float u = i - static_cast<float>(column), v = j - static_cast<float>(row);
    if (u + v <= 1 || column + row == parts - 1)
        return metres(first) * (1 - u - v) + metres(first + 1) * u + metres(above) * v;
    return metres(above + 1) * (u + v - 1) + metres(first + 1) * (1 - v) + metres(above) * (1 - u);
}

}  // namespace

Vec3 Polygon::nearest_to(Vec3 point) const {
    Vec3 nearest = point;
    float nearest_m = std::numeric_limits<float>::infinity();
    for (size_t at = 0; at < corners.size(); ++at) {
        const Vec3 a = corners[at], b = corners[(at + 1) % corners.size()];
        if ((b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x) <= 0) continue;
        const Vec3 on_edge = nearest_on_line(a, b, point);
        if (const float away_m = flat_distance(on_edge, point); away_m < nearest_m) {
            nearest_m = away_m;
            nearest = on_edge;
        }
    }
    return nearest;
}

float Polygon::height_at(float x, float y) const {
    const Vec3 a = corners[0];
    const auto parts = static_cast<float>(subdivisions);
    float height = a.z, best_depth = -std::numeric_limits<float>::infinity();
    for (size_t at = 2; at < corners.size(); ++at) {
        const Vec3 b = corners[at - 1], c = corners[at];
        const float area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
        float to_b = ((x - a.x) * (c.y - a.y) - (y - a.y) * (c.x - a.x)) / area;
        float to_c = ((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x)) / area;
        const float depth = std::min({to_b, to_c, 1 - to_b - to_c});
        if (!std::isfinite(to_b + to_c) || depth <= best_depth) continue;
        best_depth = depth;
        to_b = std::clamp(to_b, 0.F, 1.F);
        to_c = std::clamp(to_c, 0.F, 1 - to_b);
        height = a.z + to_b * (b.z - a.z) + to_c * (c.z - a.z);
        if (subdivisions > 0) height += height_offset_m(*this, at - 2, to_b * parts, to_c * parts);
    }
    return height;
}

}  // namespace hearsay::client
