#include "sim/api/entities.hpp"
#include "sim/busy_world.hpp"

namespace hearsay {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

const std::string plain_with_detail = R"(
detail: {near: 20}
map: {size: [200, 20]}
stats: {life: {}, age: {}}
concepts: {omen: {}}
actions: {poke: {range: 3, effects: [target.life -= 1]}}
behaviors:
  rest: {stand: {do: idle}}
  march: {go: {do: move, to: 'point(195, 15)'}}
kinds:
  idler: {speed: 2, stats: {life: 9}, drift: {age: 1}, behavior: rest}
  boss: {extends: idler, detail: near}
  marcher: {extends: idler, behavior: march}
  hero: {speed: 5}
players: {kind: hero, at: [5, 5]}
spawn:
  - {kind: idler, name: ann, at: [100, 5]}
  - {kind: idler, name: bo, at: [102, 5]}
)";

Slot slot_named(const TestWorld& world, const std::string& name) { return world.scene().slot_of(world.find(name)); }
bool is_far(const TestWorld& world, const std::string& name) { return world.scene().is_far(slot_named(world, name)); }

TEST(Detail, AFarAgentThinksAtTheFarRateAndIsNotVisitedInBetween) {
    TestWorld world(plain_with_detail);
    world.run(4);
    world.reset_counters();
    world.run(40);
    EXPECT_EQ(world.gauges().far_agents, 2);
    EXPECT_EQ(world.counters().thinks, 2 * 10);
    EXPECT_EQ(world.counters().far_thinks, 2 * 10);
    EXPECT_EQ(world.counters().updates, 2 * 10);
}

TEST(Detail, AFarWalkerIsVisitedOnFewOfItsTicks) {
    TestWorld world(replaced(plain_with_detail, "kind: idler", "kind: marcher"));
    world.run(40);
    EXPECT_GT(world.value("ann.x"), 178);
    EXPECT_LT(world.counters().updates, 2 * 800 / 20);
}

TEST(Detail, AnAgentIsNearWithinRangeOfAPuppetAndFarOnlyWellBeyondIt) {
    TestWorld world(plain_with_detail);
    const EntityId puppet = world.apply(command::Spawn{.kind = "hero", .at = {5, 5}, .puppet = true}).entity;
    const auto is_far_with_puppet_at = [&](float x) {
        world.apply(command::MovePuppet{.entity = puppet, .position = {x, 5}});
        world.run(0.6);
        return is_far(world, "ann");
    };
    EXPECT_TRUE(is_far_with_puppet_at(5));
    EXPECT_TRUE(is_far_with_puppet_at(79));
    EXPECT_FALSE(is_far_with_puppet_at(81));
    EXPECT_FALSE(is_far_with_puppet_at(77));
    EXPECT_TRUE(is_far_with_puppet_at(75));
    EXPECT_TRUE(is_far_with_puppet_at(77));
}

TEST(Detail, AnAgentIsNearOnTheTickThatAPlayerJoinsBesideIt) {
    TestWorld world(plain_with_detail);
    world.run(3.15);
    world.apply(command::Join{.player = "cy", .at = Position{95, 5}});
    world.tick();
    EXPECT_EQ(world.gauges().far_agents, 0);
    world.reset_counters();
    world.run(2);
    EXPECT_EQ(world.counters().thinks, 2 * 10);
}

TEST(Detail, AKindThatSaysSoIsAlwaysNear) {
    TestWorld world(replaced(plain_with_detail, "idler, name: ann", "boss, name: ann"));
    world.run(2);
    EXPECT_FALSE(is_far(world, "ann"));
    EXPECT_TRUE(is_far(world, "bo"));
    EXPECT_THAT(world.explain(world.find("ann"))->notes, Contains(HasSubstr("detail: near, as its kind")));
    EXPECT_THAT(world.explain(world.find("bo"))->notes, Contains(HasSubstr("detail: far")));
}

TEST(Detail, OneThatIsStruckOrGainsAnAssociationIsNearForFiveSeconds) {
    for (const bool is_struck : {true, false}) {
        TestWorld world(plain_with_detail);
        world.run(2);
        const EntityId ann = world.find("ann"), bo = world.find("bo");
        world.apply(is_struck ? Command{command::Order{.entity = bo, .action = "poke", .target = ann}}
                              : Command{command::PlantMemory{ann, "omen", bo}});
        world.run(0.1);
        EXPECT_FALSE(is_far(world, "ann"));
        EXPECT_TRUE(is_far(world, "bo"));
        world.run(4.9);
        EXPECT_FALSE(is_far(world, "ann"));
        world.run(0.6);
        EXPECT_TRUE(is_far(world, "ann"));
    }
}

