#include "core/simd/instruction_sets.hpp"
#include "motion/broad_phase.hpp"
#include "motion/neighbours.hpp"
#include "sim/test_world.hpp"

namespace hearsay {
namespace {

/// The least distance between two centres. Every body must also be on floor, which no NaN is.
float closest_pair(const TestWorld& world) {
    const std::vector<Body> bodies = world.living();
    float minimum = infinity;
    for (size_t one = 0; one < bodies.size(); ++one) {
        EXPECT_TRUE(world.terrain().fits(bodies[one].position, 0.29F)) << bodies[one].position;
        for (size_t other = 0; other < one; ++other)
            minimum = std::min(minimum, length(bodies[one].position - bodies[other].position));
    }
    return minimum;
}

const std::string walkers = R"(
stats: {x_goal: {}, y_goal: {}}
behaviors:
  errand:
    go: {do: move, to: 'point(me.x_goal, me.y_goal)'}
    rest: {do: idle, weight: 0.1}
kinds:
  walker: {speed: 2, stats: {x_goal: 15, y_goal: 15}, behavior: errand}
  idler: {speed: 2}
)";

const std::string two_meeting = R"(
spawn:
  - {kind: walker, name: a, at: [1.5, 1.5], stats: {x_goal: 10.5, y_goal: 1.5}}
  - {kind: walker, name: b, at: [10.5, 1.5], stats: {x_goal: 1.5, y_goal: 1.5}}
)";

/// With this tick's neighbours marked. `others` are spawn entries of the odd kinds.
std::unique_ptr<TestWorld> marked_crowd(int count, const std::string& size, const std::string& others = "") {
    auto world = std::make_unique<TestWorld>(
        "map: {size: " + size + "}" + walkers +
        "  ogre: {speed: 2, radius: 1}\n  giant: {speed: 2, radius: 2.5}\n  titan: {speed: 2, radius: 30}\n"
        "  dart: {speed: 20}\n  bolt: {speed: 5000}\nspawn: [{kind: idler, count: " +
        std::to_string(count) + "}" + others + "]");
    World& truth = world->state().world;
    truth.nearby.assign(truth.entity_flags.size(), {});
    find_neighbours(truth, serial_for);
    return world;
}

void compare_contacts(int count, const std::string& size, const std::string& others = "") {
    const auto world = marked_crowd(count, size, others);
    const World& truth = world->state().world;
    const std::vector<Body>& bodies = truth.scene.bodies;
    size_t touching = 0;
    for (Slot slot = 0; slot < bodies.size(); ++slot) {
        const float margin_m = 2 * truth.kind_at(slot).speed * truth.tick_s;
        const auto gap_to = [&](Slot other) {
            return length(bodies[other].position - bodies[slot].position) - truth.kind_at(slot).radius_m -
                   truth.kind_at(other).radius_m;
        };
        std::set<Slot> expected;
        for (Slot other = 0; other < bodies.size(); ++other)
            if (other != slot && gap_to(other) < margin_m) expected.insert(other);
        std::set<Slot> found;
        Neighbours contacts(truth, slot, truth.nearby[slot], {1, 0}, margin_m, margin_m);
        for (const Neighbour& contact : contacts.all()) found.insert(contact.slot);
        ASSERT_EQ(found, expected) << slot;
        ASSERT_EQ(contacts.all().size(), found.size()) << slot;
        touching += found.size();
    }
    EXPECT_GT(touching, 10);
}

TEST(Crowds, ContactsAreThoseThatComparingEveryPairFinds) {
    for (const std::string& name : instruction_sets()) {
        SCOPED_TRACE(name);
        use_instruction_set(name);
        compare_contacts(300, "[70, 70]");
        compare_contacts(300, "[13, 13]");
        compare_contacts(100, "[2, 90]");
        compare_contacts(600, "[90, 90]",
                         ", {kind: ogre, count: 30}, {kind: giant, count: 15}, {kind: dart, count: 30}");
        compare_contacts(900, "[9, 300]");
    }
    use_instruction_set(instruction_sets().front());
}

TEST(Crowds, AGiantOrASprinterMakesOnlyThoseAroundItSearchForContacts) {
    const auto searchers = [](const std::string& others) {
        const auto world = marked_crowd(2000, "[400, 400]", others);
        return std::ranges::count_if(world->state().world.nearby, [](NeighbourMask mask) { return mask.lanes != 0; });
    };
    EXPECT_LT(searchers(""), 300) << "kinds with no living member";
    EXPECT_LT(searchers(", {kind: titan, at: [200, 200]}, {kind: bolt, count: 1}"), searchers("") + 100);
}

