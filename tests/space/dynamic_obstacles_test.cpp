#include <gtest/gtest.h>

#include <array>

#include "space/pathfinding/path_finder.hpp"
#include "space/sample_terrain.hpp"

namespace hearsay {
namespace {

TEST(DynamicObstacleTiles, AreWallsToSightBodiesAndPathsAndLeaveRegionsAlone) {
    constexpr std::array radii{0.3F, 0.8F};
    for (uint64_t seed = 0; seed < 8; ++seed) {
        TestRandom rng(seed);
        const Terrain map = littered(rng, 70, 40, seed == 0 ? 0 : 8);
        Terrain changed = map.mutable_copy();
        PathFinder paths(changed, radii);
        std::vector<TileCoord> shut;
        for (int change = 0; change < 300; ++change) {
            const bool opens = change % 3 == 2;
            shut.push_back(opens ? shut[rng.below(change)] : TileCoord{rng.below(70), rng.below(40)});
            changed.set_blocked(shut.back(), !opens, map);
            paths.note_changes({&shut.back(), 1});
        }
        const Terrain built(70, 40, 1, {changed.tiles().begin(), changed.tiles().end()});
        const PathFinder built_paths(built, radii);
        std::vector<Position> waypoints;
        for (int trial = 0; trial < 400; ++trial) {
            const Vec2 from = rng.position_on(map);
            const Vec2 to = from + rng.offset(12);
            ASSERT_EQ(changed.region_at(Position::on_tiles(from)), map.region_at(Position::on_tiles(from)));
            const std::array<float, 8> eye_xs{from.x};
            const std::array<float, 8> eye_ys{from.y};
            const std::array<float, 8> xs{to.x};
            const std::array<float, 8> ys{to.y};
            ASSERT_EQ(changed.visible_mask({eye_xs.data(), eye_ys.data(), xs.data(), ys.data(), 1}) != 0,
                      changed.line_of_sight(Position::on_tiles(from), Position::on_tiles(to)));
            ASSERT_EQ(changed.line_of_sight(Position::on_tiles(to), Position::on_tiles(from)),
                      changed.line_of_sight(Position::on_tiles(from), Position::on_tiles(to)));
            if (!built.is_walkable(Position::on_tiles(from)) || !built.is_walkable(Position::on_tiles(to))) continue;
            const float radius = radii[trial % 2];
            ASSERT_EQ(changed.line_of_sight(Position::on_tiles(from), Position::on_tiles(to)),
                      built.line_of_sight(Position::on_tiles(from), Position::on_tiles(to)));
            ASSERT_EQ(changed.slide(Position::on_tiles(from), to - from, radius),
                      built.slide(Position::on_tiles(from), to - from, radius));
            ASSERT_EQ(paths.find({Position::on_tiles(from), Position::on_tiles(to), radius}, waypoints).found,
                      built_paths.find({Position::on_tiles(from), Position::on_tiles(to), radius}, waypoints).found);
        }
    }
}

TEST(LongLines, AreNotStoppedByAWallJustPastTheirEnd) {
    for (int width = 50; width < 130; ++width) {
        const Terrain corridor = drawn(std::string(width, '.') + "#\n");
        const Vec2 end{static_cast<float>(width) - 0.5F, 0.5F};
        for (const float x : {0.5F, 1.5F, 7.5F})
            EXPECT_TRUE(corridor.can_walk({x, 0.5F}, Position::on_tiles(end), 0.3F) &&
                        corridor.line_of_sight({x, 0.5F}, Position::on_tiles(end)))
                << width;
    }
}

TEST(DynamicObstacleTiles, HideWhatIsBehindThemButNotWhatIsInThem) {
    for (uint64_t seed = 0; seed < 200; ++seed) {
        TestRandom rng(seed);
        const Terrain map = littered(rng, 12, 12, 10);
        const Vec2 door = rng.position_on(map);
        if (!map.is_walkable(Position::on_tiles(door))) continue;
        Terrain changed = map.mutable_copy();
        changed.set_blocked(map.tile_under(Position::on_tiles(door)).value(), true, map);
        for (int trial = 0; trial < 10; ++trial) {
            const Vec2 eye = rng.position_on(map);
            // Rounding decides a line that grazes a corner.
            const Vec2 aside = rotated({0, 0.01F}, direction_or(door - eye, {}));
            if (map.line_of_sight(Position::on_tiles(eye + aside), Position::on_tiles(door + aside)) !=
                map.line_of_sight(Position::on_tiles(eye - aside), Position::on_tiles(door - aside)))
                continue;
            ASSERT_EQ(changed.line_of_sight(Position::on_tiles(eye), Position::on_tiles(door)),
                      map.line_of_sight(Position::on_tiles(eye), Position::on_tiles(door)))
                << seed << eye << door;
        }
    }
    const Terrain map = drawn(".#..\n#...\n....\n");
    Terrain changed = map.mutable_copy();
    for (const TileCoord tile : {TileCoord{1, 1}, TileCoord{2, 1}}) changed.set_blocked(tile, true, map);
    EXPECT_TRUE(changed.line_of_sight({1.5, 1.5}, {2.5, 1.5}));
    EXPECT_FALSE(changed.line_of_sight({3.5, 1.5}, {1.5, 1.5}));
    EXPECT_FALSE(changed.line_of_sight({0.5, 0.5}, {1.5, 1.5})) << "through the corner where two walls touch";
}

}  // namespace
}  // namespace hearsay
