#include <map>

#include "sim/test_world.hpp"

namespace hearsay {
namespace {

std::string pasture(const std::string& spawns) {
    return R"(
map: {size: [600, 600]}
stats: {luck: {min: 0, max: 1}}
concepts: {lost: {half_life: 1min}}
behaviors: {graze: {stand: {do: idle}}}
tasks: {drink: {role: sheep, duration: 1s}}
kinds:
  lid: {}
  trough: {tasks: [drink], spots: [{role: sheep, at: [-1, 0], prop: lid, prop_at: [0, 1]}]}
  sheep: {speed: 1, behavior: graze, stats: {luck: 'random()'}}
spawn: )" + spawns;
}

std::map<EntityId, std::tuple<float, float, double>> positions_and_luck(const TestWorld& world) {
    std::map<EntityId, std::tuple<float, float, double>> all;
    for (const Body& body : world.living())
        all[body.id] = {body.position.x, body.position.y, world.scene().stat_values[world.scene().slot_of(body.id)]};
    return all;
}

float mean_gap_between_slots_m(const TestWorld& world) {
    const std::vector<Body> bodies = world.living();
    float sum_m = 0;
    for (size_t at = 1; at < bodies.size(); ++at) sum_m += length(bodies[at - 1].position - bodies[at].position);
    return sum_m / static_cast<float>(bodies.size() - 1);
}

TEST(CrowdSpawn, GivesTheIdsPositionsAndStatsOfSmallSpawnsButKeepsNeighboursInNearbySlots) {
    const TestWorld crowd(pasture("[{kind: sheep, count: 2000}, {kind: sheep}]"));
    const TestWorld small(pasture("[{kind: sheep, count: 1000}, {kind: sheep, count: 1001}]"));
    EXPECT_EQ(crowd.population("sheep"), 2001U);
    EXPECT_EQ(positions_and_luck(crowd), positions_and_luck(small));
    EXPECT_LT(mean_gap_between_slots_m(crowd), 40);
    EXPECT_GT(mean_gap_between_slots_m(small), 250);
}

TEST(CrowdSpawn, ThatAReloadAddsTakesFreeSlotsAndNewIds) {
    TestWorld crowd(pasture("[{kind: sheep, count: 300}]"));
    for (uint64_t id = 1; id <= 100; ++id) crowd.apply(command::Remove{EntityId{id}});
    crowd.run(0.1);
    crowd.edit({{"300", "2300"}});
    crowd.step();
    const auto all = positions_and_luck(crowd);
    EXPECT_EQ(all.size(), 2200U);
    EXPECT_EQ(all.rbegin()->first, EntityId{2300});
    EXPECT_EQ(crowd.scene().bodies.size(), 2200U);
}

TEST(CrowdSpawn, WhoseCountIsHalvedRespawnsHalfOfThoseLostOnEitherSideOfTheMap) {
    for (const bool north : {true, false}) {
        TestWorld crowd(pasture("[{kind: sheep, count: 2000, respawn: 100ms}]"));
        crowd.edit({{"2000", "1000"}});
        for (const Body& body : crowd.living())
            if ((body.position.y < 300) == north) crowd.apply(command::Remove{body.id});
        crowd.run(0.25);
        EXPECT_NEAR(crowd.population("sheep"), 1500, 60) << north;
    }
}

TEST(CrowdSpawn, ListsThoseWhoHoldAMemoryInOrderOfId) {
    TestWorld crowd(pasture("[{kind: sheep, count: 1100}]"));
    for (uint64_t id = 1; id <= 20; ++id)
        crowd.apply(command::PlantMemory{.agent = EntityId{id}, .concept_name = "lost"});
    crowd.run(0.1);
    const std::vector<why::Holder> holders = crowd.holders(crowd.rules().concepts.find("lost"));
    EXPECT_EQ(holders.size(), 20U);
    EXPECT_TRUE(std::ranges::is_sorted(holders, {}, &why::Holder::agent));
}

TEST(CrowdSpawn, OfPlacesGivesThemAndTheirPropsTheIdsOfSmallSpawns) {
    const TestWorld crowd(pasture("[{kind: trough, count: 1100}]"));
    const TestWorld small(pasture("[{kind: trough, count: 600}, {kind: trough, count: 500}]"));
    EXPECT_EQ(crowd.population("lid"), 1100U);
    EXPECT_EQ(positions_and_luck(crowd), positions_and_luck(small));
}

}  // namespace
}  // namespace hearsay
