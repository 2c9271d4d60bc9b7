#include <gtest/gtest.h>

#include <array>

#include "core/math/exact_math.hpp"
#include "space/path_checks.hpp"

namespace hearsay {
namespace {

struct Found {
    PathResult result;
    std::vector<Position> waypoints;
};

Found path_on(const Terrain& terrain, const PathRequest& request) {
    Found found;
    found.result = PathFinder(terrain, std::array{request.radius}).find(request, found.waypoints);
    return found;
}

void compare_with_dijkstra(const Terrain& terrain, float radius, TestRandom& rng) {
    const int side = std::max(1, static_cast<int>(std::ceil(2 * radius)));
    const auto centre = [&](TileCoord tile) {
        return Vec2{static_cast<float>(2 * tile.x + side), static_cast<float>(2 * tile.y + side)} * 0.5F;
    };
    const auto open_tile = [&] {
        for (;;) {
            const TileCoord tile{rng.below(terrain.width()), rng.below(terrain.height())};
            if (!hits_solid(terrain, centre(tile), centre(tile), static_cast<float>(side) / 2 - slack)) return tile;
        }
    };
    const PathFinder finder(terrain, std::array{radius});
    const TileCoord start = open_tile();
    const std::vector<float> shortest = dijkstra(terrain, start, side);
    std::vector<Position> waypoints;
    for (int trip = 0; trip < 100; ++trip) {
        const TileCoord goal = open_tile();
        const PathRequest request{Position::on_tiles(centre(start)), Position::on_tiles(centre(goal)), radius};
        const float best = shortest[goal.y * terrain.width() + goal.x];
        ASSERT_EQ(finder.find(request, waypoints).found, best != infinity) << request.from << request.to << radius;
        if (side == 1) {
            ASSERT_EQ(terrain.are_connected(request.from, request.to), best != infinity);
        }
        if (best == infinity) continue;
        ASSERT_EQ(waypoints.back(), request.to);
        ASSERT_LE(checked_length(terrain, request, waypoints), best * 1.035F) << request.from << request.to << radius;
    }
}

TEST(Paths, ExistWhenDijkstraFindsOneAndAreHardlyLonger) {
    TestRandom rng(3);
    for (const float radius : {0.F, 0.3F, 0.5F, 0.7F, 1.5F, 2.2F}) {
        for (const int percent : {1, 4, 12, 25, 45}) {
            const Terrain terrain = littered(rng, radius > 1 ? 70 : 130, 40, radius > 1 ? percent / 4 : percent);
            ASSERT_NO_FATAL_FAILURE(compare_with_dijkstra(terrain, radius, rng));
        }
    }
}

/// Walks to each corner in turn, pushed about on the way, and tells whether the body got to the end in fair time.
bool arrives(const Terrain& terrain, const PathRequest& request, const std::vector<Position>& waypoints,
             TestRandom& rng) {
    const float pace = 0.2F * terrain.tile_size_m();
    Vec2 at = request.from.flat();
    for (const Position next : waypoints) {
        const Vec2 waypoint = next.flat();
        auto steps_left = static_cast<int>(1.5F * distance(at, waypoint) / pace) + 10;
        for (; distance(at, waypoint) > pace / 2; --steps_left) {
            if (steps_left == 0) return false;
            const Vec2 push = rng.below(4) == 0 ? rng.offset(pace / 3) : Vec2{};
            const Vec2 step = direction_or(waypoint - at, {}) * std::min(pace, distance(at, waypoint));
            at = terrain.slide(Position::on_tiles(at), step + push, request.radius).flat();
        }
    }
    return true;
}

TEST(Paths, AJostledBodyFollowsOneFromAnyFloorWithoutSnagging) {
    TestRandom rng(4);
    for (const float tile_size_m : {1.F, 0.6F}) {
        for (const float radius_in_tiles : {0.F, 0.1F, 0.3F, 0.5F, 0.6F, 1.F}) {
            const float radius = radius_in_tiles * tile_size_m;
            const Terrain terrain = littered(rng, 40, 40, radius_in_tiles > 0.5F ? 8 : 25, tile_size_m);
            const PathFinder finder(terrain, std::array{radius});
            std::vector<Position> waypoints;
            int found = 0;
            for (int trip = 0; trip < 200; ++trip) {
                const PathRequest request{Position::on_tiles(rng.position_on(terrain)),
                                          Position::on_tiles(rng.position_on(terrain)), radius, 2 * radius};
                if (!finder.find(request, waypoints).found) continue;
                ++found;
                if (terrain.fits(request.from, radius)) checked_length(terrain, request, waypoints);
                ASSERT_TRUE(arrives(terrain, request, waypoints, rng)) << request.from << request.to << radius;
            }
            EXPECT_GT(found, 60);
        }
    }
}

TEST(Paths, ASmallBodyFindsOneBetweenAnyTwoConnectedPoints) {
    TestRandom rng(5);
    const Terrain terrain = littered(rng, 30, 30, 35);
    for (const float radius : {0.3F, 0.5F}) {
        const PathFinder finder(terrain, std::array{radius});
        std::vector<Position> waypoints;
        for (int trip = 0; trip < 2000; ++trip) {
            const PathRequest request{Position::on_tiles(rng.position_on(terrain)),
                                      Position::on_tiles(rng.position_on(terrain)), radius, 1.5F * radius};
            if (!terrain.are_connected(request.from, request.to)) continue;
            ASSERT_TRUE(finder.find(request, waypoints).found) << request.from << request.to << radius;
        }
    }
}

TEST(Paths, AClearLineHasNoCorner) {
    EXPECT_EQ(path_on(drawn("....\n...."), {{0.4, 0.6}, {3.2, 1.1}, 0.3}).waypoints,
              (std::vector<Position>{{3.2, 1.1}}));
}

TEST(Paths, BendNearTheWallThatTheyAvoid) {
    std::vector<Tile> tiles(size_t{100} * 50);
    tiles[20 * 100 + 45] = Tile::wall;
    const Terrain terrain(100, 50, 1, std::move(tiles));
    const PathRequest request{{0.5, 0.5}, {90.5, 40.5}, 0.3};
    EXPECT_LT(checked_length(terrain, request, path_on(terrain, request).waypoints),
              1.01F * length(request.from - request.to));
}

TEST(Paths, ABodyThatOverlapsAWallFirstStepsOutOfIt) {
    EXPECT_EQ(path_on(drawn("#...\n#..."), {{1, 1}, {3.5, 0.5}, 0.25}).waypoints,
              (std::vector<Position>{{1.25, 1}, {3.5, 0.5}}));
}

TEST(Paths, NeverPassBetweenWallsThatTouchAtACorner) {
    EXPECT_FALSE(path_on(drawn(".#\n#."), {{0.5, 0.5}, {1.5, 1.5}, 0}).result.found);
}

TEST(Paths, ALargeBodyTakesTheWideGap) {
    const Terrain terrain = drawn(".......\n...#...\n...#...\n.......\n.......");
    const PathRequest small{{1, 1}, {6, 1}, 0.5};
    const PathRequest large{{1, 1}, {6, 1}, 0.9};
    EXPECT_LT(checked_length(terrain, small, path_on(terrain, small).waypoints), 6);
    EXPECT_GT(checked_length(terrain, large, path_on(terrain, large).waypoints), 8);
    EXPECT_FALSE(path_on(terrain, {{1.5, 1.5}, {5.5, 1.5}, 1.1}).result.found);
    EXPECT_FALSE(path_on(terrain, {{1.5, 1.5}, {5.5, 1.5}, 1e9}).result.found);
}

TEST(Paths, AnArcherStopsOnTheShoreButNotBehindAWall) {
    const PathRequest shot{{0.5, 0.5}, {6.5, 0.5}, 0.25, 4};
    EXPECT_EQ(path_on(drawn("....~~."), shot).waypoints, (std::vector<Position>{{3.75, 0.5}}));
    EXPECT_FALSE(path_on(drawn("..~~~~."), shot).result.found);
    EXPECT_FALSE(path_on(drawn("....~#."), shot).result.found);
}

TEST(Paths, AWalkerGetsAsNearAsItFitsToAPointBesideAWall) {
    EXPECT_EQ(path_on(drawn("...#\n...#"), {{0.5, 0.5}, {2.9, 1}, 0.25, 1}).waypoints,
              (std::vector<Position>{{2.75, 1}}));
}

TEST(Paths, WorkDependsOnTheTripAndNotOnTheSizeOfTheMapOrOnEarlierTrips) {
    std::vector<Tile> tiles(size_t{1000} * 1000);
    for (int y = 0; y < 1000; ++y) tiles[y * 1000 + 900] = Tile::wall;
    tiles[500 * 1000 + 500] = Tile::wall;
    const Terrain terrain(1000, 1000, 1, std::move(tiles));
    const PathRequest round_a_pillar{{495.5, 500.5}, {505.5, 500.5}, 0.3};
    const Found first = path_on(terrain, round_a_pillar);
    EXPECT_TRUE(first.result.found);
    EXPECT_LT(first.result.work, 500);

    const Found refused = path_on(terrain, {{5.5, 5.5}, {950.5, 5.5}, 0.3});
    EXPECT_FALSE(refused.result.found);
    EXPECT_LT(refused.result.work, 50);

    const Found again = path_on(terrain, round_a_pillar);
    EXPECT_EQ(again.waypoints, first.waypoints);
    EXPECT_EQ(again.result.work, first.result.work);
}

}  // namespace
}  // namespace hearsay
