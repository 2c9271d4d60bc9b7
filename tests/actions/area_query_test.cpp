#include "actions/area_query.hpp"

#include "sim/test_world.hpp"

namespace hearsay {
namespace {

void expect_each_finds_all_of_a_kind(const TestWorld& world) {
    for (const Label& label : world.rules().labels) {
        std::vector<EntityId> expected;
        for (const Body& body : world.living())
            if (label.kinds.has(body.kind)) expected.push_back(body.id);
        std::vector<EntityId> found;
        uint64_t work = 0;
        for (const EntityRef other : query_area(world.state().world, {}, infinity, label.kinds, work))
            found.push_back(other.id);
        std::ranges::sort(expected);
        std::ranges::sort(found);
        ASSERT_EQ(found, expected) << label.name;
    }
}

TEST(AreaQuery, WithNoRangeFindsAllOfAKindThroughChurnAndReloads) {
    TestWorld world(R"(
map: {size: [40, 40]}
stats: {life: {}}
actions: {bless: {effects: [me.life += 1]}}
kinds:
  gnat: {tags: [pest], stats: {life: 2 * random()}, drift: {life: -1}, dies_when: me.life <= 0}
  rat: {tags: [pest], lifetime: 700ms, stats: {life: 1}}
  rock: {}
spawn:
  - {kind: gnat, count: 30, respawn: 200ms}
  - {kind: rat, count: 20, respawn: 300ms}
  - {kind: rock, count: 5}
)");
    const auto churn = [&] {
        for (int tick = 0; tick < 50; ++tick) {
            expect_each_finds_all_of_a_kind(world);
            world.step();
        }
    };
    const std::string plain = "[me.life += 1]", with_each = "[{each: pest, effects: [other.life += 1]}]";
    world.run(1);
    world.edit({{plain, with_each}});
    churn();
    world.edit({{"kinds:\n", "kinds:\n  ant: {}\n"}, {"  rock: {}\n", ""}, {"  - {kind: rock, count: 5}\n", ""}});
    churn();
    world.edit({{with_each, plain}});
    world.run(1);
    world.edit({{plain, with_each}});
    churn();
    EXPECT_GT(world.population("gnat"), 0U);
}

}  // namespace
}  // namespace hearsay
