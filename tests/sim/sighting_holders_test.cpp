#include "sim/test_world.hpp"

namespace hearsay {
namespace {

const std::string mayflies = R"(
map: {size: [200, 200]}
stats: {life: {}}
behaviors: {roam: {about: {do: wander}}}
kinds:
  crumb: {known: at_start, lifetime: 7s}
  mayfly:
    speed: 4
    sight: {range: 12, forget: 3s}
    behavior: roam
    stats: {life: 20 * random()}
    drift: {life: -1}
    dies_when: me.life <= 0
    memory: {forget_removed: true, sightings: 16}
spawn: [{kind: mayfly, count: 600, respawn: 1s}, {kind: crumb, count: 8, respawn: 1s}]
)";

/// Returns how many sightings there are.
size_t expect_no_sighting_of_the_dead(const TestWorld& world) {
    size_t sightings = 0;
    for (Slot slot = 0; slot < world.scene().bodies.size(); ++slot) {
        const Mind* mind = world.state().mind_at(slot);
        if (mind == nullptr) continue;
        for (const HeldSighting& held : mind->memory.held_sightings(world.scene().tick)) {
            EXPECT_NE(world.scene().slot_of(held.sighting.id), no_slot) << slot << " on tick " << world.scene().tick;
            ++sightings;
        }
    }
    return sightings;
}

TEST(SightingHolders, EveryRemovalReachesItsHoldersWithoutAPassOverAllMinds) {
    TestWorld world(mayflies);
    constexpr int ticks = 500;
    size_t sightings = 0;
    for (int tick = 0; tick < ticks && !testing::Test::HasFailure(); ++tick) {
        world.tick();
        sightings = expect_no_sighting_of_the_dead(world);
    }
    EXPECT_GT(sightings, 3000);
    EXPECT_LT(world.state().sighting_holders.minds_read(), 600 * ticks / 20);
    EXPECT_LT(world.state().sighting_holders.size(), 6 * sightings) << "stale holdings are swept out";
}

TEST(SightingHolders, RemovalsStillReachThemAfterAReload) {
    TestWorld world(replaced(mayflies, "forget_removed: true", "forget_removed: false"));
    world.tick();
    EXPECT_FALSE(world.state().sighting_holders.in_use());
    world.load(mayflies);
    world.run(4);
    world.edit({{"speed: 4", "speed: 5"}});
    world.run(1);
    EXPECT_GT(expect_no_sighting_of_the_dead(world), 3000);
}

TEST(SightingHolders, AnAnnouncementConcernsOnlyThoseWhoSawItsKind) {
    TestWorld world(R"(
map: {size: [200, 200]}
behaviors: {roam: {about: {do: wander}}}
kinds:
  bell: {known: common, every: {time: 100ms, effects: [announce(me)]}}
  walker: {speed: 2, sight: {range: 10}, behavior: roam}
spawn: [{kind: walker, count: 1000}, {kind: bell, at: [100, 100]}])");
    world.run(5);
    const SightingHolders& holders = world.state().sighting_holders;
    EXPECT_EQ(holders.minds_read(), 1000);
    EXPECT_THAT(holders.size(), testing::AllOf(testing::Gt(0), testing::Lt(50)));
}

}  // namespace
}  // namespace hearsay
