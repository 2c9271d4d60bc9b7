#include <gtest/gtest.h>

#include <array>
#include <map>

#include "space/path_checks.hpp"
#include "space/pathfinding/hierarchical_search.hpp"
#include "space/pathfinding/navigation_layer.hpp"
#include "space/pathfinding/path_scratch.hpp"
#include "space/sample_mazes.hpp"

namespace hearsay {
namespace {

constexpr size_t any_length = 1 << 30;

Vec2 centre_of_body(TileCoord tile, int side = 1) {
    return Vec2{static_cast<float>(2 * tile.x + side), static_cast<float>(2 * tile.y + side)} * 0.5F;
}

TileCoord any_tile(TestRandom& rng, const Terrain& terrain) {
    return {rng.below(terrain.width()), rng.below(terrain.height())};
}

TileCoord tile_with_room(TestRandom& rng, const Terrain& terrain, int side) {
    for (;;)
        if (const TileCoord tile = any_tile(rng, terrain);
            !terrain.tiles_from(Tile::low).any_in(tile, {tile.x + side - 1, tile.y + side - 1}))
            return tile;
}

/// Compares the tree with labels that are made from nothing, by another method.
void expect_true_regions(const NavigationLayer& layer, const Terrain& terrain, TestRandom& rng) {
    const WalkabilityGrid fresh(terrain.tiles_from(Tile::low).spread(layer.side()));
    std::map<uint32_t, uint64_t> ours;
    std::map<uint64_t, uint32_t> theirs;
    TileCoord last = tile_with_room(rng, terrain, layer.side());
    for (int trial = 0; trial < 300; ++trial) {
        const TileCoord tile = tile_with_room(rng, terrain, layer.side());
        const uint64_t region = layer.regions().region_at(tile);
        ASSERT_EQ(ours.try_emplace(fresh.region(tile), region).first->second, region);
        ASSERT_EQ(theirs.try_emplace(region, fresh.region(tile)).first->second, fresh.region(tile));
        ASSERT_EQ(layer.regions().are_connected(tile, last), fresh.region(tile) == fresh.region(last));
        last = tile;
    }
}

TEST(RegionTree, FollowsTilesAsTheyAreBlockedAndUnblocked) {
    TestRandom rng(1);
    // Each is near the density at which the ground falls apart.
    const std::array<std::pair<Terrain, int>, 5> cases{{{littered(rng, 31, 20, 40), 1},
                                                        {littered(rng, 160, 128, 45), 1},
                                                        {littered(rng, 550, 33, 12), 2},
                                                        {littered(rng, 97, 140, 7), 3},
                                                        {maze(rng, 200).terrain(), 1}}};
    for (const auto& [map, side] : cases) {
        Terrain terrain = map.mutable_copy();
        NavigationLayer layer(terrain, side);
        std::vector<TileCoord> shut;
        for (int round = 0; round < 30; ++round) {
            std::vector<TileCoord> changed;
            for (int left = 1 + rng.below(round % 3 == 0 ? 30 : 2); left > 0; --left) {
                const bool opens = !shut.empty() && rng.below(3) == 0;
                changed.push_back(opens ? shut[rng.below(static_cast<int>(shut.size()))] : any_tile(rng, map));
                shut.push_back(changed.back());
                terrain.set_blocked(changed.back(), !opens, map);
            }
            layer.update(changed);
            ASSERT_NO_FATAL_FAILURE(expect_true_regions(layer, terrain, rng)) << map.width() << ' ' << round;
        }
    }
}

TEST(RegionTree, AGateIntoAYardCostsTheSameOnAnyMap) {
    const auto work_on = [](int side) {
        SampleMap sample(side, Tile::floor);
        for (int along = 20; along <= 40; ++along)
            sample.at(along, 20) = sample.at(along, 40) = sample.at(20, along) = sample.at(40, along) = Tile::wall;
        constexpr TileCoord gate{25, 20};
        sample.at(gate.x, gate.y) = Tile::floor;
        const Terrain map = sample.terrain();
        Terrain terrain = map.mutable_copy();
        PathFinder paths(terrain, std::array{0.3F});
        terrain.set_blocked(gate, true, map);
        const uint32_t work = paths.note_changes({&gate, 1});
        std::vector<Position> waypoints;
        const PathResult refusal = paths.find({{5, 5}, {35, 35}, 0.3F}, waypoints);
        EXPECT_FALSE(refusal.found);
        return work + refusal.work;
    };
    EXPECT_EQ(work_on(256), work_on(2048));
    EXPECT_LT(work_on(256), 500);
}

/// Runs a search to its end, and checks that no slice takes much more than its share.
PathResult search_in_slices(const PathFinder& paths, HierarchicalSearch& search, uint32_t slice,
                            size_t max_waypoints = any_length) {
    constexpr uint32_t one_leg = 60'000;
    PathScratch scratch;
    for (uint32_t total = 0;;) {
        const PathResult result = paths.advance(search, scratch, slice, max_waypoints);
        EXPECT_LT(result.work, slice + one_leg);
        total += result.work;
        if (!result.is_unfinished || total > 1'000'000'000) return {result.found, total};
    }
}

void compare_hierarchy_with_dijkstra(const Terrain& terrain, int side, TestRandom& rng) {
    const float radius = 0.45F * static_cast<float>(side);
    const PathFinder paths(terrain, std::array{radius});
    const TileCoord start = tile_with_room(rng, terrain, side);
    const std::vector<float> shortest = dijkstra(terrain, start, side);
    float total = 0;
    float total_best = 0;
    for (int trip = 0; trip < 25; ++trip) {
        const TileCoord goal = tile_with_room(rng, terrain, side);
        const PathRequest request{Position::on_tiles(centre_of_body(start, side)),
                                  Position::on_tiles(centre_of_body(goal, side)), radius};
        const float best = shortest[goal.y * terrain.width() + goal.x];
        HierarchicalSearch whole{request};
        HierarchicalSearch sliced{request};
        ASSERT_EQ(search_in_slices(paths, whole, 1 << 30).found, best != infinity) << request.from << request.to;
        ASSERT_EQ(search_in_slices(paths, sliced, 2 + rng.below(300)).found, best != infinity);
        if (best == infinity) continue;
        ASSERT_EQ(sliced.path, whole.path);
        ASSERT_EQ(whole.path.back(), request.to.flat());
        const float length = checked_length(terrain, request, whole.waypoints(0));
        ASSERT_LT(length, 1.15F * best + 20) << request.from << request.to;
        total += length;
        total_best += best;
    }
    EXPECT_LE(total, 1.04F * total_best);
}

TEST(HierarchicalPaths, ExistWhenDijkstraFindsOneAndAreLittleLongerHoweverTheyAreSliced) {
    TestRandom rng(2);
    for (const SampleMap& map : {maze(rng, 150), forest(rng, 260, 5), forest(rng, 250, 42), rooms(rng, 256), rings(100),
                                 divided_forest(rng, 200, 0)})
        ASSERT_NO_FATAL_FAILURE(compare_hierarchy_with_dijkstra(map.terrain(), 1, rng)) << map.side;
    for (const int side : {2, 3})
        ASSERT_NO_FATAL_FAILURE(compare_hierarchy_with_dijkstra(littered(rng, 300, 90, 5), side, rng)) << side;
}

TEST(HierarchicalPaths, EndWhereDirectOnesDoFromAnyFloorAndForAnyBody) {
    TestRandom rng(6);
    PathScratch scratch;
    std::vector<Position> waypoints;
    for (const float tile_size_m : {1.F, 0.6F, 0.07F}) {
        for (const float radius_in_tiles : {0.F, 0.3F, 0.5F, 0.6F, 1.F}) {
            const float radius = radius_in_tiles * tile_size_m;
            const Terrain terrain = littered(rng, 400, 40, radius_in_tiles > 0.5F ? 8 : 25, tile_size_m);
            const PathFinder paths(terrain, std::array{radius});
            for (int trip = 0; trip < 100; ++trip) {
                HierarchicalSearch search{{Position::on_tiles(rng.position_on(terrain)),
                                           Position::on_tiles(rng.position_on(terrain)), radius, 2 * radius}};
                const bool found = paths.find(search.request, waypoints, scratch).found;
                const PathResult result = paths.advance(search, scratch, 1 << 30, any_length);
                ASSERT_FALSE(result.is_unfinished) << search.request.from << search.request.to << radius;
                ASSERT_EQ(result.found, found) << search.request.from << search.request.to << radius;
                ASSERT_TRUE(!found || search.path.back() == waypoints.back().flat());
            }
        }
    }
}

TEST(HierarchicalPaths, AreClearWhenTilesChangeDuringTheSearch) {
    TestRandom rng(3);
    const Terrain map = forest(rng, 230, 30).terrain();
    Terrain terrain = map.mutable_copy();
    PathFinder paths(terrain, std::array{0.3F});
    PathScratch scratch;
    std::vector<Position> waypoints;
    int found = 0;
    for (int trip = 0; trip < 40; ++trip) {
        const PathRequest request{Position::on_tiles(centre_of_body(tile_with_room(rng, terrain, 1))),
                                  Position::on_tiles(centre_of_body(tile_with_room(rng, terrain, 1))), 0.3F};
        HierarchicalSearch search{request};
        PathResult result;
        std::vector<TileCoord> shut;
        for (int slice = 0; (result = paths.advance(search, scratch, 300, any_length)).is_unfinished; ++slice) {
            ASSERT_LT(slice, 10'000);
            if (shut.size() > 8 || search.stage == HierarchicalSearch::Stage::checking) continue;
            // Aims at what the search has already passed.
            const auto& nodes = search.corridor.nodes;
            shut.push_back(search.path.size() > 2
                               ? terrain.tile_under(Position::on_tiles(search.path[search.path.size() / 2])).value()
                           : nodes.size() > 1 ? nodes[1 + rng.below(static_cast<int>(nodes.size() - 1))].tile
                                              : any_tile(rng, map));
            terrain.set_blocked(shut.back(), true, map);
            paths.note_changes({&shut.back(), 1});
        }
        ASSERT_EQ(result.found, paths.find(request, waypoints).found) << trip;
        if (result.found) checked_length(terrain, request, search.waypoints(0));
        found += result.found ? 1 : 0;
        for (const TileCoord tile : shut) terrain.set_blocked(tile, false, map);
        paths.note_changes(shut);
    }
    EXPECT_GT(found, 20);
}

TEST(HierarchicalPaths, TakeBoundedStepsAndLittleMemoryOnALargeMap) {
    TestRandom rng(4);
    constexpr int side = 1100;
    const std::array<std::pair<SampleMap, Vec2>, 3> cases{{{divided_forest(rng, side, 5), {1.5, side / 2.0 + 1.5}},
                                                           {maze(rng, side), {side - 0.5, side - 0.5}},
                                                           {rings(side), {side / 2.0, side / 2.0}}}};
    for (const auto& [map, goal] : cases) {
        const Terrain terrain = map.terrain();
        const PathFinder paths(terrain, std::array{0.3F});
        const PathRequest request{{1.5, 1.5}, Position::on_tiles(goal), 0.3F};
        PathScratch scratch;
        std::vector<Position> waypoints;
        const PathResult direct = paths.find_directly(request, waypoints, scratch, 4000);
        EXPECT_TRUE(direct.is_unfinished);
        EXPECT_LT(direct.work, 4500);

        HierarchicalSearch search{request};
        const PathResult result = search_in_slices(paths, search, PathFinder::max_direct_work, 4096);
        EXPECT_TRUE(result.found);
        EXPECT_LT(result.work, 30 * PathFinder::max_direct_work);
        EXPECT_LT(search.corridor.nodes.size(), side * side / 20);
        EXPECT_LT(search.path.size(), 2 * 4096);
    }
}

TEST(HierarchicalPaths, AVeryLongRangeIsSearchedInSlicesToo) {
    SampleMap map(400, Tile::floor);
    for (int y = 0; y < 400; ++y) map.at(10, y) = Tile::low;
    const Terrain terrain = map.terrain();
    const PathFinder paths(terrain, std::array{0.25F});
    HierarchicalSearch search{{{1.5, 1.5}, {300, 350}, 0.25F, 1000}};
    ASSERT_TRUE(search_in_slices(paths, search, 10'000).found);
    EXPECT_EQ(search.path.back(), (Vec2{9.75, 350}));
}

TEST(Landmarks, NeverOverestimateAndSeeRoundWalls) {
    TestRandom rng(5);
    const Terrain terrain = divided_forest(rng, 120, 20).terrain();
    const NavigationLayer layer(terrain, 1);
    const auto bound = [&](TileCoord a, TileCoord b) {
        return static_cast<float>(Landmarks::least_cost(layer.landmarks().at(a), layer.landmarks().at(b))) /
               straight_cost;
    };
    const std::vector<float> shortest = dijkstra(terrain, {1, 59}, 1);
    for (int index = 0; index < 120 * 120; ++index)
        ASSERT_LE(bound({1, 59}, {index % 120, index / 120}), 1.002F * shortest[index]) << index;
    EXPECT_GT(bound({1, 59}, {1, 61}), 0.8F * shortest[61 * 120 + 1]);
}

}  // namespace
}  // namespace hearsay
