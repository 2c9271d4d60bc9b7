#include <set>

#include "rules/task_types/task_type.hpp"
#include "sim/test_world.hpp"

namespace hearsay {
namespace {

const std::string diner_yaml = R"(
map: {size: [20, 10]}
stats: {life: {}}
tasks:
  dine: {role: guest, duration: 2s, then: clear}
  clear: {role: worker, duration: 4s, then: dine}
behaviors: {busy: {job: {do: work}}}
kinds:
  guest: {speed: 4, stats: {life: 1}, dies_when: me.life <= 0, behavior: busy}
  worker: {speed: 4, behavior: busy}
  chair: {}
  table:
    tasks: [dine]
    spots: [{role: guest, at: [-1, 0], prop: chair}, {role: worker, at: [0, 1]}]
spawn:
  - {kind: table, name: board, at: [10, 5]}
  - {kind: guest, name: gil, at: [9, 5]}
  - {kind: worker, name: wes, at: [10, 6]}
)";

std::string why_text(const TestWorld& world, const std::string& name) {
    return why::describe(*world.explain(world.find(name)));
}

TEST(Tasks, ADeadWorkersReservationIsFreeAtOnce) {
    TestWorld world(diner_yaml);
    world.run(1);
    ASSERT_EQ(world.value("open_tasks(dine)"), 0);
    world.apply(command::SetStats{world.find("gil"), {{"life", 0}}});
    EXPECT_EQ(world.value("open_tasks(dine)"), 1);
}

TEST(Tasks, TheRandomPickGoesRoundEveryPlaceWithinReachAndNoOther) {
    TestWorld world(R"(
map: {size: [40, 40]}
tasks: {sit: {role: guest, duration: 100ms, then: sit}}
behaviors: {busy: {job: {do: work, within: 12}}}
kinds: {guest: {speed: 100, behavior: busy}, bench: {tasks: [sit], spots: [{role: guest}]}}
spawn:
  - {kind: bench, count: 8, area: [2, 2, 9, 9]}
  - {kind: bench, count: 50, area: [22, 2, 38, 38]}
  - {kind: guest, name: gil, at: [5, 5]}
)");
    std::set<uint64_t> visited;
    for (int tick = 0; tick < 600; ++tick) {
        world.tick();
        if (world.body("gil").progress > 0) visited.insert(raw(world.body("gil").target));
    }
    EXPECT_THAT(visited, testing::ElementsAre(1, 2, 3, 4, 5, 6, 7, 8));
}

TEST(Tasks, AnOrderWithNoTaskToTakeIsRefused) {
    TestWorld world(diner_yaml);
    ASSERT_TRUE(world.apply(command::Order{.entity = world.find("wes"), .action = "work"}).ok());
    world.tick();
    ASSERT_EQ(world.scene().ordered_outcomes.size(), 1U);
    EXPECT_EQ(world.scene().ordered_outcomes[0].result, Result::refused);
}

TEST(Tasks, OneThatCannotBeDoneIsTriedOnlyEveryFiveSeconds) {
    TestWorld world(
        replaced(replaced(diner_yaml, "duration: 2s", "steps: [{at: sink}]"), "  chair:", "  sink: {}\n  chair:"));
    std::set<Tick> tries;
    for (int tick = 0; tick < 12 * 20; ++tick) {
        world.tick();
        for (const IgnoredTarget& passed : world.mind("gil").ignored_targets) tries.insert(passed.until);
    }
    EXPECT_EQ(tries.size(), 3U);
    EXPECT_THAT(why_text(world, "gil"), testing::HasSubstr("the nearest, at [10, 5], has just failed"));
}

TEST(Tasks, ANewTypeNeedsOnlyItsTwoFunctions) {
    const TaskTypeRegistration bin({"bin", [](const ItemView& item) { return !item.held; },
                                    [](const ItemView& /*item*/) { return TaskMove{TaskMove::Type::visit}; }});
    TestWorld world(R"(
map: {size: [20, 10]}
tasks: {sweep: {role: worker, type: bin, items: litter, effects: [remove(target)]}}
behaviors: {busy: {job: {do: work}}}
kinds: {worker: {speed: 5, sight: {range: 30, angle: 360}, behavior: busy}, litter: {}}
spawn: [{kind: litter, count: 3}, {kind: worker}]
)");
    world.run(15);
    EXPECT_TRUE(world.holds("population(litter) == 0 and completed(sweep) == 3 and open_tasks(sweep) == 0"));
}

TEST(TaskWhy, NamesTheTaskHeldAndWhyThereIsNone) {
    TestWorld world(diner_yaml + "  - {kind: guest, name: late, at: [2, 2], stats: {life: 2}}");
    world.apply(command::Order{.entity = world.find("gil"), .action = "work"});
    world.apply(command::Order{.entity = world.find("late"), .action = "move", .to = Position{2, 4}});
    world.run(1);
    EXPECT_THAT(why_text(world, "gil"), testing::HasSubstr("task: dine at board (table 1): 50% done"));
    EXPECT_THAT(why_text(world, "wes"), testing::HasSubstr("no task: no clear is open"));
    world.edit({{"{do: work}", "{do: work, within: 3}"}});
    world.apply(command::Remove{world.find("gil")});
    EXPECT_THAT(why_text(world, "late"), testing::HasSubstr("the nearest, at [10, 5], is not within 3 m"));
}

TEST(TaskWhy, ShowsTheStaleBeliefThatASearchGoesBy) {
    TestWorld world(R"(
map: {size: [40, 10]}
tasks: {tidy: {role: worker, type: return, items: mug}}
behaviors: {busy: {job: {do: work}}}
kinds: {worker: {speed: 2, sight: {range: 3}, behavior: busy}, mug: {known: at_start, portable: true}}
spawn: [{kind: mug, name: cup, at: [1, 1]}, {kind: worker, name: wes, at: [5, 5]}]
script:
  - {at: 0s, effects: ['teleport(cup, 20, 5)', 'reveal(cup, wes)']}
  - {at: 1s, effects: ['teleport(cup, 35, 5)']}
)");
    world.run(2);
    EXPECT_THAT(why_text(world, "wes"), testing::HasSubstr("task: tidy for cup (mug 1): looking for it at [20, 5]"));
    EXPECT_THAT(why_text(world, "wes"), testing::HasSubstr("stale: it is at [35, 5]"));
    world.run(8);
    EXPECT_THAT(why_text(world, "wes"), testing::HasSubstr("no task: no tidy is open"));
}

TEST(TaskProblems, AChainIsBrokenWhenNobodyOfItsNextRoleIsLeftOrDueBack) {
    for (const bool respawns : {false, true}) {
        TestWorld world(replaced(diner_yaml, "name: wes,", respawns ? "name: wes, respawn: 1min," : "name: wes,"));
        world.apply(command::Remove{world.find("wes")});
        world.run(7);
        EXPECT_EQ((world.counters().problems[{Problem::broken_chain, "worker", "clear"}].count), respawns ? 0U : 1U);
    }
}

TEST(TaskProblems, ATaskIsUnreachableWhileWallsPartItFromAllOfItsRole) {
    TestWorld world(replaced(replaced(diner_yaml, "{size: [20, 10]}", R"({rows: ".#...\n.#...\n.#...", tile_size: 4})"),
                             "at: [9, 5]", "at: [1, 5]"));
    world.run(2);
    EXPECT_EQ((world.counters().problems[{Problem::unreachable_task, "guest", "dine"}].last_agent),
              raw(world.find("gil")));
    EXPECT_THAT(why_text(world, "gil"), testing::HasSubstr("no path leads there"));
    EXPECT_EQ(world.counters().routes, 0U);
    world.edit({{"#", "."}});
    world.run(10);
    EXPECT_EQ(world.problems(Problem::unreachable_task), 1U);
    EXPECT_GT(world.value("completed(dine)"), 0);
}

TEST(TaskReload, ReservationsProgressAndCountsCarryOverByName) {
    TestWorld world(diner_yaml);
    world.run(4);
    const float progress = world.body("wes").progress;
    ASSERT_GT(progress, 0);
    world.edit({{"tasks:\n", "tasks:\n  aaa: {role: chair}\n"}, {"kinds:\n", "kinds:\n  ant: {}\n"}});
    world.tick();
    EXPECT_GT(world.body("wes").progress, progress);
    EXPECT_TRUE(world.holds("doing(clear) and completed(dine) == 1 and open_tasks(dine) == 0", "wes"));
}

TEST(TaskReload, AChainWhoseTaskIsGoneBeginsAgain) {
    TestWorld world(diner_yaml);
    world.run(4);
    world.edit({{"clear", "wipe"}});
    EXPECT_TRUE(world.holds("not doing(wipe) and progress == 0 and open_tasks(dine) == 1", "wes"));
}

TEST(TaskReload, APlaceWithNewSpotsIsRefittedAndKeepsItsChains) {
    TestWorld world(diner_yaml);
    world.run(4);
    world.edit({{"prop: chair}", "prop: chair}, {role: guest, at: [1, 0], prop: chair}"}});
    EXPECT_TRUE(world.holds("population(chair) == 2 and open_tasks(dine) == 1 and open_tasks(clear) == 1"));
}

TEST(TaskQuadtree, FindsTheNearestAsAScanWouldWithLittleWork) {
    TestRandom rng(7);
    TaskQuadtree tree({1000, 1000});
    std::vector<TaskOffer> offers;
    for (uint64_t id = 1; id <= 6000; ++id) {
        const TaskOffer offer{EntityId{id}, {rng.between(0, 1000), rng.between(0, 1000)}};
        tree.insert(offer);
        id % 3 == 0 ? tree.erase(offer) : offers.push_back(offer);
    }
    ASSERT_EQ(tree.size(), offers.size());
    for (int search_number = 0; search_number < 50; ++search_number) {
        TaskQuadtree::Search search{{rng.between(0, 1000), rng.between(0, 1000)}, infinity, nullptr, 1};
        tree.find_nearest(search, [](const TaskOffer& /*offer*/) { return true; });
        const auto gap = [&](const TaskOffer& offer) { return length_squared(offer.position - search.from); };
        EXPECT_EQ(search.best->subject, std::ranges::min(offers, {}, gap).subject);
        EXPECT_LT(search.work, 100U);
    }
}

}  // namespace
}  // namespace hearsay