TEST(Detail, AWalkerKeepsItsPaceAndItsDriftAsItPassesAPlayerAndAsTheRulesChange) {
    TestWorld world(replaced(plain_with_detail, "idler, name: bo", "marcher, name: bo"));
    world.apply(command::Join{.player = "cy", .at = Position{135, 1}});
    world.run(1);
    int changes = 0;
    for (int tick = 20; tick < 900; ++tick) {
        const bool was_far = is_far(world, "bo");
        const Vec2 from = world.scene().position_of(slot_named(world, "bo")).flat();
        if (tick == 703) world.edit({{"detail: {near: 20}", "#!"}});
        if (tick == 757) world.edit({{"#!", "detail: {near: 5}"}});
        if (tick == 811) world.edit({{"near: 5", "near: 90"}});
        world.tick();
        changes += is_far(world, "bo") == was_far ? 0 : 1;
        ASSERT_NEAR(distance(from, world.scene().position_of(slot_named(world, "bo")).flat()), 0.1, 0.002) << tick;
        ASSERT_NEAR(entity_stats(world, world.find("bo")).back().value, (tick + 1) / 20.0, 1e-9) << tick;
    }
    EXPECT_EQ(changes, 5);
}

TEST(Detail, NearAgentsRunExactlyTheFullSimulation) {
    TestWorld full(busy_world);
    TestWorld near("detail: {near: 100}" + busy_world);
    for (TestWorld* world : {&full, &near}) {
        world->apply(command::Join{"ann"});
        world->run(3);
    }
    EXPECT_EQ(near.counters().actions, full.counters().actions);
    EXPECT_TRUE(std::ranges::equal(near.living(), full.living(), {}, &Body::position, &Body::position));
}

TEST(Detail, FarTimersThatComeDueTogetherAreSpreadOutAndThenKeepTheirPeriod) {
    TestWorld world(R"(
detail: {}
map: {size: [90, 90]}
kinds: {bell: {speed: 1, every: {time: 1s, effects: [emit(ring)]}}}
spawn: [{kind: bell, count: 2000}])");
    world.run(1);
    for (int second = 0; second < 3; ++second) {
        size_t rings = 0;
        for (int tick = 0; tick < 20; ++tick) {
            world.tick();
            EXPECT_LT(world.scene().emissions.size(), 400);
            rings += world.scene().emissions.size();
        }
        EXPECT_EQ(rings, 2000);
    }
}

TEST(Detail, NoFarTimerIsPutBackPastItsLifetime) {
    TestWorld world(R"(
detail: {}
map: {size: [90, 90]}
kinds: {bomb: {speed: 1, lifetime: 3s, every: {time: 3s, effects: [spawn(crater)]}}, crater: {}}
spawn: [{kind: bomb, count: 900}])");
    world.run(5);
    EXPECT_EQ(world.population("crater"), 900);
}

TEST(Detail, AFarHerdEatsAboutAsMuchAsANearOne) {
    const std::string pasture = R"(
map: {size: [40, 40]}
actions: {eat: {range: 1, duration: 1s, effects: [remove(target)]}}
behaviors:
  graze:
    eat: {do: eat, target: grass, consider: [{input: distance(target), range: [20, 0]}]}
    roam: {do: wander, weight: 0.01}
kinds: {grass: {}, cow: {speed: 2, sight: {range: 10, angle: 360}, behavior: graze}}
spawn: [{kind: grass, count: 600, respawn: 20s}, {kind: cow, count: 20, area: [15, 15, 25, 25]}])";
    TestWorld near(pasture);
    TestWorld far("detail: {}" + pasture);
    near.run(300);
    far.run(300);
    EXPECT_GT(4 * far.done("eat"), 3 * near.done("eat"));
    EXPECT_GT(far.counters().far_agent_ticks, 20 * 6000 / 2);
}

TEST(Detail, AReloadFreesAFarAgentFromATileThatItBlocks) {
    TestWorld world(R"(
detail: {}
map: {size: [9, 9]}
kinds: {idler: {speed: 1}, crate: {radius: 0.2}}
spawn: [{kind: idler, name: ann, at: [4.5, 4.5]}, {kind: crate, at: [4.5, 4.5]}])");
    world.run(1);
    world.edit({{"radius: 0.2", "blocks: true"}});
    EXPECT_TRUE(world.holds("abs(ann.x - 4.5) > 0.5 or abs(ann.y - 4.5) > 0.5"));
}

TEST(Ticks, VisitNoEmptySlot) {
    TestWorld world(R"(
map: {size: [90, 90]}
kinds: {walker: {speed: 2}, spark: {speed: 1, lifetime: 100ms}}
spawn: [{kind: spark, count: 5000}, {kind: walker, count: 10}])");
    world.run(1);
    world.reset_counters();
    world.run(1);
    EXPECT_EQ(world.counters().updates, 10 * 20);
    const SlotSets& sets = world.state().world.sets;
    EXPECT_EQ(sets.updated.size() + sets.in_moving_grid.size(), 2 * 10);
}

}  // namespace
}  // namespace hearsay
