#include "sim/test_world.hpp"

namespace hearsay {
namespace {

const std::string farm = R"(
map:
  rows: |
    ............
    ............
    ............
    ............
    ............
stats: {life: {}, mood: {}}
actions: {wave: {cooldown: 1h}, bow: {duration: 2s}}
behaviors: {roam: {stroll: {do: wander}}}
kinds:
  hen: {speed: 1, stats: {life: 10}}
  egg: {portable: true}
  hero: {speed: 2, stats: {life: 30}}
players: {kind: hero, at: [1, 1], can: [wave, bow], respawn: 1h}
spawn:
  - {kind: hen, count: 5, area: [0, 3, 12, 5], respawn: 2s}
  - {kind: hen, name: dot, at: [1.5, 2.5], stats: {life: 8}}
  - {kind: egg, name: brown, at: [2, 2.5]}
)";

TEST(ReloadedBodies, StatsCarryOverByNameAndNewOnesStartAtTheKindsValue) {
    TestWorld world(farm);
    world.apply(command::SetStats{world.apply(command::Join{"ann"}).entity, {{"life", 3}}});
    world.apply(command::Leave{"ann"});
    world.edit({{"{life: {}, mood: {}}", "{age: {}, mood: {}, life: {min: 4, max: 9}}"},
                {"{life: 10}", "{life: 5, mood: 2, age: 1}"},
                {"{life: 30}", "{life: 9, age: 20}"}});
    world.apply(command::Join{"ann"});
    EXPECT_TRUE(world.holds("dot.life == 8 and dot.mood == 2 and dot.age == 1"));
    EXPECT_EQ(world.stat("1", "life"), 9);
    EXPECT_EQ(world.stat("ann", "life"), 4);
    EXPECT_EQ(world.stat("ann", "age"), 20);
    world.edit({{", mood: 2", ""}});
    EXPECT_EQ(world.stat("dot", "mood"), 0);
}

TEST(ReloadedBodies, OnlyNewEntriesAndRaisedCountsSpawn) {
    TestWorld world(farm);
    const EntityId dot = world.find("dot");
    world.apply(command::Remove{world.find("brown")});
    world.apply(command::Remove{world.find("1")});
    world.edit({{"spawn:\n", "spawn:\n  - {kind: hen, count: 2}\n"}, {"at: [1.5, 2.5]", "at: [9, 1]"}});
    EXPECT_EQ(world.population("hen"), 7);
    world.edit({{"count: 5, area: [0, 3,", "count: 8, area: [0, 4,"}});
    EXPECT_EQ(world.population("hen"), 10);
    world.run(3);
    EXPECT_EQ(world.population("hen"), 11);
    EXPECT_EQ(world.population("egg"), 0);
    EXPECT_EQ(world.find("dot"), dot);
    world.edit({{"name: dot", "name: spot"}});
    EXPECT_EQ(world.find("spot"), dot);
    EXPECT_EQ(world.population("hen"), 11);
}

TEST(ReloadedBodies, ALoweredCountEndsNobodyAndRaisingItAgainAddsNobody) {
    TestWorld world(farm);
    world.edit({{"count: 5", "count: 2"}});
    EXPECT_EQ(world.population("hen"), 6);
    world.edit({{"count: 2", "count: 4"}});
    EXPECT_EQ(world.population("hen"), 6);
    for (uint64_t id = 1; id <= 5; ++id) world.apply(command::Remove{EntityId{id}});
    world.run(3);
    EXPECT_EQ(world.population("hen"), 4 + 1);
}

TEST(ReloadedBodies, RespawnsAndLifetimesFollowTheirNewTimes) {
    TestWorld world(farm);
    world.apply(command::Remove{world.find("1")});
    world.apply(command::Remove{world.find("dot")});
    world.run(1);
    world.edit({{"respawn: 2s", "respawn: 4s"},
                {"name: dot,", "name: dot, respawn: 1s,"},
                {"portable: true", "lifetime: 3s"}});
    world.run(1.5);
    EXPECT_TRUE(world.holds("population(hen) == 5 and exists(brown)"));
    world.run(1);
    EXPECT_TRUE(world.holds("population(hen) == 5 and not exists(brown)"));
    world.run(1);
    EXPECT_EQ(world.population("hen"), 6);
}

TEST(ReloadedBodies, AKindThatIsGoneEndsAndDropsWhatItHolds) {
    TestWorld world(farm);
    world.apply(command::Order{.entity = world.find("dot"), .action = "take", .target = world.find("brown")});
    world.run(0.5);
    ASSERT_TRUE(world.body("brown").holder != no_slot);
    world.apply(command::Remove{world.find("1")});
    EXPECT_THAT(world.edit({{"hen", "duck"}}), testing::IsSupersetOf({"ended 5 of hen", "spawned 6 of duck"}));
    EXPECT_FALSE(world.body("brown").holder != no_slot);
    for (const DespawnEvent& despawned : world.scene().despawns)
        EXPECT_LT(raw(despawned.kind), world.rules().kinds.size());
    world.run(3);
    EXPECT_EQ(world.population("duck"), 6);
}

TEST(ReloadedBodies, WhatIsNoLongerPortableIsPutDownAndWhatCanNowWalkDoes) {
    TestWorld world(farm);
    world.apply(command::Order{.entity = world.find("dot"), .action = "take", .target = world.find("brown")});
    world.run(0.5);
    world.edit({{"portable: true", "speed: 0"}});
    EXPECT_FALSE(world.body("brown").holder != no_slot);
    world.edit({{"speed: 0", "speed: 2, behavior: roam"}});
    world.run(1);
    EXPECT_NE(world.body("brown").velocity, Vec2{});
    world.edit({{"speed: 2, behavior", "behavior"}});
    const Position stopped = world.body("brown").position;
    world.run(1);
    EXPECT_EQ(world.body("brown").position, stopped);
    EXPECT_EQ(world.body("brown").velocity, Vec2{});
}

TEST(ReloadedBodies, ANewWallMovesWhoeverStoodThereAndIsWalkedAround) {
    TestWorld world(farm);
    const EntityId walled_in = world.apply(command::Spawn{"egg", {6.2F, 1.5F}}).entity;
    world.apply(command::Order{.entity = world.find("dot"), .action = "move", .to = Position{10.5F, 2.5F}});
    world.run(1);
    const std::string row = "    ............\n";
    const std::string wall = "    ......#.....\n";
    EXPECT_THAT(world.edit({{"|\n" + row + row + row, "|\n" + wall + wall + wall}}),
                testing::ElementsAre("changed map", "moved 1 out of walls"));
    EXPECT_LT(distance(world.body(std::to_string(raw(walled_in))).position.flat(), {5.7F, 1.5F}), 0.25);
    world.run(12);
    EXPECT_TRUE(world.holds("dot.x > 10.2"));
}

TEST(ReloadedBodies, AvatarsTakeTheNewKindAndKeepTheirIdsCooldownsAndOrders) {
    constexpr auto by_player = command::Order::By::player;
    TestWorld world(farm);
    const EntityId ann = world.apply(command::Join{"ann"}).entity;
    world.apply(command::Order{by_player, ann, "wave"});
    world.edit({{"actions: {", "actions: {nod: {}, "}});
    world.tick();
    EXPECT_EQ(world.done("wave"), 1);
    world.apply(command::Order{by_player, ann, "bow"});
    world.run(1);
    world.edit({{"hero", "knight"}, {"nod: {}, ", ""}});
    EXPECT_EQ(world.population("knight"), 1);
    EXPECT_EQ(world.apply(command::Order{by_player, ann, "wave"}).refusal, Refusal::cooling_down);
    world.run(1.1);
    EXPECT_EQ(world.done("bow"), 1);

    world.apply(command::Remove{ann});
    world.edit({{"respawn: 1h", "respawn: 1s"}});
    world.run(1.1);
    EXPECT_EQ(world.find("ann"), ann);
}

}  // namespace
}  // namespace hearsay
