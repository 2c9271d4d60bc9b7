#include "sim/phases/starting_knowledge.hpp"

#include <numeric>

#include "sim/test_world.hpp"

namespace hearsay {
namespace {

std::string town_with_mugs(int mugs) {
    return R"(
map: {size: [200, 200]}
kinds: {mug: {known: at_start}, rock: {}, guest: {sight: {range: 1}, memory: {sightings: 4}}}
spawn: [{kind: guest, name: gil}, {kind: guest, count: 300}, {kind: rock, count: 600}, {kind: mug, count: )" +
           std::to_string(mugs) + "}]";
}

TEST(StartingKnowledge, ACrowdFindsRareItemsWithoutExaminingOtherEntities) {
    const TestWorld world(town_with_mugs(2));
    std::vector<Slot> everyone(world.scene().bodies.size());
    std::iota(everyone.begin(), everyone.end(), 0);
    const Slot gil = world.scene().slot_of(world.find("gil"));
    const KindSet& noticed = world.state().world.kind_at(gil).sight.notices;
    EXPECT_LT(StartingKnowledge(world.state(), everyone).give(gil, noticed, *world.state().borrow_scratch()), 20U);
}

TEST(StartingKnowledge, EachAgentKnowsTheNearestItemsThatFitItsMemory) {
    const TestWorld world(town_with_mugs(50));
    const Scene& scene = world.scene();
    std::vector<Body> mugs = world.living();
    std::erase_if(mugs, [&](const Body& body) { return body.kind != world.rules().kinds.find("mug"); });
    for (Slot slot = 0; slot < scene.bodies.size(); ++slot) {
        const Mind* mind = world.state().mind_at(slot);
        if (mind == nullptr) continue;
        std::ranges::sort(mugs, {},
                          [&](const Body& mug) { return length(mug.position - scene.bodies[slot].position); });
        for (const Body& mug : std::span(mugs).first(4))
            ASSERT_NE(mind->memory.sightings().find(mug.id), Sightings::absent);
    }
}

}  // namespace
}  // namespace hearsay
