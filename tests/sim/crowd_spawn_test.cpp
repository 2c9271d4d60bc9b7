#include <map>

#include "sim/test_world.hpp"

namespace hearsay {
namespace {

std::string pasture(const std::string& spawns) {
    return R"(
map: {size: [600, 600]}
stats: {luck: {min: 0, max: 1}}
tasks: {drink: {role: sheep, duration: 1s}}
kinds:
  lid: {}
  trough: {tasks: [drink], spots: [{role: sheep, at: [-1, 0], prop: lid, prop_at: [0, 1]}]}
  sheep: {speed: 1, stats: {luck: 'random()'}}
spawn: )" + spawns;
}

std::map<EntityId, std::tuple<float, float, float>> places_and_luck(const TestWorld& world) {
    std::map<EntityId, std::tuple<float, float, float>> all;
    for (const Body& body : world.living())
        all[body.id] = {body.place.x, body.place.y, world.scene().stat_values[world.scene().slot_of(body.id)]};
    return all;
}

float mean_gap_between_slots_m(const TestWorld& world) {
    const std::vector<Body> bodies = world.living();
    float sum_m = 0;
    for (size_t at = 1; at < bodies.size(); ++at) sum_m += distance(bodies[at - 1].place, bodies[at].place);
    return sum_m / static_cast<float>(bodies.size() - 1);
}

TEST(CrowdSpawn, GivesTheIdsPlacesAndStatsOfSmallSpawnsButKeepsNeighboursInNearbySlots) {
    const TestWorld crowd(pasture("[{kind: sheep, count: 2000}, {kind: sheep}]"));
    const TestWorld small(pasture("[{kind: sheep, count: 1000}, {kind: sheep, count: 1001}]"));
    EXPECT_EQ(crowd.population("sheep"), 2001U);
    EXPECT_EQ(places_and_luck(crowd), places_and_luck(small));
    EXPECT_LT(mean_gap_between_slots_m(crowd), 40);
    EXPECT_GT(mean_gap_between_slots_m(small), 250);
}

TEST(CrowdSpawn, ThatAReloadAddsTakesFreeSlotsAndNewIds) {
    TestWorld crowd(pasture("[{kind: sheep, count: 300}]"));
    for (uint64_t id = 1; id <= 100; ++id) crowd.apply(command::Remove{EntityId{id}});
    crowd.run(0.1);
    crowd.edit({{"300", "2300"}});
    const auto all = places_and_luck(crowd);
    EXPECT_EQ(all.size(), 2200U);
    EXPECT_EQ(all.rbegin()->first, EntityId{2300});
    EXPECT_EQ(crowd.scene().bodies.size(), 2200U);
}

TEST(CrowdSpawn, OfPlacesGivesThemAndTheirPropsTheIdsOfSmallSpawns) {
    const TestWorld crowd(pasture("[{kind: trough, count: 1100}]"));
    const TestWorld small(pasture("[{kind: trough, count: 600}, {kind: trough, count: 500}]"));
    EXPECT_EQ(crowd.population("lid"), 1100U);
    EXPECT_EQ(places_and_luck(crowd), places_and_luck(small));
}

}  // namespace
}  // namespace hearsay
