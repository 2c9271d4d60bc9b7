#include "space/mesh/flat_floors.hpp"

#include <algorithm>

#include "core/math/exact_math.hpp"

namespace hearsay {
namespace {

/// Whether an edge of the polygon has the whole triangle outside it, as seen from above.
bool lies_beside(const Triangle& triangle, const NavPolygon& polygon) {
    Vec2 from = polygon.corners().back().flat();
    for (const Vec3 corner : polygon.corners()) {
        const auto is_outside = [&](Vec3 point) { return cross(corner.flat() - from, point.flat() - from) > 0; };
        if (is_outside(triangle.a) && is_outside(triangle.b) && is_outside(triangle.c)) return true;
        from = corner.flat();
    }
    return false;
}

float flat_floor_of(const NavPolygon& polygon, const TriangleBvh& solid, float within_m) {
    const auto [low, high] = polygon.bounds;
    float floor = not_a_number;
    float underside = -infinity;
    const auto is_level = [&](const Triangle& it) {
        const float up = it.normal().z;
        if (up == 0 || lies_beside(it, polygon)) return true;
        if (up < 0) {
            underside = std::max({underside, it.a.z, it.b.z, it.c.z});
            return true;
        }
        if (std::isnan(floor)) floor = it.a.z;
        return it.a.z == floor && it.b.z == floor && it.c.z == floor;
    };
    const bool is_flat = solid.all_in({low - Vec3{0, 0, within_m}, high + Vec3{0, 0, within_m}}, is_level);
    return is_flat && underside <= floor && floor >= high.z - within_m && floor <= low.z + within_m ? floor
                                                                                                    : not_a_number;
}

}  // namespace

std::vector<float> find_flat_floors(const NavMesh& nav, const TriangleBvh& solid, float within_m) {
    std::vector<float> floors;
    floors.reserve(nav.polygons().size());
    for (const NavPolygon& polygon : nav.polygons()) floors.push_back(flat_floor_of(polygon, solid, within_m));
    return floors;
}

}  // namespace hearsay
