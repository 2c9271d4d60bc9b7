#include "sim/test_world.hpp"

namespace hearsay {
namespace {

/// Agents gain associations in every way that rules allow. $IF stands for the condition of an `each`.
constexpr const char* forgetful_town = R"(
map: {size: [30, 30]}
concepts:
  grudge: {adds: true, spreads: 0.9, half_life: 2s}
  glimpse: {half_life: 1s}
actions:
  insult: {range: 9, noise: 12, effects: ['remember(target, grudge, me)']}
  pardon:
    range: 9
    effects:
      - remember(me, grudge, target)
      - {each: local, $IF effects: ['forget(other, grudge, target)', 'forget(other, glimpse, target)']}
      - {if: random() < 0.5, effects: ['remember(me, grudge, target, 0.3)']}
      - {if: random() < 0.05, effects: [{each: local, $IF effects: ['forget(other, grudge)']}]}
behaviors:
  living: {roam: {do: wander}}
  talking:
    insult: {do: insult, target: folk, if: random() < 0.02}
    pardon: {do: pardon, target: folk, if: random() < 0.01}
    tell: {do: tell, target: folk}
kinds:
  folk:
    speed: 2
    sight: {range: 8}
    memory: {associations: 4000}
    synthesis: {insult: [{remember: grudge}], pardon: [{remember: grudge}], seen: [{remember: glimpse}]}
    behavior: living
    secondary: talking
  local: {extends: folk}
  mayfly: {extends: folk, lifetime: 1s}
spawn: [{kind: folk, count: 8}, {kind: local, count: 20}, {kind: mayfly, count: 8, respawn: 100ms}]
)";

std::vector<std::tuple<EntityId, ConceptId, EntityId, EntityId, float>> all_memories(const TestWorld& world) {
    std::vector<std::tuple<EntityId, ConceptId, EntityId, EntityId, float>> memories;
    for (Slot slot = 0; slot < world.scene().bodies.size(); ++slot)
        if (const Mind* mind = world.state().mind_at(slot))
            mind->memory.associations().for_each(
                world.scene().tick, world.rules().concepts, [&](const Association& held, float strength) {
                    memories.emplace_back(world.scene().bodies[slot].id, held.concept_id, held.actor, held.target,
                                          strength);
                });
    std::ranges::sort(memories);
    return memories;
}

TEST(MassForgetting, LeavesTheSameMemoriesAsForgettingOneByOne) {
    TestWorld together(replaced(forgetful_town, "$IF", ""));
    TestWorld one_by_one(replaced(forgetful_town, "$IF", "if: exists(other),"));
    for (int tick = 0; tick < 200; ++tick) {
        for (TestWorld* world : {&together, &one_by_one}) {
            if (tick == 100) world->edit({{"concepts:\n", "concepts:\n  awe: {}\n"}});
            world->step();
        }
        ASSERT_EQ(all_memories(together), all_memories(one_by_one)) << "tick " << tick;
    }
    EXPECT_GT(together.done("pardon"), 20U);
    EXPECT_TRUE(together.state().concept_holders.in_use());
    EXPECT_FALSE(one_by_one.state().concept_holders.in_use());
}

constexpr const char* one_pardon_a_second = R"(
map: {size: [30, 30]}
concepts: {grudge: {half_life: 200ms}}
behaviors: {living: {roam: {do: wander}}}
kinds:
  folk: {speed: 2, sight: {range: 30, angle: 360}, synthesis: {seen: [{remember: grudge}]}, behavior: living}
  gnat: {lifetime: 500ms}
  priest: {every: {time: 1s, effects: [{each: folk, effects: ['forget(other, grudge, me)']}]}}
spawn: [{kind: folk, name: al}, {kind: priest, name: bo}, {kind: gnat, count: 10, respawn: 100ms}]
)";

TEST(MassForgetting, ItsIndexDoesNotGrowWithMemoriesThatHaveFaded) {
    TestWorld world(one_pardon_a_second);
    world.run(60);
    EXPECT_THAT(world.state().concept_holders.size(), testing::AllOf(testing::Gt(0U), testing::Lt(100U)));
}

TEST(MassForgetting, CoversWhatAHostHasPlanted) {
    TestWorld world(replaced(one_pardon_a_second, "200ms", "forever"));
    world.run(1.5);
    ASSERT_FALSE(world.holds("remembers(grudge, bo)", "al"));
    world.apply(command::PlantMemory{.agent = world.find("al"), .concept_name = "grudge", .actor = world.find("bo")});
    ASSERT_TRUE(world.holds("remembers(grudge, bo)", "al"));
    world.run(1);
    EXPECT_FALSE(world.holds("remembers(grudge, bo)", "al"));
}

}  // namespace
}  // namespace hearsay
