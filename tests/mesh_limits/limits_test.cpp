#include "core/math/exact_math.hpp"
#include "mesh/sample_level.hpp"
#include "space/pathfinding/path_finder.hpp"

namespace hearsay {
namespace {

/// Each storey is cut into eight aisles, which are open at the south end.
std::string tower_of_aisles(int storeys) {
    ObjWriter obj;
    for (int storey = 0; storey < storeys; ++storey) {
        const auto z = static_cast<float>(3 * storey);
        obj.ramp({0.2F, 0.2F, z}, {12.2F, 5, z});
        for (int wall = 1; wall < 8; ++wall) {
            const float x = 0.2F + 1.5F * static_cast<float>(wall);
            obj.wall({x, 0.2F, z}, {x, 3, z + 2.5F});
        }
    }
    return obj.text();
}

// A block is 140 cells wide, and 17 storeys are the last whose runs of ground in a row number fewer than that.
TEST(MeshLimits, EveryStoreyOfATowerWithManyRoomsInARowIsLikeALoneOne) {
    const size_t polygons_in_one = ground_of(tower_of_aisles(1))->nav_mesh().polygons().size();
    for (const int storeys : {17, 18, 40}) {
        const auto tower = ground_of(tower_of_aisles(storeys));
        EXPECT_EQ(tower->nav_mesh().regions(), storeys);
        EXPECT_EQ(tower->nav_mesh().polygons().size(), polygons_in_one * storeys);
    }
}

TEST(MeshLimits, GroundInMorePiecesThanRecastCanNumberIsRefusedWithItsLocation) {
    ObjWriter obj;
    for (int storey = 0; storey < 63; ++storey) {
        const auto z = static_cast<float>(3 * storey);
        obj.ramp({0, 0, z}, {255, 255, z});
        for (int line = 1; line < 25; ++line) {
            const auto at = static_cast<float>(10 * line + 1);
            obj.wall({at, 0, z}, {at, 255, z + 1}).wall({0, at, z}, {255, at, z + 1});
        }
    }
    EXPECT_THAT(refusal_of([&] { ground_of(obj.text(), {.cell_m = 2}); }),
                testing::HasSubstr("around [128, 128], where its ground is in too many pieces"));
}

TEST(MeshLimits, EveryStoreyHasGroundOrTheLevelIsRefusedWithTheCause) {
    EXPECT_EQ(ground_of(stacked_floors(63))->storeys_at({1, 1}).size(), 63);
    EXPECT_THAT(
        refusal_of([] { ground_of(stacked_floors(64)); }),
        testing::AllOf(testing::HasSubstr("more than 63 storeys over [0, 0]"), testing::HasSubstr("height 189")));
}

TEST(MeshLimits, AWayThatTakesMoreNodesThanDetourHasIsFound) {
    // One corridor winds through 200 rows, and baffles cut it into many polygons.
    constexpr int rows = 200;
    constexpr float side_m = 2 * rows;
    ObjWriter obj;
    obj.ramp({0, 0, 0}, {side_m, side_m, 0});
    for (int row = 0; row < rows; ++row) {
        const float y = static_cast<float>(2 * row) + 0.15F;
        if (row > 0) obj.wall({row % 2 == 1 ? 0 : 2.5F, y, 0}, {row % 2 == 1 ? side_m - 2 : side_m, y, 2});
        for (int baffle = 2; baffle < rows - 1; ++baffle) {
            const Vec3 foot{static_cast<float>(2 * baffle) + 0.15F, baffle % 2 == 1 ? y + 1.4F : y, 0};
            obj.wall(foot, foot + Vec3{0, 0.6F, 2});
        }
    }
    const Terrain terrain(ground_of(obj.text(), {.radius_m = 0.25F, .cell_m = 0.25F}));
    ASSERT_GT(terrain.mesh()->nav_mesh().polygons().size(), 70'000);
    Position from = terrain.position_of({1, 1, 0});
    const Position goal = terrain.position_of({1, side_m - 1, 0});
    std::vector<Position> corners;
    ASSERT_TRUE(PathFinder(terrain, {}).find({from, goal, 0.25F}, corners).found);
    EXPECT_EQ(corners.back(), goal);
    double length_m = 0;
    for (const Position to : corners) length_m += length(std::exchange(from, to) - to);
    EXPECT_NEAR(length_m, (rows - 1) * side_m, 0.05 * rows * side_m) << "it runs the length of every row but the last";
}

}  // namespace
}  // namespace hearsay
