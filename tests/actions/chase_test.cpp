#include <set>

#include "sim/busy_world.hpp"

namespace hearsay {
namespace {

TEST(Chase, AFasterHunterCatchesWhatFleesWithAnInstantOrATimedAction) {
    for (const std::string duration : {"0", "300ms", "1s"}) {
        // A timed action needs a range beyond what the hare covers between two looks.
        for (const std::string rate : {duration == "0" ? "2" : "3", "5", "20"}) {
            TestWorld world(R"(
map: {size: [400, 400]}
actions: {bite: {range: 1.5, duration: )" +
                            duration + R"(, effects: [remove(target)]}}
behaviors:
  hunt: {kill: {do: bite, target: hare}}
  timid: {run: {do: flee, target: wolf}}
kinds:
  hare: {speed: 4, sight: {range: 20, angle: 360}, behavior: timid}
  wolf: {speed: 5, sight: {range: 20}, behavior: hunt, think_rate: )" +
                            rate + R"(}
spawn:
  - {kind: wolf, at: [200, 200]}
  - {kind: hare, at: [206, 201]})");
            world.run(15);
            EXPECT_EQ(world.population("hare"), 0) << duration << " at " << rate;
            EXPECT_EQ(world.problems(Problem::failing), 0) << duration << " at " << rate;
        }
    }
}

TEST(Chase, AHunterThatThinksSlowlyFarFromPlayersKeepsCloserToMakeUpForIt) {
    for (const std::string duration : {"300ms", "600ms", "1s"}) {
        TestWorld world(R"(
map: {size: [400, 400]}
actions: {bite: {range: 2.5, duration: )" +
                        duration + R"(}}
behaviors:
  hunt: {kill: {do: bite, target: hare}}
  timid: {run: {do: flee, target: wolf}}
kinds:
  hare: {speed: 3.5, sight: {range: 20, angle: 360}, behavior: timid}
  wolf: {speed: 5, sight: {range: 20}, behavior: hunt, think_rate: 20, far_think: {beyond: 40, rate: 2}}
spawn:
  - {kind: wolf, at: [200, 200]}
  - {kind: hare, at: [206, 201]})");
        world.run(20);
        EXPECT_GT(world.done("bite"), 10) << duration;
        EXPECT_EQ(world.problems(Problem::failing), 0) << duration;
    }
}

TEST(Actions, AnEndedEntitysSlotIsReusedButNeverItsIdSoTheNewcomerIsNotHit) {
    TestWorld world(R"(
map: {size: [9, 9]}
stats: {life: {}}
actions: {hit: {duration: 2s, effects: [target.life -= 1]}}
behaviors: {brawl: {fight: {do: hit, target: dummy, commit: 1h}}}
kinds:
  orc: {sight: {range: 5}, think_rate: 0.01, behavior: brawl}
  dummy: {stats: {life: 5}}
spawn: [{kind: orc, name: ug, at: [1, 1]}, {kind: dummy, name: straw, at: [1.5, 1], respawn: 100ms}]
script: [{at: 0s, as: straw, do: tell, target: ug}])");
    world.run(1);
    ASSERT_EQ(world.body("ug").target, world.find("straw"));
    world.apply(command::Remove{world.find("straw")});
    world.run(1.5);
    EXPECT_EQ(world.scene().slot_of(EntityId{3}), 1);
    EXPECT_EQ(world.stat("3", "life"), 5);
    EXPECT_EQ(world.done("hit"), 0);
}

TEST(Actions, InALongRunNoEffectCrossesAWallNoIdReturnsAndNoBodyLeavesTheFloor) {
    TestWorld world(busy_world);
    std::set<EntityId> ended;
    size_t checked = 0;
    for (int tick = 0; tick < 300; ++tick) {
        world.tick();
        const Scene& scene = world.scene();
        for (const Event& event : scene.events) {
            const Slot target = scene.slot_of(event.target);
            if (target == no_slot || event.action != world.rules().actions.find("bite")) continue;
            ASSERT_TRUE(world.terrain().line_of_sight(event.position, scene.bodies[target].position));
            ++checked;
        }
        for (const DespawnEvent& despawned : scene.despawns) ASSERT_TRUE(ended.insert(despawned.id).second);
        for (const Body& body : scene.bodies)
            ASSERT_TRUE(body.id == invalid_entity ||
                        (world.terrain().is_walkable(body.position) && !ended.contains(body.id)));
    }
    EXPECT_GT(checked, 20);
    EXPECT_GT(ended.size(), 100);
}

TEST(Actions, InARaceNeitherTheOlderNorTheYoungerAlwaysWins) {
    TestWorld world(R"(
map: {size: [9, 9]}
stats: {meals: {}}
actions: {eat: {range: 9, effects: [me.meals += 1, remove(target)]}}
kinds: {crow: {stats: {meals: 0}}, crumb: {}}
spawn: [{kind: crow, name: old}, {kind: crow, name: young, at: [4, 4]}])");
    for (int race = 0; race < 100; ++race) {
        const EntityId crumb = world.apply(command::Spawn{"crumb", {4, 4}}).entity;
        for (const char* crow : {"old", "young"})
            world.apply(command::Order{command::Order::By::script, world.find(crow), "eat", crumb});
        world.tick();
    }
    EXPECT_TRUE(world.holds("old.meals + young.meals == 100 and abs(old.meals - 50) < 20"));
}

}  // namespace
}  // namespace hearsay
