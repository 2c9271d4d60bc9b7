#include "sim/test_world.hpp"
#include "space/path_checks.hpp"
#include "space/sample_mazes.hpp"

namespace hearsay {
namespace {

void send_to(TestWorld& world, EntityId entity, Vec2 to) {
    ASSERT_TRUE(world.apply(command::Order{.entity = entity, .action = "move", .to = Position::on_tiles(to)}).ok());
}

const MoveState& move_of(const TestWorld& world, const std::string& name) {
    return world.state().world.move_states[world.scene().slot_of(world.find(name))];
}

/// Ticks until nobody waits for a path, and returns the most work that a tick did.
uint64_t tick_until_served(TestWorld& world, int most_ticks) {
    uint64_t most = 0;
    do {
        const uint64_t before = world.counters().path_work;
        world.tick();
        most = std::max(most, world.counters().path_work - before);
    } while (world.gauges().routes_waiting > 0 && --most_ticks > 0);
    EXPECT_EQ(world.gauges().routes_waiting, 0);
    return most;
}

TEST(LongRoutes, ADetourAcrossALargeMapTakesASliceOfEachTick) {
    TestRandom rng(1);
    TestWorld world(divided_forest(rng, 1100, 5).yaml() +
                    "kinds: {hero: {speed: 40}}\nspawn: [{kind: hero, name: ann, at: [1.5, 400.5]}]");
    send_to(world, world.find("ann"), {1.5, 700.5});
    EXPECT_LT(tick_until_served(world, 5), 130'000);
    world.run(70);
    EXPECT_LT(distance(world.body("ann").position.flat(), {1.5, 700.5}), 1);
    EXPECT_EQ(world.counters().routes, 1);
}

TEST(LongRoutes, APlaceBehindAShutGateIsRefusedAtOnceUntilItOpens) {
    TestRandom rng(2);
    TestWorld world(divided_forest(rng, 300, 5).yaml() + R"(
stats: {open: {}}
kinds: {gate: {stats: {open: 0}, blocks: not me.open}, hero: {speed: 2}}
spawn: [{kind: gate, name: bar, at: [299.5, 150.5]}, {kind: hero, name: ann, at: [1.5, 1.5]}])");
    for (const bool is_open : {false, true, false}) {
        world.apply(command::ApplyEffects{{is_open ? "bar.open = 1" : "bar.open = 0"}});
        world.tick();
        send_to(world, world.find("ann"), {1.5, 290.5});
        const uint64_t work = tick_until_served(world, 5);
        EXPECT_EQ(move_of(world, "ann").state == MoveState::State::walking, is_open);
        EXPECT_EQ(work < 500, !is_open) << work;
    }
}

std::string maze_world(int side, int runners) {
    TestRandom rng(3);
    return maze(rng, side).yaml() + R"(
kinds: {runner: {speed: 2, radius: 0.3}}
spawn:
  - {kind: runner, name: ann, at: [1.5, 1.5]}
  - {kind: runner, area: [0, 40, 20, 60], count: )" +
           std::to_string(runners) + "}";
}

TEST(LongRoutes, ShortOnesDoNotWaitBehindThemAndAllAreServed) {
    TestWorld world(maze_world(200, 30), {.path_budget = 8000});
    for (const Body& body : world.living())
        if (body.id != world.find("ann")) send_to(world, body.id, {199.5, 199.5});
    world.run(1.5);
    ASSERT_GT(world.state().long_paths.waiting.size(), 0);
    EXPECT_LE(world.state().long_paths.running.size(), 8);

    send_to(world, world.find("ann"), {3.5, 3.5});
    world.tick();
    EXPECT_EQ(move_of(world, "ann").state, MoveState::State::walking);
    EXPECT_LT(tick_until_served(world, 3000), 3 * 8000);
    EXPECT_GE(world.counters().routes, 31);
}

TEST(LongRoutes, ANewGoalOrANewMapEndsTheSearch) {
    for (const bool changes_map : {false, true}) {
        TestWorld world(maze_world(200, 1), {.path_budget = 2000});
        send_to(world, world.find("ann"), {199.5, 199.5});
        world.run(0.25);
        ASSERT_EQ(world.state().long_paths.running.size(), 1);
        if (changes_map) {
            world.load(maze_world(64, 1));
        } else {
            send_to(world, world.find("ann"), {3.5, 3.5});
        }
        tick_until_served(world, 3);
    }
}

TEST(LongRoutes, AReloadThatChangesNothingLeavesASearchAlone) {
    TestWorld straight(maze_world(200, 1), {.path_budget = 2000});
    TestWorld reloaded(straight.yaml(), {.path_budget = 2000});
    for (TestWorld* world : {&straight, &reloaded}) {
        send_to(*world, world->find("ann"), {199.5, 199.5});
        world->run(0.15);
        if (world == &reloaded) world->load(world->yaml() + "\n# A comment.");
        world->tick();
        ASSERT_EQ(world->state().long_paths.running.size(), 1);
    }
    EXPECT_EQ(reloaded.state_hash(), straight.state_hash());
}

TEST(LongRoutes, OneWithTooManyWaypointsIsWalkedInParts) {
    TestWorld world(replaced(maze_world(500, 1), "speed: 2", "speed: 60"), {.path_budget = 20'000});
    std::vector<float> lengths = dijkstra(world.terrain(), {1, 1}, 1);
    std::ranges::replace(lengths, infinity, 0.F);
    const auto [row, column] = std::div(static_cast<int>(std::ranges::max_element(lengths) - lengths.begin()), 500);
    const Vec2 goal{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F};
    send_to(world, world.find("ann"), goal);
    tick_until_served(world, 200);
    ASSERT_NE(move_of(world, "ann").end, Position::on_tiles(goal));
    for (int tick = 0; tick < 100'000 && world.scene().ordered_outcomes.empty(); ++tick) world.tick();
    EXPECT_LT(distance(world.body("ann").position.flat(), goal), 1);
}

TEST(LongRoutes, AGateThatShutsOnACrowdIsNoticedOverSeveralTicks) {
    TestRandom rng(4);
    TestWorld world(divided_forest(rng, 400, 0).yaml() + R"(
stats: {open: {}}
kinds: {gate: {stats: {open: 1}, blocks: not me.open}, hero: {speed: 0.5}}
spawn: [{kind: gate, name: bar, at: [399.5, 200.5]}, {kind: hero, area: [0, 0, 100, 190], count: 4000}])");
    const auto count_walking = [&] {
        return std::ranges::count(world.state().world.move_states, MoveState::State::walking, &MoveState::state);
    };
    for (const Body& body : world.living())
        if (body.id != world.find("bar")) send_to(world, body.id, {1.5, 390.5});
    tick_until_served(world, 100);
    ASSERT_EQ(count_walking(), 4000);
    world.apply(command::ApplyEffects{{"bar.open = 0"}});
    world.tick();
    EXPECT_GT(count_walking(), 0);
    world.run(0.5);
    EXPECT_EQ(count_walking(), 0);
}

}  // namespace
}  // namespace hearsay
