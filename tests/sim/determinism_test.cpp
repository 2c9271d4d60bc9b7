#include "core/simd/instruction_sets.hpp"
#include "sim/busy_world.hpp"

namespace hearsay {
namespace {

/// The hash after three seconds, with a player in the world and an edit half way.
uint64_t busy_hash(const SimulationOptions& options, bool watched = false, const std::string& settings = "") {
    TestWorld world(settings + busy_world, options);
    const EntityId avatar = world.apply(command::Join{"ann"}).entity;
    for (uint64_t id = 1; watched && id < 400; id += 9) world.watch(EntityId{id});
    for (int tick = 0; tick < 60; ++tick) {
        if (tick == 30) world.edit({{"half_life: 4s", "half_life: 9s"}, {"sightings: 12", "sightings: 7"}});
        world.apply(command::Step{avatar, {1, 0}});
        world.tick();
        if (watched) world.debug_view(world.find("red"));
    }
    for (const char* action : {"bite", "graze", "tell", "take", "sigh"}) EXPECT_GT(world.done(action), 0) << action;
    EXPECT_GT(world.counters().routes, 0);
    return world.state_hash();
}

TEST(Determinism, AnyNumberOfThreadsGivesTheSameState) {
    const uint64_t alone = busy_hash({.threads = 1});
    EXPECT_EQ(busy_hash({.threads = 2}), alone);
    EXPECT_EQ(busy_hash({.threads = 8}), alone);
}

TEST(Determinism, EveryInstructionSetGivesTheSameState) {
    const uint64_t best = busy_hash({});
    for (const std::string& name : instruction_sets()) {
        use_instruction_set(name);
        EXPECT_EQ(busy_hash({}), best) << name;
    }
    use_instruction_set(instruction_sets().front());
}

TEST(Determinism, WatchingChangesNothing) { EXPECT_EQ(busy_hash({.threads = 2}, true), busy_hash({})); }

TEST(Determinism, HoldsWithLevelOfDetail) {
    const std::string detail = "detail: {near: 5, far_rate: 1}";
    const uint64_t alone = busy_hash({}, false, detail);
    EXPECT_EQ(busy_hash({.threads = 4}, true, detail), alone);
    for (const std::string& name : instruction_sets()) {
        use_instruction_set(name);
        EXPECT_EQ(busy_hash({}, false, detail), alone) << name;
    }
    use_instruction_set(instruction_sets().front());
}

TEST(Determinism, AnotherSeedGivesAnotherState) {
    // Not by the hash, which covers the seed itself.
    EXPECT_NE(TestWorld(busy_world, {.seed = 2}).body("1").position, TestWorld(busy_world).body("1").position);
}

}  // namespace
}  // namespace hearsay
