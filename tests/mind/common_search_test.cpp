#include "mind/reference_scorer.hpp"
#include "mind/think.hpp"
#include "sim/test_world.hpp"

namespace hearsay {
namespace {

/// A seeker amid wells that lie equally thickly however many there are. It remembers the one in the far corner.
std::string wells_around(int wells, const std::string& criterion, const std::string& gate) {
    const int side = static_cast<int>(std::sqrt(wells * 25));
    std::string yaml = R"(
map: {size: [SIDE, SIDE]}
stats: {water: {visible: true}, thirst: {}}
concepts: {sweet: {half_life: forever}}
actions: {drink: {range: 1}}
behaviors:
  life:
    go: {do: drink, target: good, if: 'GATE', consider: [{input: random(), range: [-1, 1]}], timeout: 2s}
    roam: {do: wander, weight: 0.1}
kinds:
  well: {known: common, stats: {water: random()}}
  seeker: {speed: 3, stats: {thirst: 2}, memory: {common: 8}, criteria: {good: 'CRITERION'}, behavior: life}
spawn:
  - {kind: seeker, name: ann, at: [MIDDLE, MIDDLE]}
  - {kind: well, name: corner, at: [1, 1], stats: {water: 5}}
  - {kind: well, count: WELLS}
)";
    yaml = replaced(replaced(yaml, "SIDE", std::to_string(side)), "MIDDLE", std::to_string(side / 2));
    return replaced(replaced(replaced(yaml, "WELLS", std::to_string(wells)), "CRITERION", criterion), "GATE", gate);
}

/// A criterion that begins with `target.owner` asks this once for each target that it is tried on.
struct CountedOwners final : SpawnInfoReader {
    EntityId owner_of(EntityId /*entity*/) const override {
        ++asked;
        return invalid_entity;
    }
    std::vector<EntityId> owned_by(EntityId /*owner*/) const override { return {}; }
    std::span<const Position> route_of(EntityId /*entity*/) const override { return {}; }

