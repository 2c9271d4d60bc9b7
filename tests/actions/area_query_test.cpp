#include "actions/area_query.hpp"

#include "sim/test_world.hpp"
#include "world/lifecycle.hpp"

namespace hearsay {
namespace {

void expect_each_finds_all_of_a_kind(TestWorld& world) {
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

/// The entities examined by one query in a corner, after `far_off` others have spawned elsewhere on the same tick.
uint64_t work_beside_spawns(int far_off) {
    TestWorld world(R"(
map: {size: [200, 200]}
actions: {clear: {effects: [{each: gnat, within: 3, effects: [remove(other)]}]}}
kinds: {gnat: {}}
)");
    world.step();
    const KindId gnat = world.rules().kinds.find("gnat");
    spawn(world.state().world, {gnat, {9, 9}});
    for (int count = 0; count < far_off; ++count) spawn(world.state().world, {gnat, {190, 7}});
    KindSet gnats;
    gnats.add(gnat);
    uint64_t work = 0;
    EXPECT_EQ(query_area(world.state().world, {7, 7}, 3, gnats, work).size(), 1U);
    return work;
}

TEST(AreaQuery, ExaminesNothingThatWasDisplacedFarAway) { EXPECT_EQ(work_beside_spawns(500), work_beside_spawns(0)); }

TEST(AreaQuery, FindsBodiesWhereEffectsHaveJustPutThem) {
    TestWorld world(R"(
map: {size: [60, 60]}
actions: {clear: {effects: [{each: gnat, within: 3, effects: [remove(other)]}]}}
kinds: {gnat: {}}
spawn: [{kind: gnat, count: 100}]
)");
    world.step();
    World& truth = world.state().world;
    KindSet gnats;
    gnats.add(world.rules().kinds.find("gnat"));
    TestRandom rng(1);
    const auto anywhere = [&] { return Vec2{static_cast<float>(rng.below(60)), static_cast<float>(rng.below(60))}; };
    for (int turn = 0; turn < 300; ++turn) {
        relocate(truth, static_cast<Slot>(rng.below(100)), Position::on_tiles(anywhere()));
        const Vec2 centre = anywhere();
        const float within_m = pick(rng, {0.5F, 4.5F, 20.5F, 1e30F});
        const auto is_within = [&](const Body& body) { return distance(body.position.flat(), centre) <= within_m; };
        uint64_t work = 0;
        ASSERT_EQ(std::ssize(query_area(truth, Position::on_tiles(centre), within_m, gnats, work)),
                  std::ranges::count_if(truth.scene.bodies, is_within));
    }
}

TEST(AreaQuery, FindsAFastBodyWhereItIsAndIsNoWiderForIt) {
    TestWorld world(R"(
map: {size: [900, 100]}
stats: {hits: {}}
behaviors: {flying: {fly: {do: move, to: 'point(890, 50)'}}}
kinds:
  arrow:
    speed: 1000
    think_rate: 20
    stats: {hits: 0}
    behavior: flying
    every: {time: 50ms, effects: [{each: arrow, within: 1, effects: [me.hits += 1]}]}
  gnat: {speed: 1}
spawn: [{kind: arrow, name: bolt, at: [1, 50]}, {kind: gnat, count: 200, area: [40, 0, 90, 20]}]
)");
    world.run(0.5);
    EXPECT_GT(world.body("bolt").position.x, 400);
    EXPECT_EQ(world.stat("bolt", "hits"), 9);
    uint64_t work = 0;
    query_area(world.state().world, {1, 90}, 1, KindSet{}, work);
    EXPECT_LT(work, 50U);
}

/// Whether the group stays within the budget of one list of effects, when it is applied for each of 2,000 ants.
bool is_cheap_for_every_ant(const std::string& group) {
    TestWorld world(R"(
map: {size: [90, 90]}
stats: {turns: {}}
concepts: {danger: {}}
kinds: {ant: {stats: {turns: 0}, sight: {range: 1}}, queen: {stats: {turns: 0}}, rock: {}}
spawn: [{kind: ant, count: 2000}, {kind: queen, name: mab}, {kind: rock, count: 8000}]
script: [{at: 0s, effects: [{each: ant, effects: [)" +
                    group + "]}]}]");
    world.step();
    return world.problems(Problem::effects_cut_short) == 0;
}

TEST(Each, CostsOnlyAsMuchAsThoseThatItCanAffect) {
    EXPECT_FALSE(is_cheap_for_every_ant("{each: ant, effects: [other.turns += 1]}"));
    EXPECT_TRUE(is_cheap_for_every_ant("{each: queen, effects: [other.turns += 1]}"));
    EXPECT_TRUE(is_cheap_for_every_ant("{each: ant, if: other.owner == mab, effects: [other.turns += 1]}"));
    EXPECT_TRUE(is_cheap_for_every_ant("{each: ant, if: other.turns < 1 and mab.turns, effects: [other.turns += 1]}"));
    EXPECT_TRUE(is_cheap_for_every_ant("{each: ant, effects: ['forget(other, danger, mab)']}"));
}

TEST(Each, OfWhatOneOwnsGoesNearestFirstAndSparesTheRest) {
    TestWorld world(R"(
map: {size: [20, 20]}
stats: {calls: {}, last_x: {}}
kinds: {man: {stats: {calls: 0, last_x: 0}}, dog: {}, hat: {}}
spawn: [{kind: man, name: al, at: [1, 1]}, {kind: man, name: bo, at: [9, 1]}]
script:
  - at: 0s
    effects: ['spawn(dog, at: bo, owner: al)', 'spawn(dog, at: al, owner: al)', 'spawn(hat, at: al, owner: al)',
              'spawn(dog, at: al, owner: bo)', 'spawn(dog, at: al)']
  - at: 1s
    as: al
    effects: [{each: dog, if: me == other.owner and me.calls < 9, effects: [me.calls += 1, me.last_x = other.x, remove(other)]}]
  - {at: 2s, as: al, effects: [{each: dog, if: other.owner == me, effects: [me.calls += 1]}]}
)");
    world.run(3);
    EXPECT_EQ(world.stat("al", "calls"), 2);
    EXPECT_EQ(world.stat("al", "last_x"), 9);
    EXPECT_EQ(world.population("dog"), 2U);
}

}  // namespace
}  // namespace hearsay
