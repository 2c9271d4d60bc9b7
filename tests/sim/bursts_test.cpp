#include "sim/crowded_world.hpp"
#include "sim/phases/phases.hpp"
#include "sim/test_world.hpp"
#include "world/spawning.hpp"

namespace hearsay {
namespace {

size_t memories_waiting(const TestWorld& world) {
    return world.is_migrating() ? world.state().memory_migration->waiting() : 0;
}

TEST(LargeReloads, AChangedNumberTouchesNoMemoryAndKeepsTheMap) {
    TestWorld world(crowded_world);
    world.run(1);
    const Terrain* const map = &world.terrain();
    EXPECT_THAT(world.edit({{"weight: 2", "weight: 3"}}), testing::ElementsAre("changed behavior bicker"));
    EXPECT_EQ(memories_waiting(world), 0);
    EXPECT_EQ(&world.terrain(), map);
}

TEST(LargeReloads, KeepTheTimersOfKindsWhoseTimesAreUnchanged) {
    TestWorld world(replaced(crowded_world, "stone: {}", "stone: {lifetime: 1h}"));
    const auto* const timer = &*world.state().world.expiries.begin();
    world.edit({{"weight: 2", "weight: 3"}});
    EXPECT_EQ(&*world.state().world.expiries.begin(), timer);
}

TEST(LargeReloads, AgentsThinkAgainAShareOnEachTick) {
    TestWorld world(replaced(crowded_world, "think_rate: 1", "think_rate: 0.01"));
    world.edit({{"weight: 2", "weight: 3"}});
    world.step();
    EXPECT_LE(world.counters().thinks, 2100);
    world.run(0.15);
    EXPECT_GE(world.counters().thinks, 6000);
}

TEST(LargeReloads, MemoriesMigratedOverSeveralTicksEndAsIfMigratedAtOnce) {
    TestWorld lazy(crowded_world, {.threads = 2});
    TestWorld eager(crowded_world);
    for (TestWorld* world : {&lazy, &eager}) world->run(2);
    for (const auto& edit : edits_to_memories) {
        for (TestWorld* world : {&lazy, &eager}) world->edit({edit});
        EXPECT_GT(memories_waiting(lazy), 4000) << edit.second;
        sweep_memories(eager.state(), true);
        for (TestWorld* world : {&lazy, &eager}) world->run(0.25);
        EXPECT_FALSE(lazy.is_migrating());
        ASSERT_EQ(lazy.state_hash(), eager.state_hash()) << edit.second;
    }
}

TEST(LargeReloads, AnotherMayFollowAtOnce) {
    TestWorld lazy(crowded_world);
    TestWorld eager(crowded_world);
    for (TestWorld* world : {&lazy, &eager}) world->run(2);
    for (const auto& edit : edits_to_memories) {
        for (TestWorld* world : {&lazy, &eager}) world->edit({edit});
        sweep_memories(eager.state(), true);
    }
    EXPECT_EQ(lazy.state_hash(), eager.state_hash());
}

TEST(LargeWorlds, MayHaveMoreSpawnNamesThanSixteenBitsHold) {
    std::string yaml = "map: {size: [9, 9]}\nstats: {size: {}}\nkinds: {stone: {stats: {size: 1}}}\nspawn:\n";
    for (int number = 0; number < 65'600; ++number) yaml += "- {kind: stone, name: s" + std::to_string(number) + "}\n";
    TestWorld world(yaml + "script: [{at: 0s, effects: [s65599.size = 7]}]");
    world.step();
    EXPECT_EQ(world.stat("s65599", "size"), 7);
    EXPECT_EQ(world.name_of(world.find("s65599")), "s65599");
}

const std::string stones = R"(
map: {size: [100, 100]}
kinds: {stone: {}}
spawn: [{kind: stone, count: 10}]
)";

/// Runs that many ticks, and returns the most by which one changed the number of stones.
uint64_t largest_change(TestWorld& world, int ticks) {
    uint64_t largest = 0;
    for (int tick = 0; tick < ticks; ++tick) {
        const uint64_t before = world.population("stone");
        world.step();
        const uint64_t after = world.population("stone");
        largest = std::max(largest, std::max(before, after) - std::min(before, after));
    }
    return largest;
}

TEST(Bursts, ARaisedCountSpawnsAShareOnEachTick) {
    TestWorld world(stones);
    EXPECT_THAT(world.edit({{"count: 10", "count: 5010"}}), testing::Contains("spawned 5000 of stone"));
    EXPECT_EQ(world.population("stone"), 10 + burst_per_tick);
    EXPECT_EQ(largest_change(world, 10), burst_per_tick);
    EXPECT_EQ(world.population("stone"), 5010);
}

TEST(Bursts, AReloadInTheMiddleSpawnsNothingTwiceAndNothingPastTheCount) {
    for (const auto& [count, expected] : {std::pair{5010, 5010}, {7000, 7000}, {3000, 3000}, {5, 1034}}) {
        TestWorld world(stones);
        world.edit({{"count: 10", "count: 5010"}});
        world.edit({{"count: 5010", "count: " + std::to_string(count)}, {"kinds: {", "kinds: {ash: {}, "}});
        world.run(1);
        EXPECT_EQ(world.population("stone"), expected);
    }
}

TEST(Bursts, WhatIsStillToSpawnCountsTowardTheLimit) {
    TestWorld world(stones, {}, {.entities = 6000});
    world.edit({{"count: 10", "count: 5010"}});
    for (int made = 0; made < 900; ++made) world.apply(command::Spawn{"stone", {1, 1}});
    EXPECT_THROW(world.edit({{"count: 5010", "count: 5200"}}), InputError);
}

TEST(Bursts, LifetimesAndRespawnsThatFallDueTogetherAreSpreadOverTicks) {
    TestWorld world(replaced(replaced(stones, "count: 10", "count: 5000, respawn: 1s"), "{}", "{lifetime: 2s}"));
    EXPECT_EQ(largest_change(world, 55), burst_per_tick);
    EXPECT_EQ(world.population("stone"), 0);
    EXPECT_EQ(largest_change(world, 20), burst_per_tick);
    EXPECT_EQ(world.population("stone"), 5000);
}

TEST(Bursts, ThoseWhoseLifetimeEndsLateHaveNoMoreEffect) {
    TestWorld world(R"(
map: {size: [100, 100]}
actions: {hiss: {duration: 100ms, effects: [emit(hissed)]}}
behaviors: {burning: {hiss: {do: hiss}}}
kinds: {burn: {lifetime: 1s, every: {time: 100ms, effects: [emit(hurt)]}, behavior: burning}}
spawn: [{kind: burn, count: 4000}]
)");
    world.run(1.05);
    ASSERT_GT(world.population("burn"), 2000U);
    ASSERT_GT(world.done("hiss"), 0U);
    while (world.population("burn") > 0) {
        world.step();
        EXPECT_EQ(world.scene().emissions.size(), 0U);
    }
}

TEST(Bursts, ASpawnThatCopiesItsOwnersStatsDoesNotWaitUntilTheOwnerIsGone) {
    TestWorld world(R"(
map: {size: [100, 100]}
stats: {gold: {}}
kinds:
  mob: {stats: {gold: 5}, dies_when: me.gold > 0, on_death: ['spawn(purse, owner: me)']}
  purse: {stats: {gold: me.owner.gold}}
spawn: [{kind: mob, count: 3000}]
)");
    world.run(1);
    double gold = 0;
    for (const Body& purse : world.living()) gold += world.stat(std::to_string(raw(purse.id)), "gold");
    EXPECT_EQ(gold, 5 * 3000);
}

TEST(Bursts, ASteadyTurnoverOfAnySizeKeepsItsLifetimes) {
    TestWorld world(R"(
map: {size: [100, 100]}
kinds:
  stone: {lifetime: 0.25s}
  quarry: {every: {time: 0.05s, effects: [spawn(stone)]}}
spawn: [{kind: quarry, count: 3000}]
)");
    world.run(3);
    EXPECT_EQ(world.population("stone"), 5 * 3000);
}

const std::string quarries = R"(
map: {size: [100, 100]}
kinds:
  stone: {}
  quarry: {every: {time: 0.05s, effects: [{if: population(stone) < 7000, effects: [spawn(stone)]}]}}
spawn: [{kind: quarry, count: 9000}]
)";

TEST(Bursts, OfSpawnEffectsAreSpreadOverTicksAndCountInThePopulationMeanwhile) {
    TestWorld world(quarries);
    world.run(0.1);
    EXPECT_EQ(world.population("stone"), 2 * burst_per_tick);
    EXPECT_TRUE(world.holds("population(stone) == 7000"));
    world.edit({{"  stone: {}", "  ash: {}\n  stone: {}"}});
    EXPECT_EQ(largest_change(world, 10), burst_per_tick);
    EXPECT_EQ(world.population("stone"), 7000);
    EXPECT_TRUE(world.holds("population(stone) == 7000"));
}

}  // namespace
}  // namespace hearsay
