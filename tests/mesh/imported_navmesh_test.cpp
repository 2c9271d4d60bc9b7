#include <cstdlib>
#include <filesystem>
#include <map>
#include <numeric>

#include "mesh/sample_level.hpp"
#include "space/pathfinding/path_finder.hpp"

namespace hearsay {
namespace {

Vec3 centre_of(const Triangle& triangle) { return (triangle.a + triangle.b + triangle.c) * (1.F / 3); }

/// Whether a body that slides towards each waypoint of the path in turn ends at the goal.
bool walks(const Terrain& terrain, Vec3 from, Vec3 to) {
    const MeshTerrain& ground = *terrain.mesh();
    constexpr float stride_m = 0.15F;
    std::vector<Position> waypoints;
    Position at = ground.position_of(from);
    if (!PathFinder(terrain, {}).find({at, ground.position_of(to)}, waypoints).found) return false;
    for (const Position waypoint : waypoints) {
        for (int steps = static_cast<int>(length(at - waypoint) / stride_m) + 10; steps > 0; --steps) {
            const float left_m = length(at - waypoint);
            if (left_m < 0.005F) break;
            at = ground.slide(at, direction_or(waypoint - at, {}) * std::min(left_m, stride_m));
        }
    }
    return distance_3d(at.point(), to) < 0.2F;
}

bool walks(const ObjWriter& obj, Vec3 from, Vec3 to) {
    return walks(Terrain(ground_of(obj.text(), {.is_navmesh = true})), from, to);
}

TEST(ImportedNavMesh, ItsGroundEndsExactlyAtItsEdges) {
    const auto ground = ground_of(ObjWriter().ramp({0.03F, 0, 0}, {4, 0.2F, 0}).text(), {.is_navmesh = true});
    EXPECT_TRUE(ground->fits(ground->position_of({0.035F, 0.195F, 0})));
    EXPECT_FALSE(ground->fits(ground->position_of({0.005F, 0.1F, 0})));
    EXPECT_NEAR(ground->largest_region().area_m2(), 3.97 * 0.2, 1e-4);
}

TEST(ImportedNavMesh, PolygonsJoinWhereTheirEdgesMeetWithinAStep) {
    const auto reaches = [](float gap_m, float z) {
        ObjWriter obj;
        obj.ramp({0, 0, 0}, {4, 4, 0}).ramp({4 + gap_m, 3, z}, {8, 6, z});
        return walks(obj, {1, 1, 0}, {7, 5, z}) && walks(obj, {7, 5, z}, {1, 1, 0});
    };
    EXPECT_TRUE(reaches(0, 0));
    EXPECT_TRUE(reaches(0.004F, 0.4F));
    EXPECT_FALSE(reaches(0.05F, 0));
    EXPECT_FALSE(reaches(0, 0.7F));
}

TEST(ImportedNavMesh, WindingDuplicatesAndSliversDoNotMatter) {
    ObjWriter obj;
    obj.ramp({0, 0, 0}, {2, 2, 0}).ramp({4, 0, 0}, {2, 2, 0});
    obj.face({{0, 0, 0}, {0, 2, 0}, {2, 2, 0}, {2, 0, 0}});
    obj.face({{2, 0, 0}, {2.0001F, 1, 0}, {2, 2, 0}});
    EXPECT_TRUE(walks(obj, {0.5F, 1, 0}, {3.5F, 1, 0}));
}

TEST(ImportedNavMesh, OneTooLargeForANavTileIsStillOnePiece) {
    std::vector<Triangle> triangles;
    for (int cell = 0; cell < 100 * 100; ++cell) {
        const int row = cell / 100;
        const Vec3 low{static_cast<float>(cell % 100), static_cast<float>(row), 0};
        if (row == 50 && low.x < 95) continue;
        triangles.push_back({low, low + Vec3{1, 0, 0}, low + Vec3{1, 1, 0}});
        triangles.push_back({low, low + Vec3{1, 1, 0}, low + Vec3{0, 1, 0}});
    }
    const Terrain terrain(std::make_shared<const MeshTerrain>(triangles, MeshSettings{.is_navmesh = true}));
    EXPECT_EQ(terrain.mesh()->nav_mesh().regions(), 1);
    EXPECT_TRUE(walks(terrain, {1.3F, 1.1F, 0}, {2.2F, 98.6F, 0}));
}

/// A number for each triangle, which is equal for those that shared edges join.
std::vector<size_t> pieces_of(std::span<const Triangle> triangles) {
    std::vector<size_t> pieces(triangles.size());
    std::iota(pieces.begin(), pieces.end(), 0);
    std::map<std::array<float, 3>, size_t> by_edge_middle;
    for (size_t at = 0; at < triangles.size(); ++at) {
        const auto [a, b, c] = triangles[at];
        for (const Vec3 sum : {a + b, b + c, c + a}) {
            const size_t other = by_edge_middle.try_emplace({sum.x, sum.y, sum.z}, at).first->second;
            std::ranges::replace(pieces, size_t{pieces[at]}, size_t{pieces[other]});
        }
    }
    return pieces;
}

class PublicNavMeshes : public testing::TestWithParam<const char*> {};

/// Every pair is searched when HEARSAY_LONG_TESTS is set, and otherwise a sample. A smaller sample is walked.
TEST_P(PublicNavMeshes, EveryPairOfJoinedTrianglesHasAPath) {
    const char* named = std::getenv("HEARSAY_TEST_DATA");
    if (named == nullptr || *named == '\0') GTEST_SKIP() << "HEARSAY_TEST_DATA is not set";
    std::filesystem::path folder = named;
    if (std::filesystem::exists(folder / "data")) folder /= "data";
    Files files;
    const Level level = load_level({.file = folder / "levels" / GetParam(), .mesh = {.is_navmesh = true}}, files);
    const MeshTerrain& ground = *level.terrain.mesh();
    const std::span<const Triangle> triangles = ground.triangles();
    const std::vector<size_t> pieces = pieces_of(triangles);
    const int searched_one_in = std::getenv("HEARSAY_LONG_TESTS") == nullptr ? 97 : 1;
    std::vector<Position> places;
    std::vector<uint32_t> regions;
    for (const Triangle& triangle : triangles) {
        places.push_back(ground.position_of(centre_of(triangle)));
        regions.push_back(ground.region_at(places.back()).value());
    }
    const PathFinder finder(level.terrain, {});
    std::vector<Position> waypoints;
    int pairs = 0;
    for (size_t one = 0; one < triangles.size(); ++one) {
        for (size_t other = 0; other < one; ++other) {
            if (pieces[one] != pieces[other]) continue;
            ++pairs;
            ASSERT_TRUE(
                regions[one] == regions[other] &&
                (pairs % searched_one_in != 0 || finder.find({places[one], places[other]}, waypoints).found) &&
                (pairs % 197 != 0 || walks(level.terrain, centre_of(triangles[one]), centre_of(triangles[other]))))
                << "triangles " << one << " and " << other;
        }
    }
    EXPECT_GT(pairs, 10000);
}

INSTANTIATE_TEST_SUITE_P(Files, PublicNavMeshes, testing::Values("level.nav.glb", "yuka-navmesh.glb"));

}  // namespace
}  // namespace hearsay
