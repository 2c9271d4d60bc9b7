#include <thread>

#include "core/math/exact_math.hpp"
#include "mesh/sample_level.hpp"
#include "space/pathfinding/path_finder.hpp"

namespace hearsay {
namespace {

class Storeys : public testing::Test {
protected:
    static const Terrain& terrain() { return two_storey_terrain(); }
    static Position at(float x, float y, float z) { return terrain().position_of({x, y, z}); }
    static float z_of(Position position) { return position.z; }
    static Position anywhere(uint64_t seed) {
        return terrain().mesh()->random_position(terrain().mesh()->everywhere(), RandomKey(seed)).value_or(Position{});
    }
    static std::pair<std::vector<Position>, uint32_t> path(Position from, Position to, float reach_m = 0) {
        std::vector<Position> corners;
        const PathResult result = PathFinder(terrain(), {}).find({from, to, 0.3F, reach_m}, corners);
        return {corners, result.work};
    }
};

TEST_F(Storeys, ABatchOfLinesIsSeenAsEachIsAlone) {
    std::array<std::array<float, lane_count>, 6> rows{};
    LaneMask seen = 0;
    for (int count = 1; count <= lane_count; ++count) {
        const Position eye = anywhere(count);
        const Position end = count % 9 == 0 ? Position{not_a_number, infinity} : anywhere(count + 100);
        for (size_t row = 0; const float value : {eye.x, eye.y, end.x, end.y, eye.z, end.z})
            rows[row++][count - 1] = value;
        set_lane(seen, count - 1, count % 9 != 0 && terrain().mesh()->line_of_sight(eye, end));
        EXPECT_EQ(terrain().visible_mask({rows[0].data(), rows[1].data(), rows[2].data(), rows[3].data(), count,
                                          rows[4].data(), rows[5].data()}),
                  seen);
    }
    EXPECT_GT(std::popcount(seen), 8);
    EXPECT_LT(std::popcount(seen), 50);
}

TEST(Standing, ABodyStandsOnWhatIsTooLowForTheNavMeshToShow) {
    ObjWriter obj;
    obj.ramp({0, 0, 0}, {30, 8, 0}).block({20, 2, 0}, {24, 6, 0.1F});
    const auto ground = ground_of(obj.text());
    Position position = ground->ground_at({1.1F, 4, 0});
    for (int step = 0; step < 110; ++step) {
        position = ground->slide(position, {0.25F, 0});
        const Vec3 point = position.point();
        EXPECT_NEAR(point.z, point.x > 20 && point.x < 24 ? 0.1F : 0, 1e-3) << point.x;
    }
    EXPECT_GT(position.x, 28);
}

TEST_F(Storeys, APointNamesTheStoreyNearestInHeight) {
    EXPECT_EQ(terrain().mesh()->storeys_at({7, 5}).size(), 2);
    EXPECT_EQ(terrain().ground_at({7, 5, 0}).point(), (Vec3{7, 5, 100}));
    EXPECT_EQ(terrain().ground_at({7, 5, 102}).point(), (Vec3{7, 5, 103}));
    EXPECT_EQ(terrain().ground_at({7, 5, 1e30F}).point(), (Vec3{7, 5, 103}));
    EXPECT_NEAR(z_of(terrain().ground_at({-4.9F, -9, 100})), 100.55F, 0.001F);
    for (const Vec3 nowhere : {Vec3{40, 0, 100}, Vec3{infinity, 0, 100}, Vec3{7, 5, not_a_number}, Vec3{4.1F, 0, 100}})
        EXPECT_FALSE(terrain().is_walkable(terrain().position_of(nowhere)));
}

TEST_F(Storeys, AThingMayLieAgainstAWallWhereNoBodyFits) {
    EXPECT_TRUE(terrain().is_walkable(at(3.9F, 0, 100)));
    EXPECT_FALSE(terrain().fits(at(3.9F, 0, 100), 0.3F));
    EXPECT_TRUE(terrain().fits(at(3.9F, 0, 103), 0.3F));
    const std::vector<Position> way = path(at(8, 0, 100), at(3.9F, 0, 100), 1).first;
    ASSERT_FALSE(way.empty());
    EXPECT_NEAR(way.back().x, 3.6F, 0.2F);
}

TEST_F(Storeys, AFloorAndAWallHideButAnEdgeCanBeSeenOver) {
    EXPECT_FALSE(terrain().line_of_sight(at(7, 5, 100), at(7, 5, 103)));
    EXPECT_FALSE(terrain().line_of_sight(at(2, 0, 100), at(7, 0, 100)));
    EXPECT_TRUE(terrain().line_of_sight(at(2, 0, 103), at(7, 0, 103)));
    EXPECT_TRUE(terrain().line_of_sight(at(1, 0, 103), at(-4, 0, 100)));
    EXPECT_FALSE(terrain().line_of_sight(at(9, 0, 103), at(-1, 0, 100)));
}

TEST_F(Storeys, NoRaySlipsThroughTheSeamOfAFloor) {
    for (int step = 1; step < 400; ++step) {
        const float along = static_cast<float>(step) / 400;
        for (const float y : {20 * along - 10, 10 - 20 * along})
            EXPECT_FALSE(terrain().line_of_sight(at(10 * along, y, 100), at(10 * along, y, 103))) << step;
    }
}

TEST_F(Storeys, SightIsTheSameFromEitherEnd) {
    int seen = 0;
    for (uint64_t seed = 0; seed < 1000; ++seed) {
        const bool sees = terrain().line_of_sight(anywhere(seed), anywhere(seed + 1));
        EXPECT_EQ(terrain().line_of_sight(anywhere(seed + 1), anywhere(seed)), sees);
        seen += sees ? 1 : 0;
    }
    EXPECT_THAT(seen, testing::AllOf(testing::Gt(300), testing::Lt(900)));
}

TEST_F(Storeys, NoStraightLineLeadsThroughAFloor) {
    EXPECT_FALSE(terrain().can_walk(at(7, 5, 100), at(8, 5, 103), 0.3F));
    EXPECT_TRUE(terrain().can_walk(at(-8, -9, 100), at(8, -9, 103), 0.3F));
    EXPECT_FALSE(terrain().can_walk(at(-8, -9, 100), at(8, -9, 100), 0.3F));
    EXPECT_EQ(z_of(terrain().beside(at(-8, -9, 100), {8, -9})), 103);
    EXPECT_EQ(z_of(terrain().beside(at(2, 0, 100), {8, 0})), 100);
    EXPECT_EQ(z_of(terrain().beside(at(2, 0, 103), {-1, 0})), 103);
}

TEST_F(Storeys, EveryPathCanBeWalkedToItsVeryEnd) {
    int climbs = 0;
    for (uint64_t seed = 0; seed < 150; ++seed) {
        Position position = anywhere(2 * seed);
        const Position goal = anywhere(2 * seed + 1);
        climbs += z_of(goal) != z_of(position) ? 1 : 0;
        for (const Position corner : path(position, goal).first) {
            for (int step = 0; step < 200 && length(position - corner) > 0.005F; ++step) {
                const Position from = position;
                position =
                    terrain().slide(from, direction_or(corner - from, {}) * std::min(length(from - corner), 0.2F), 0);
                ASSERT_LE(std::abs(z_of(position) - z_of(from)), 0.51F) << seed;
            }
        }
        EXPECT_LT(terrain().metric()(position, goal), 0.13F) << seed;
    }
    EXPECT_GT(climbs, 40);
}

TEST_F(Storeys, NoStepOfAnyLengthLeavesTheMesh) {
    for (uint64_t seed = 0; seed < 60; ++seed) {
        Position position = anywhere(seed);
        for (int step = 0; step < 200; ++step) {
            const RandomKey key = RandomKey(seed).with(step / 20);
            position =
                terrain().slide(position, exact::direction(360 * key.unit()) * (step % 50 == 0 ? 30 : 0.3F), 0.3F);
            ASSERT_TRUE(terrain().fits(position, 0.3F)) << seed << ' ' << step;
            ASSERT_LE(z_of(position), 103);
        }
    }
}

TEST_F(Storeys, AnIslandIsRefusedAtOnceOrShotAtFromBelow) {
    const Position island = at(-5.5F, 0, 106);
    EXPECT_FALSE(terrain().are_connected(at(7, 5, 100), island));
    EXPECT_THAT(path(at(7, 5, 100), island), testing::Pair(testing::IsEmpty(), testing::Lt(100)));
    const std::vector<Position> way = path(at(7, 5, 100), island, 8).first;
    ASSERT_FALSE(way.empty());
    EXPECT_LE(terrain().metric()(way.back(), island), 8);
    EXPECT_TRUE(terrain().line_of_sight(way.back(), island));
}

TEST_F(Storeys, APathAndItsWorkOweNothingToEarlierSearchesOrOtherLevels) {
    const Terrain other(ground_of(ObjWriter().ramp({0, 0, 0}, {4, 4, 0}).text()));
    for (uint64_t seed = 0; seed < 40; ++seed) {
        decltype(path({}, {})) on_a_new_thread;
        std::thread([&] { on_a_new_thread = path(anywhere(seed), anywhere(seed / 2)); }).join();
        if (seed % 3 == 0) other.can_walk(other.position_of({1, 1, 0}), other.position_of({3, 3, 0}), 0);
        EXPECT_EQ(path(anywhere(seed), anywhere(seed / 2)), on_a_new_thread);
    }
}

TEST_F(Storeys, AnAreaCanNameOneStorey) {
    for (uint64_t seed = 0; seed < 100; ++seed) {
        const auto position = terrain().mesh()->random_position({{2, 4, 103}, {6, 7, 103}}, RandomKey(seed));
        ASSERT_TRUE(position);
        EXPECT_EQ(z_of(*position), 103);
        EXPECT_TRUE((Aabb2{{1.99F, 3.99F}, {6.01F, 7.01F}}.contains(position->flat())));
    }
    EXPECT_FALSE(terrain().mesh()->random_position({{2, 4, 101}, {6, 7, 102}}, RandomKey(0)));
}

TEST(Walker, ItsSizeDecidesWhereItCanGo) {
    ObjWriter obj;
    obj.ramp({0, 0, 0}, {12, 6, 0}).wall({4, 0, 0}, {4, 2.5F, 3}).wall({4, 3.5F, 0}, {4, 6, 3});
    obj.block({6, 0, 2}, {7, 6, 2.2F}).block({9, 0, 0}, {12, 6, 0.4F});
    const auto gets_through = [&](const MeshSettings& settings) {
        const Terrain terrain(ground_of(obj.text(), settings));
        return terrain.are_connected(terrain.position_of({2, 3, 0}), terrain.position_of({10.5F, 3, 0.4F}));
    };
    EXPECT_TRUE(gets_through({}));
    EXPECT_FALSE(gets_through({.radius_m = 0.6F}));
    EXPECT_FALSE(gets_through({.height_m = 2.3F}));
    EXPECT_FALSE(gets_through({.climb_m = 0.2F}));
}

}  // namespace
}  // namespace hearsay
