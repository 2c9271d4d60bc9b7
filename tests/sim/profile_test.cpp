#include "sim/api/profile.hpp"

#include "sim/test_world.hpp"

namespace hearsay {
namespace {

int64_t fake_nanoseconds = 0;

/// Each reading takes 7 ns.
int64_t slow_fake_clock() { return fake_nanoseconds += 7; }
int64_t stopped_clock() { return 0; }

TEST(CostMeter, ChargesEachSiteItsOwnTimeWithoutTheClocks) {
    const CostSite outer{CostType::decide};
    const CostSite inner{CostType::effect};
    const CostSite next{CostType::option};
    CostMeter meter(slow_fake_clock);
    for (int round = 0; round < 2; ++round) {
        fake_nanoseconds += 5000;
        const CostScope scope(&meter, outer);
        fake_nanoseconds += 100;
        {
            const CostScope nested(&meter, inner);
            fake_nanoseconds += 30;
        }
        fake_nanoseconds += 1;
        charge_to(&meter, next);
        fake_nanoseconds += 4;
    }
    EXPECT_THAT(meter.costs(), testing::ElementsAre(testing::Pair(outer, testing::FieldsAre(2, 202)),
                                                    testing::Pair(next, testing::FieldsAre(2, 8)),
                                                    testing::Pair(inner, testing::FieldsAre(2, 60))));
}

constexpr const char* bell_ringers = R"(
map: {size: [30, 30]}
stats: {rung: {}}
actions: {ring: {duration: 1s, effects: [me.rung += 1, {each: owl, effects: [other.rung += 2]}]}}
behaviors: {duty: {toll: {do: ring}}}
kinds:
  monk: {stats: {rung: 0}, behavior: duty}
  owl: {stats: {rung: 0}, sight: {range: 5}}
spawn: [{kind: monk, count: 200}, {kind: owl, count: 3}]
)";

TEST(Profile, CountsEveryThinkAndEffectOnAnyThreadsAndChangesNothing) {
    TestWorld plain(bell_ringers);
    TestWorld world(bell_ringers, {.threads = 2});
    start_profile(world, stopped_clock);
    for (TestWorld* one : {&plain, &world}) one->run(5);
    EXPECT_EQ(world.state_hash(), plain.state_hash());

    const Profile profile = profile_of(world);
    ASSERT_EQ(profile.kinds.size(), 2);
    const auto thinks_of = [&](size_t kind) { return profile.kinds[kind].parts[raw(CostType::decide)].count; };
    EXPECT_EQ(thinks_of(0) + thinks_of(1), world.counters().thinks);
    ASSERT_EQ(profile.options.size(), 1);
    EXPECT_EQ(profile.options[0].name, "duty.toll");
    EXPECT_EQ(profile.options[0].cost.count, thinks_of(0));

    const uint64_t rings = world.done("ring");
    std::vector<uint64_t> counts;
    counts.reserve(profile.effects.size());
    for (const RuleCost& effect : profile.effects) counts.push_back(effect.cost.count);
    EXPECT_GT(rings, 600);
    EXPECT_THAT(counts, testing::ElementsAre(rings, rings, 3 * rings));
}

TEST(Profile, StartsAgainAfterAReload) {
    TestWorld world(bell_ringers);
    start_profile(world, stopped_clock);
    world.run(2);
    world.edit({{"toll", "peal"}});
    EXPECT_THAT(profile_of(world).effects, testing::IsEmpty());
    world.run(1);
    EXPECT_EQ(profile_of(world).options.at(0).name, "duty.peal");
}

}  // namespace
}  // namespace hearsay