    mutable int asked = 0;
};

int wells_tried_in_a_think(int wells, const std::string& criterion, const std::string& gate) {
    TestWorld world(wells_around(wells, "target.owner != me and " + criterion, gate) +
                    "script: [{at: 0s, effects: ['remember(ann, sweet, corner)']}]");
    world.run(0.1);
    const CountedOwners owners;
    WorkerScratch scratch;
    ThinkContext context = world.state().think_context(scratch);
    context.spawn_info = &owners;
    ProblemReports reports;
    decide(*copy_mind(world.mind("ann")), world.state().world.self_at(world.scene().slot_of(world.find("ann"))),
           context, reports);
    return owners.asked;
}

/// Returns the target.
EntityId expect_choice_of_brute_force(const TestWorld& world) {
    WorkerScratch scratch;
    const ThinkContext context = world.state().think_context(scratch);
    const SelfState self = world.state().world.self_at(world.scene().slot_of(world.find("ann")));
    Mind mind = world.mind("ann");
    update_perception(mind, self, {}, context);
    Beliefs beliefs(mind, self, context, Beliefs::Use::inspection);
    const EntityId expected = ReferenceScorer(beliefs).choose().back().frame.target;
    ProblemReports reports;
    EXPECT_EQ(decide(mind, self, context, reports).intent.target, expected);
    return expected;
}

TEST(CommonSearch, AThinkTriesNoMoreTargetsInALargerWorld) {
    for (const auto& [criterion, gate] : {std::pair{"remembers(sweet, target) > 0.1", "1"},
                                          {"is(target, well)", "distance(target) < 3"},
                                          {"is(target, well)", "distance(target) > 3"},
                                          {"is(target, well)", "count(good) > 1"},
                                          {"remembers(sweet, target)", "count(good) > 0"}}) {
        SCOPED_TRACE(std::string(criterion) + ", " + gate);
        EXPECT_THAT(wells_tried_in_a_think(400, criterion, gate), testing::AllOf(testing::Gt(0), testing::Lt(30)));
        EXPECT_THAT(wells_tried_in_a_think(4000, criterion, gate), testing::AllOf(testing::Gt(0), testing::Lt(30)));
    }
}

TEST(CommonSearch, ARarelyMetConditionSkipsTheRegionsWhereItCannotHold) {
    for (const auto& [criterion, gate] : {std::pair{"target.water > 2", "1"},
                                          {"is(target, well)", "target.water / 2 >= me.thirst"},
                                          {"(held(target) or misplaced(target) or doing(target, drink))", "1"},
                                          {"is(target, well)", "distance(target) < me.thirst"},
                                          {"is(target, well)", "target.owner == me"},
                                          {"not target.water < 3", "last_seen(target) > 9"}}) {
        SCOPED_TRACE(std::string(criterion) + ", " + gate);
        EXPECT_THAT(wells_tried_in_a_think(4000, criterion, gate), testing::AllOf(testing::Gt(0), testing::Lt(40)));
    }
}

TEST(CommonSearch, AWorkerFindsTheOnlyOpenTaskWithoutTryingEveryTable) {
    TestWorld world(R"(
map: {size: [300, 300]}
tasks: {dine: {role: guest, duration: 1s}}
behaviors: {life: {eat: {do: work, target: table, if: target.owner != me}}}
kinds:
  table: {known: common, spots: [{role: guest, at: [1, 0]}]}
  laid_table: {extends: table, tasks: [dine]}
  guest: {speed: 3, memory: {common: 8}, behavior: life}
spawn: [{kind: guest, name: ann, at: [9, 9]}, {kind: laid_table, name: far, at: [290, 290]}, {kind: table, count: 2000}]
)");
    world.step();
    const CountedOwners owners;
    WorkerScratch scratch;
    ThinkContext context = world.state().think_context(scratch);
    context.spawn_info = &owners;
    ProblemReports reports;
    const SelfState self = world.state().world.self_at(world.scene().slot_of(world.find("ann")));
    EXPECT_EQ(decide(*copy_mind(world.mind("ann")), self, context, reports).intent.target, world.find("far"));
    EXPECT_LT(owners.asked, 30);
}

TEST(CommonSearch, ChoosesWhatASearchOfEveryEntryChooses) {
    const std::string script = R"(script:
  - {at: 1s, effects: ['remember(ann, sweet, corner, 0.5)']}
  - {at: 2s, effects: ['spawn(well, at: corner, owner: ann)']}
  - {at: 4s, effects: [{each: well, if: random() < 0.05, effects: ['remember(ann, sweet, other, random())']}]}
  - {at: 5s, effects: [{each: well, effects: [announce(other)]}]}
)";
    for (const std::string condition :
         {"remembers(sweet, target)", "remembers(sweet, target) > max(0.1, me.x / 200)",
          "remembers(sweet, target) >= 0", "remembers(sweet, target) == 0", "remembers(sweet, target) != 0",
          "distance(target) < 4", "target.water > me.thirst", "target.water < 0.02", "target.owner == me",
          "not (me == target.owner) and distance(target) < 9", "last_seen(target) < 1", "5 >= distance(target)",
          "distance(target) > 30", "distance(target) <= 3 or remembers(sweet, target) > 0.4",
          "min(distance(target), 9) < 10", "sees(target) or distance(target) < 6 and target.x > me.x"}) {
        SCOPED_TRACE(condition);
        bool has_chosen = false;
        for (const std::string& yaml :
             {wells_around(300, "is(target, well)", condition), wells_around(300, condition, "1")}) {
            TestWorld world(yaml + script);
            for (int moment = 0; moment < 30; ++moment) {
                world.run(0.4);
                has_chosen |= expect_choice_of_brute_force(world) != invalid_entity;
            }
        }
        EXPECT_TRUE(has_chosen);
    }
}

}  // namespace
}  // namespace hearsay
