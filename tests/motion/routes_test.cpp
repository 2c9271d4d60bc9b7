#include "sim/test_world.hpp"

namespace hearsay {
namespace {

/// Long walls with a gap at alternate ends, and an island in the last corner.
std::string switchback_world(int chasers, const std::string& quarry_at) {
    std::string yaml = "map:\n  rows: |\n";
    for (int row = 0; row < 60; ++row) {
        std::string line(60, '.');
        if (row % 10 == 9 && row < 50) line.replace(row % 20 == 9 ? 0 : 4, 56, 56, '#');
        if (row >= 55) line.replace(55, 5, row < 58 ? "~~~~~" : "~~~..");
        yaml += "    " + line + "\n";
    }
    return yaml + R"(
actions: {bite: {}}
behaviors: {hunt: {chase: {do: bite, target: quarry}, rest: {do: idle, weight: 0.1}}}
kinds:
  hound: {speed: 4, behavior: hunt}
  quarry: {known: common}
spawn:
  - {kind: quarry, name: fox, at: )" +
           quarry_at + "}\n  - {kind: hound, area: [0, 0, 60, 9], count: " + std::to_string(chasers) + "}";
}

TEST(Routes, HundredsOfChasersShareABudgetAndAllGetTheirTurn) {
    constexpr uint64_t budget = 10'000;
    TestWorld world(switchback_world(400, "[5, 55]"), {.path_budget = budget});
    uint64_t max_waiting = 0;
    for (int tick = 0; tick < 400; ++tick) {
        if (tick % 40 == 0 && tick < 200)
            world.apply(command::ApplyEffects{
                {tick % 80 == 0 ? "teleport(fox, 50, 45)" : "teleport(fox, 5, 25)", "announce(fox)"}});
        const uint64_t before = world.counters().path_work;
        world.tick();
        ASSERT_LT(world.counters().path_work - before, 2 * budget) << tick;
        max_waiting = std::max(max_waiting, world.gauges().routes_waiting);
    }
    EXPECT_GT(max_waiting, 50);
    EXPECT_LE(max_waiting, 2 * 400);
    EXPECT_GT(world.counters().routes, 4 * 400);
    EXPECT_LT(world.gauges().routes_waiting, 20);
    for (const Body& body : world.living())
        EXPECT_GT(length(body.position - world.scene().homes[world.scene().slot_of(body.id)]), 0);
}

TEST(Routes, AnUnreachableTargetCostsLittleAndIsTriedOnlyEveryFiveSeconds) {
    TestWorld world(switchback_world(1, "[59.5, 59.5]"));
    world.run(19);
    EXPECT_EQ(world.counters().routes, 4);
    EXPECT_LT(world.counters().path_work, 4 * 800);
}

TEST(Routes, EveryTripArrivesOrGivesUpWhateverTheGroundAndTheBody) {
    TestRandom rng(3);
    for (const char* radius : {"0.1", "0.45", "0.8"}) {
        std::string yaml = "map:\n  rows: |\n";
        for (int row = 0; row < 24; ++row) {
            yaml += "    .";
            for (int column = 1; column < 24; ++column) yaml += rng.below(radius[2] == '8' ? 25 : 6) == 0 ? '#' : '.';
            yaml += '\n';
        }
        TestWorld world(yaml + "kinds: {ox: {speed: 3, radius: " + radius + "}}\nspawn: [{kind: ox, name: babe}]");
        int arrivals = 0;
        for (int trip = 0; trip < 60; ++trip) {
            const Vec2 near = world.body("babe").position + rng.offset(1.5F);
            const Vec2 to = trip % 2 == 0 ? rng.position_on(world.terrain()) : near;
            world.apply(command::Order{.entity = world.find("babe"), .action = "move", .to = Position::on_tiles(to)});
            for (int tick = 0; world.scene().ordered_outcomes.empty(); ++tick) {
                ASSERT_LT(tick, 600) << radius << to;
                world.tick();
            }
            arrivals += distance(world.body("babe").position.flat(), to) <= arrival_m ? 1 : 0;
        }
        EXPECT_GT(arrivals, 20) << radius;
        EXPECT_EQ(world.problems(Problem::stuck), 0) << radius;
    }
}

}  // namespace
}  // namespace hearsay
