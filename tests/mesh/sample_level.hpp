#pragma once

#include <sstream>

#include "space/map_files.hpp"
#include "space/mesh/level_parts.hpp"
#include "space/mesh/mesh_terrain.hpp"
#include "space/mesh/obj_reader.hpp"

namespace hearsay {

/// Writes an OBJ file whose z is up.
class ObjWriter {
public:
    ObjWriter& face(std::initializer_list<Vec3> corners) {
        for (const Vec3 corner : corners) text_ << "v " << corner.x << ' ' << corner.y << ' ' << corner.z << '\n';
        text_ << 'f';
        for (size_t back = corners.size(); back > 0; --back) text_ << " -" << back;
        text_ << '\n';
        return *this;
    }
    /// From height `a.z` at `a.x` to `b.z` at `b.x`.
    ObjWriter& ramp(Vec3 a, Vec3 b) { return face({a, {b.x, a.y, b.z}, b, {a.x, b.y, a.z}}); }
    ObjWriter& wall(Vec3 a, Vec3 b) { return face({a, {b.x, b.y, a.z}, b, {a.x, a.y, b.z}}); }
    ObjWriter& block(Vec3 a, Vec3 b) {
        ramp({a.x, a.y, b.z}, b).wall(a, {b.x, a.y, b.z}).wall(a, {a.x, b.y, b.z});
        return wall({b.x, a.y, a.z}, b).wall({a.x, b.y, a.z}, b);
    }
    std::string text() const { return text_.str(); }

private:
    std::ostringstream text_;
};

inline std::vector<Triangle> read_obj(std::string_view text, const std::string& path, const MeshSettings& settings) {
    LevelGeometry geometry;
    read_obj(text, path, part_to_world(MapSource{.mesh = settings}.file_as_part(), MapFormat::obj), geometry);
    return geometry.triangles;
}

inline std::shared_ptr<const MeshTerrain> ground_of(const std::string& obj, MeshSettings settings = {},
                                                    const BakeCache& cache = BakeCache({})) {
    settings.up = MeshSettings::Up::z;
    return std::make_shared<const MeshTerrain>(read_obj(obj, "level.obj", settings), settings, BakeOptions{cache});
}

/// A yard 20 m square around the origin, at height 100. Its east half has a deck 3 m up, which a ramp reaches from the
/// west along the north side, and steps along the south. A wall stands on the yard under the deck, and an island
/// floats.
inline std::string two_storeys() {
    ObjWriter obj;
    obj.ramp({-10, -10, 100}, {10, 10, 100}).ramp({0, -10, 103}, {10, 10, 103}).ramp({-6, -10, 100}, {0, -8, 103});
    for (int step = 1; step <= 12; ++step) {
        const auto up = static_cast<float>(step);
        obj.block({(up - 13) * 0.3F, 8, 100}, {(up - 12) * 0.3F, 10, 100 + up * 0.25F});
    }
    return obj.block({4, -3, 100}, {4.2F, 3, 102.9F}).ramp({-9, -2, 106}, {-5, 2, 106}).text();
}

/// Floors 2 m square, every 3 m up.
inline std::string stacked_floors(int storeys) {
    ObjWriter obj;
    for (int storey = 0; storey < storeys; ++storey) {
        const auto z = static_cast<float>(3 * storey);
        obj.ramp({0, 0, z}, {2, 2, z});
    }
    return obj.text();
}

inline const Terrain& two_storey_terrain() {
    static const Terrain terrain(ground_of(two_storeys()));
    return terrain;
}

}  // namespace hearsay
