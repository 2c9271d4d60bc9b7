#include "sim/test_world.hpp"

namespace hearsay {
namespace {

uint64_t thinks_within(TestWorld& world, double seconds) {
    const uint64_t before = world.counters().thinks;
    world.run(seconds);
    return world.counters().thinks - before;
}

TEST(Thinking, AnyRateIsKeptAndTurnsAreSpreadEvenlyOverTicks) {
    for (const auto& [rate, in_ten_s] : {std::pair{"5", 50}, {"3", 30}, {"0.5", 5}, {"100", 200}}) {
        TestWorld world(
            replaced("map: {size: [9, 9]}\nkinds: {owl: {sight: {range: 1}, think_rate: RATE}}\n"
                     "spawn: [{kind: owl, count: 120}]",
                     "RATE", rate));
        EXPECT_NEAR(thinks_within(world, 10), 120 * in_ten_s, 3) << rate;
        for (int tick = 0; tick < 20; ++tick) EXPECT_NEAR(thinks_within(world, 0.05), 120 * in_ten_s / 200., 1) << rate;
    }
}

TEST(Thinking, FarFromEveryAvatarAPatrolThinksLessButKeepsWalking) {
    TestWorld world(R"(
map: {size: [200, 20]}
behaviors: {patrol: {roam: {do: wander}}}
kinds:
  guard: {speed: 1, think_rate: 10, far_think: {beyond: 50, rate: 1}, behavior: patrol}
  hero: {speed: 1}
players: {kind: hero, at: [195, 10]}
spawn: [{kind: guard, name: bors, at: [10, 10]}])");
    world.run(1);
    EXPECT_EQ(thinks_within(world, 5), 5);
    const EntityId avatar = world.apply(command::Join{"ann"}).entity;
    EXPECT_EQ(thinks_within(world, 5), 5);
    EXPECT_NE(world.body("bors").velocity, Vec2{});
    world.apply(command::ApplyEffects{{"teleport(me, 40, 10)"}, avatar});
    world.run(1.1);
    EXPECT_EQ(thinks_within(world, 5), 50);
    world.apply(command::Leave{"ann"});
    world.run(0.2);
    EXPECT_EQ(thinks_within(world, 5), 5);
}

TEST(Thinking, BeingATargetOrEndingAnActionAddsAThinkButAnInstantActionDoesNot) {
    const std::string yaml = R"(
map: {size: [9, 9]}
actions: {dig: {duration: 1s}, poke: {range: 9}}
behaviors: {toil: {dig: {do: dig}}}
kinds:
  mole: {think_rate: 0.01, behavior: toil}
  imp: {}
spawn: [{kind: imp, name: imp1, at: [1, 1]}, {kind: mole, name: mo, at: [2, 2]}]
script: [{at: 1s, as: imp1, do: poke, target: mo}])";
    TestWorld timed(yaml);
    EXPECT_EQ(thinks_within(timed, 1.05), 0);
    EXPECT_EQ(thinks_within(timed, 0.05), 1);
    EXPECT_EQ(thinks_within(timed, 4.5), 4);
    TestWorld instant(replaced(yaml, "duration: 1s", "duration: 0"));
    EXPECT_EQ(thinks_within(instant, 5), 1);
    EXPECT_EQ(instant.done("dig"), 1);
}

}  // namespace
}  // namespace hearsay