TEST(Crowds, TwoWhoMeetHeadOnStepAroundEachOther) {
    TestWorld world("map: {size: [12, 3]}" + walkers + two_meeting);
    for (int tick = 0; tick < 110; ++tick) {
        world.tick();
        ASSERT_GT(closest_pair(world), 0.55) << tick;
    }
    EXPECT_TRUE(world.holds("a.x > 10.2 and b.x < 1.8"));
}

TEST(Crowds, TwoWhoMeetInACorridorTooNarrowForBothSqueezePast) {
    TestWorld world(R"(map: {rows: "############\n............\n############"})" + walkers + two_meeting);
    for (int tick = 0; tick < 160; ++tick) {
        world.tick();
        closest_pair(world);
    }
    EXPECT_TRUE(world.holds("a.x > 10.2 and b.x < 1.8"));
    EXPECT_THAT(world.counters().problems, testing::IsEmpty());
}

TEST(Crowds, ACrowdSentToOnePointGathersAroundItWithoutPilingUp) {
    TestWorld world("map: {size: [30, 30]}" + walkers + "spawn: [{kind: walker, count: 60}]");
    world.run(15);
    for (int second = 0; second < 15; ++second) {
        world.run(1);
        EXPECT_GT(closest_pair(world), 0.3) << second;
    }
    for (const Body& body : world.living()) EXPECT_LT(distance(body.position.flat(), {15, 15}), 4);
    EXPECT_EQ(world.problems(Problem::stuck), 0);
}

TEST(Crowds, ManySpawnedAtOnePointSpreadOutAndComeToRest) {
    for (const char* heap : {"count: 2, at: [15, 15]", "count: 200, at: [15, 15]", "count: 40, at: [0.3, 0.3]"}) {
        TestWorld world("map: {size: [30, 30]}" + walkers + "spawn: [{kind: idler, " + heap + "}]");
        world.run(30);
        EXPECT_GT(closest_pair(world), 0.48) << heap;
        for (const Body& body : world.living()) EXPECT_LT(length(body.velocity), 0.1) << heap;
    }
}

TEST(Crowds, ACrowdGetsThroughOneDoor) {
    std::string yaml = "map:\n  rows: |\n";
    for (int row = 0; row < 20; ++row) yaml += row == 4 ? "    ....................\n" : "    ........#...........\n";
    TestWorld world(yaml + walkers + "spawn: [{kind: walker, count: 50, area: [0, 0, 7, 20]}]");
    world.run(40);
    // The door is 12 m from the goal, and the crowd trails back towards it.
    for (const Body& body : world.living()) EXPECT_LT(distance(body.position.flat(), {15, 15}), 8);
}

TEST(CrowdProblems, OneWhoKeepsTurningBackJitters) {
    const auto jitters = [](const std::string& period) {
        TestWorld world("map: {size: [30, 30]}" + walkers +
                        "  waverer: {extends: walker, think_rate: 20, every: {time: " + period +
                        ", effects: [me.x_goal = 30 - me.x_goal]}}\n"
                        "spawn: [{kind: waverer, at: [15, 15], stats: {x_goal: 1}}]");
        world.run(12);
        return world.problems(Problem::jitter);
    };
    EXPECT_GT(jitters("400ms"), 0);
    EXPECT_EQ(jitters("1500ms"), 0);
}

TEST(CrowdProblems, ManyAtOneNarrowDoorAreJammed) {
    const auto jams = [](int count) {
        std::string rows;
        for (int row = 0; row < 21; ++row)
            rows += std::string(14, '.') + (row == 10 ? "." : "#") + std::string(25, '.') + "\\n";
        TestWorld world("map: {rows: \"" + rows + "\"}" + walkers +
                        "spawn: [{kind: walker, area: [1, 1, 13, 20], count: " + std::to_string(count) +
                        ", stats: {x_goal: 34, y_goal: 10}}]");
        world.run(12);
        return world.problems(Problem::jammed);
    };
    EXPECT_GT(jams(200), 0);
    EXPECT_EQ(jams(3), 0);
}

}  // namespace
}  // namespace hearsay
