#include <gtest/gtest.h>

#include <array>

#include "core/math/exact_math.hpp"
#include "space/sample_terrain.hpp"

namespace hearsay {
namespace {

constexpr std::array radii_in_tiles{0.F, 0.1F, 0.3F, 0.5F, 0.8F, 1.5F};

/// Runs `check(terrain, rng, radius)` many times over sizes of tile and of body.
template <class Check>
void for_many_bodies(int times, Check check) {
    TestRandom rng(2);
    for (const float tile_size_m : {1.F, 0.7F, 4.F}) {
        for (const float radius : radii_in_tiles) {
            const Terrain terrain = littered(rng, 70, 40, radius > 0.5F ? 4 : 20, tile_size_m);
            for (int i = 0; i < times && !testing::Test::HasFailure(); ++i) check(terrain, rng, radius * tile_size_m);
        }
    }
}

TEST(Walking, AStraightLineIsWalkableWhenBruteForceFindsNothingInTheWay) {
    for_many_bodies(1500, [](const Terrain& terrain, TestRandom& rng, float radius) {
        const Vec2 from = rng.position_on(terrain);
        Vec2 to = from + rng.offset(terrain.tile_size_m() * 8);
        if (rng.below(8) == 0) to.y = from.y;
        if (rng.below(8) == 0) to.x = from.x;
        const float smaller = std::max(0.F, radius - slack * terrain.tile_size_m());
        if (!terrain.fits(Position::on_tiles(from), radius)) {
            EXPECT_TRUE(hits_solid(terrain, from, from, radius)) << from << radius;
        } else if (terrain.can_walk(Position::on_tiles(from), Position::on_tiles(to), radius)) {
            EXPECT_FALSE(hits_solid(terrain, from, to, smaller)) << from << to << radius;
        } else {
            EXPECT_TRUE(hits_solid(terrain, from, to, radius)) << from << to << radius;
        }
    });
}

TEST(Walking, ASlidingBodyStaysClearOfWallsAndGoesNoFurtherThanItsStep) {
    for_many_bodies(40, [](const Terrain& terrain, TestRandom& rng, float radius) {
        Vec2 at = terrain.nearest_fit(Position::on_tiles(rng.position_on(terrain)), radius, infinity).value().flat();
        Vec2 step;
        for (int i = 0; i < 100; ++i) {
            if (i % 10 == 0) step = rng.offset(terrain.tile_size_m() * (rng.below(4) == 0 ? 5 : 0.3F));
            const Vec2 next = terrain.slide(Position::on_tiles(at), step, radius).flat();
            ASSERT_TRUE(terrain.fits(Position::on_tiles(next), radius)) << at << step << radius;
            ASSERT_TRUE(terrain.are_connected(Position::on_tiles(at), Position::on_tiles(next)))
                << at << step << radius;
            ASSERT_LE(distance(at, next), length(step) + slack) << at << step << radius;
            at = next;
        }
    });
}

TEST(Walking, ABodyThatOverlapsAWallNeverGoesIntoIt) {
    for_many_bodies(100, [](const Terrain& terrain, TestRandom& rng, float radius) {
        const Vec2 start = rng.position_on(terrain);
        if (!terrain.is_walkable(Position::on_tiles(start))) return;
        const Vec2 step = rng.offset(terrain.tile_size_m() * 0.4F);
        Vec2 at = start;
        for (int i = 0; i < 20; ++i) at = terrain.slide(Position::on_tiles(at), step, radius).flat();
        EXPECT_TRUE(terrain.are_connected(Position::on_tiles(start), Position::on_tiles(at)))
            << start << step << radius;
    });
}

TEST(Walking, TheNearestFitIsAsNearAsAnyPositionTried) {
    for_many_bodies(60, [](const Terrain& terrain, TestRandom& rng, float radius) {
        const float reach = 3 * terrain.tile_size_m();
        const Vec2 position = rng.position_on(terrain) + rng.offset(reach);
        const std::optional<Position> fit = terrain.nearest_fit(Position::on_tiles(position), radius, reach);
        const float found = fit ? distance(fit->flat(), position) : reach;
        EXPECT_TRUE(!fit || terrain.fits(*fit, radius));
        EXPECT_LE(found, reach * (1 + slack));
        for (int i = 0; i < 100; ++i) {
            const Vec2 other = position + rng.offset(found);
            if (distance(other, position) > found - 2 * slack * terrain.tile_size_m()) continue;
            ASSERT_FALSE(terrain.fits(Position::on_tiles(other), radius)) << position << other << radius;
        }
    });
}

TEST(Walking, ABodySlidesAlongAWall) {
    const Vec2 at = drawn("....\n####").slide({0.5, 0.5}, {1, 1}, 0.25).flat();
    EXPECT_EQ(at, (Vec2{1.5, 0.75}));
}

TEST(Walking, ABodyAsWideAsACorridorIsEasedIntoIt) {
    const Terrain terrain = drawn("..###\n.....\n..###");
    Vec2 at{1.5, 1.25};
    for (int i = 0; i < 12; ++i) at = terrain.slide(Position::on_tiles(at), {0.25, 0}, 0.5).flat();
    EXPECT_EQ(at, (Vec2{4.25, 1.5}));
}

TEST(Walking, ABodyOverlappingAWallOrTheEdgeCanLeave) {
    const Terrain terrain = drawn("#....\n.....\n.....");
    for (const Vec2 start : {Vec2{1, 0.5}, Vec2{0, 2}, Vec2{1, 0}, Vec2{4.999, 2.999}}) {
        const Vec2 middle{2.5, 1.5};
        EXPECT_TRUE(terrain.can_walk(Position::on_tiles(start), Position::on_tiles(middle), 0.4)) << start;
        EXPECT_LT(distance(terrain.slide(Position::on_tiles(start), middle - start, 0.4).flat(), middle), slack)
            << start;
    }
}

TEST(Walking, NoStepTunnelsOrGivesAPositionThatIsNotANumber) {
    const Terrain terrain = drawn("..#..\n.#...\n#....");
    for (const float radius : {0.F, 0.3F, 50.F})
        for (const float size : {0.F, 0.4F, 1.F, 3.F, 1e9F, 3e38F, infinity, not_a_number})
            for (const Vec2 from : {Vec2{0.5, 0.5}, Vec2{1.75, 0.75}})
                EXPECT_TRUE(terrain.are_connected(Position::on_tiles(from),
                                                  terrain.slide(Position::on_tiles(from), {size, size}, radius)))
                    << radius << size;
    EXPECT_FALSE(terrain.can_walk({1.5, 0.5}, {2.5, 1.5}, 0));
    EXPECT_FALSE(terrain.can_walk({0.5, 0.5}, {not_a_number, 0.5}, 0));
}

}  // namespace
}  // namespace hearsay
