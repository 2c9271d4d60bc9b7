#include "space/spatial_grid.hpp"

#include <gmock/gmock.h>

#include "core/math/exact_math.hpp"
#include "core/simd/instruction_sets.hpp"
#include "space/sample_terrain.hpp"

namespace hearsay {
namespace {

void compare_searches(const SpatialGrid& grid, const std::vector<SpatialGrid::Entry>& entries, Vec2 centre,
                      float reach) {
    const Aabb2 box = Aabb2::around(centre, reach);
    std::vector<Slot> expected_near;
    std::vector<Slot> expected_in_box;
    for (const auto& [position, slot] : entries) {
        if (distance_squared(position, centre) <= square(reach)) expected_near.push_back(slot);
        if (box.contains(position)) expected_in_box.push_back(slot);
    }
    std::vector<Slot> near;
    std::vector<Slot> in_box;
    grid.for_each_near(centre, reach, [&](Slot slot, Vec2) { near.push_back(slot); });
    grid.for_each_in(box, [&](Slot slot, Vec2) { in_box.push_back(slot); });
    std::sort(near.begin(), near.end());
    std::sort(in_box.begin(), in_box.end());
    EXPECT_EQ(near, expected_near) << centre << reach;
    EXPECT_EQ(in_box, expected_in_box) << centre << reach;
}

TEST(SpatialGrid, FindsWhatBruteForceFindsAndNothingStruck) {
    TestRandom rng(6);
    SpatialGrid grid;
    for (const Slot count : {0, 1, 40, 1500, 7}) {
        const Vec2 size{rng.between(1, 300), rng.between(1, 300)};
        const auto anywhere = [&] {
            const Vec2 position{rng.between(0, size.x), rng.between(0, size.y)};
            return rng.below(3) == 0 ? Vec2{std::floor(position.x), std::floor(position.y)} : position;
        };
        std::vector<SpatialGrid::Entry> entries;
        entries.reserve(count);
        for (Slot slot = 0; slot < count; ++slot) entries.push_back({anywhere(), slot});
        grid.rebuild(size, entries);
        for (; entries.size() > count - count / 5; entries.pop_back())
            grid.remove(entries.back().position, entries.back().slot);
        for (int search = 0; search < 100; ++search)
            compare_searches(grid, entries, anywhere() + rng.offset(search % 2 == 0 ? 0 : 30),
                             square(rng.between(0, 9)));
    }
}

TEST(SpatialGrid, IsTheSameHoweverItsEntriesAreSharedOut) {
    TestRandom rng(7);
    const Aabb2 bounds{{-40, 10}, {700, 300}};
    std::vector<SpatialGrid::Entry> entries(40'000);
    for (Slot slot = 0; slot < entries.size(); ++slot)
        entries[slot] = {{rng.between(-50, 710), square(rng.between(0, 18))}, slot};
    const std::span<const SpatialGrid::Entry> all = entries;
    const std::array parts{all.first(11), all.subspan(11, 0), all.subspan(11, 30'000), all.subspan(30'011)};
    SpatialGrid whole;
    SpatialGrid shared;
    whole.rebuild(bounds, all);
    shared.rebuild(bounds, parts, [](size_t count, const auto& work) {
        while (count > 0) work(--count);
    });
    EXPECT_TRUE(std::equal(whole.slots(), whole.slots() + entries.size(), shared.slots()));
    for (int search = 0; search < 10; ++search)
        compare_searches(shared, entries, entries[rng.below(40'000)].position, 30);
}

/// Square clusters of `count` entries each.
void add_cluster(std::vector<SpatialGrid::Entry>& entries, TestRandom& rng, Vec2 corner, float side_m, int count) {
    for (int i = 0; i < count; ++i)
        entries.push_back(
            {corner + Vec2{rng.between(0, side_m), rng.between(0, side_m)}, static_cast<Slot>(entries.size())});
}

TEST(SpatialGrid, FindsWhatBruteForceFindsAmongClustersOfAnyDensity) {
    TestRandom rng(8);
    SpatialGrid grid;
    const std::vector<std::string> names = instruction_sets();
    for (size_t layout = 0; layout < 40; ++layout) {
        use_instruction_set(names[layout % names.size()]);
        const Vec2 low{rng.between(-900, 900), rng.between(-900, 900)};
        const Vec2 size{square(square(rng.between(1, layout % 8 == 0 ? 40 : 10))), square(square(rng.between(1, 10)))};
        std::vector<SpatialGrid::Entry> entries;
        for (size_t cluster = 0; cluster <= layout % 7; ++cluster)
            add_cluster(entries, rng, low + Vec2{rng.between(-5, size.x), rng.between(-5, size.y)},
                        cluster == 5 ? 0 : square(rng.between(0, 20)), 1 << rng.below(10));
        grid.rebuild(Aabb2{low, low + size}, entries);
        for (const size_t kept = entries.size() - entries.size() / 9; entries.size() > kept; entries.pop_back())
            grid.remove(entries.back().position, entries.back().slot);
        for (int search = 0; search < 30; ++search)
            compare_searches(grid, entries,
                             entries[rng.below(static_cast<int>(entries.size()))].position + rng.offset(3),
                             square(square(rng.between(0, search % 10 == 0 ? 10 : 3))));
    }
    use_instruction_set(names.front());
}

/// The rows and entries visited by searches of 1 m and of 12 m around each of `centres`.
size_t search_work(const Aabb2& bounds, std::span<const SpatialGrid::Entry> entries,
                   std::span<const SpatialGrid::Entry> centres) {
    SpatialGrid grid;
    grid.rebuild(bounds, entries);
    size_t work = 0;
    for (const SpatialGrid::Entry& centre : centres)
        for (const float reach_m : {1.F, 12.F})
            grid.for_each_run(Aabb2::around(centre.position, reach_m),
                              [&](SpatialGrid::Run run) { work += 1 + run.last - run.first; });
    return work;
}

TEST(SpatialGrid, ASearchInATownCostsTheSameWhateverLiesAroundIt) {
    TestRandom rng(9);
    for (const auto& [side_m, count] : {std::pair{224.F, 2000}, {40.F, 300}, {30.F, 1000}}) {
        const Vec2 corner{4000, 700};
        std::vector<SpatialGrid::Entry> entries;
        add_cluster(entries, rng, corner, side_m, count);
        const std::vector<SpatialGrid::Entry> town = entries;
        const size_t limit = search_work({corner, corner + Vec2{side_m, side_m}}, town, town) * 13 / 10;
        const Aabb2 map{{}, {8192, 8192}};
        EXPECT_LT(search_work(map, entries, town), limit) << "empty land around " << count;
        for (const float along_m : {100.F, 1100.F, 2100.F, 3100.F, 4100.F, 5100.F, 6100.F, 7100.F})
            add_cluster(entries, rng, {along_m, along_m}, 200, 900);
        EXPECT_LT(search_work(map, entries, town), limit) << "other towns around " << count;
        add_cluster(entries, rng, {}, 8192, 20'000);
        EXPECT_LT(search_work(map, entries, town), limit) << "wilds around " << count;
    }
}

TEST(SpatialGrid, ItsTablesFollowItsEntriesAndNotTheMap) {
    TestRandom rng(10);
    for (const int count : {1, 30, 3000}) {
        for (const float spread_m : {50.F, 100'000.F}) {
            std::vector<SpatialGrid::Entry> entries;
            add_cluster(entries, rng, {}, spread_m, count);
            SpatialGrid grid;
            grid.rebuild(Vec2{100'000, 100'000}, entries);
            EXPECT_LE(grid.table_size(), 20 * entries.size()) << count << " over " << spread_m;
        }
    }
}

TEST(Widening, StopsAtTheFirstSuccessOrOnceItHasReachedAcrossTheMap) {
    TestRandom rng(5);
    for (const int side : {1, 11, 12, 300}) {
        const Terrain terrain = littered(rng, side, side, 0);
        for (const float found_at_m : {0.F, 8.F, 9.F, 100.F, infinity}) {
            std::vector<float> reaches;
            terrain.widen_until([&](float reach_m) { return reaches.emplace_back(reach_m) >= found_at_m; });
            ASSERT_FALSE(reaches.empty());
            EXPECT_GE(reaches.back(), std::min(found_at_m, length(terrain.size_m()))) << side;
            reaches.pop_back();
            for (const float earlier_m : reaches) EXPECT_LT(earlier_m, found_at_m) << side;
        }
    }
}

}  // namespace
}  // namespace hearsay
