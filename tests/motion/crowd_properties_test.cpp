// Seeded random crowds, sizes and maps.
#include "sim/test_world.hpp"

namespace hearsay {
namespace {

constexpr int yard_side = 24;

/// Rocks of up to 3 by 2 tiles, which stand apart so that every walker fits between them.
std::string rocky_map(TestRandom& rng) {
    std::vector<std::string> rows(yard_side, std::string(yard_side, '.'));
    for (int top = 2; top + 4 < yard_side; top += 5)
        for (int left = 2; left + 5 < yard_side; left += 6)
            for (int y = 0, height = rng.below(3), width = 1 + rng.below(3); y < height; ++y)
                rows[static_cast<size_t>(top) + y].replace(static_cast<size_t>(left), static_cast<size_t>(width),
                                                           static_cast<size_t>(width), '#');
    std::string yaml = "map:\n  rows: |\n";
    for (const std::string& row : rows) yaml += "    " + row + "\n";
    return yaml;
}

float radius_of(const TestWorld& world, const Body& body) { return world.rules().kinds[body.kind].radius_m; }

/// How deep a body of that radius would be in the solid body that it is deepest in.
float depth_in_solids(const TestWorld& world, const std::vector<Body>& bodies, const Body& one) {
    float depth_m = -infinity;
    for (const Body& other : bodies)
        if (other.id != one.id && world.rules().kinds[other.kind].solid)
            depth_m = std::max(depth_m, radius_of(world, one) + radius_of(world, other) -
                                            distance(one.position.flat(), other.position.flat()));
    return depth_m;
}

/// A solid walker squeezes past nobody, so in a tight place it may give up, and so may those that it hems in.
bool is_by_solid_walker(const TestWorld& world, Vec2 at) {
    return std::ranges::any_of(world.living(), [&](const Body& body) {
        const Kind& kind = world.rules().kinds[body.kind];
        return kind.solid && kind.speed > 0 && distance(body.position.flat(), at) < 1.2F;
    });
}

/// Gives each walker a goal that is clear of walls, solid bodies and other goals.
std::map<EntityId, Vec2> send_everyone(TestWorld& world, TestRandom& rng) {
    std::map<EntityId, Vec2> goals;
    const std::vector<Body> bodies = world.living();
    for (Body body : bodies) {
        if (world.rules().kinds[body.kind].speed == 0) continue;
        const auto is_near = [&](const auto& goal) { return distance(goal.second, body.position.flat()) < 1.6F; };
        do body.position = Position::on_tiles(rng.position_on(world.terrain()));
        while (!world.terrain().fits(body.position, 0.7F) || depth_in_solids(world, bodies, body) > -0.3F ||
               std::ranges::any_of(goals, is_near));
        goals[body.id] = body.position.flat();
        EXPECT_TRUE(world.apply(command::Order{.entity = body.id, .action = "move", .to = body.position}).ok());
    }
    return goals;
}

TEST(CrowdProperties, EveryTripArrivesAndNobodyEntersAWallOrASolidBody) {
    int arrived = 0, gave_up = 0;
    for (int seed = 1; seed <= 30; ++seed) {
        SCOPED_TRACE(seed);
        TestRandom rng(static_cast<uint64_t>(seed));
        TestWorld world(rocky_map(rng) + "seed: " + std::to_string(seed) + R"(
kinds:
  small: {radius: 0.15, speed: 5}
  middling: {radius: 0.3, speed: 3}
  large: {radius: 0.6, speed: 2}
  bouncer: {radius: 0.4, speed: 2.5, solid: true}
  barrel: {radius: 0.5, solid: true}
spawn:
  - {kind: barrel, count: 3}
  - {kind: bouncer, count: 2}
  - {kind: large, count: 4}
  - {kind: small, count: 10}
  - {kind: middling, count: )" +
                        std::to_string(10 + rng.below(30)) + "}");
        world.run(3);  // Those who spawned in each other step apart.
        std::map<EntityId, Vec2> goals = send_everyone(world, rng);
        for (int tick = 0; !goals.empty(); ++tick) {
            ASSERT_LT(tick, 1200) << goals.size() << " are still on their way";
            world.tick();
            const std::vector<Body> bodies = world.living();
            for (const Body& body : bodies) {
                if (world.rules().kinds[body.kind].speed == 0) continue;
                ASSERT_TRUE(world.terrain().fits(body.position, radius_of(world, body) - 0.01F)) << body.position;
                ASSERT_LT(depth_in_solids(world, bodies, body), 0.02F) << body.position << " at tick " << tick;
            }
            for (const Outcome& outcome : world.scene().ordered_outcomes) {
                const Vec2 at = world.scene().bodies[world.scene().slot_of(outcome.actor)].position.flat();
                const bool has_arrived =
                    outcome.result == Result::done && distance(at, goals.at(outcome.actor)) < 1.01F;
                EXPECT_TRUE(has_arrived || is_by_solid_walker(world, at)) << at << " for " << goals.at(outcome.actor);
                ++(has_arrived ? arrived : gave_up);
                goals.erase(outcome.actor);
            }
        }
    }
    EXPECT_LT(gave_up * 300, arrived);
}

/// The distance from a point to a line between two others.
float distance_to_line(Vec2 point, Vec2 from, Vec2 to) {
    const float share = std::clamp(dot(point - from, to - from) / length_squared(to - from), 0.F, 1.F);
    return distance(point, from + (to - from) * share);
}

TEST(CrowdProperties, NoProjectilePassesThroughAWallOrASolidBody) {
    int hits = 0, stopped = 0;
    for (int seed = 1; seed <= 8; ++seed) {
        TestRandom rng(static_cast<uint64_t>(seed));
        TestWorld world(rocky_map(rng) + "seed: " + std::to_string(seed) + R"(
stats: {hits: {}}
kinds:
  barrel: {radius: 0.7, solid: true}
  body: {speed: 1, radius: 0.2, stats: {hits: 0}}
  dart: {radius: 0.02, lifetime: 3s, on_touch: [other.hits += 1], speed: )" +
                        pick<std::string>(rng, {"15", "80", "2000"}) + R"(}
spawn:
  - {kind: barrel, count: 12}
  - {kind: body, name: gunner}
  - {kind: body, name: mark}
)");
        world.run(2);
        for (int shot = 0; shot < 25; ++shot) {
            for (const char* name : {"gunner", "mark"}) {
                const Vec2 to = rng.position_on(world.terrain());
                world.apply(command::ApplyEffects{
                    {"teleport(me, " + std::to_string(to.x) + ", " + std::to_string(to.y) + ")", "me.hits = 0"},
                    world.find(name)});
            }
            world.run(1);
            const Position from = world.body("gunner").position, to = world.body("mark").position;
            world.apply(command::ApplyEffects{
                {"spawn(dart, toward: target, owner: me)"}, world.find("gunner"), world.find("mark")});
            world.run(3.1);
            float nearest_m = infinity;
            for (const Body& body : world.living())
                if (world.rules().kinds[body.kind].solid)
                    nearest_m = std::min(nearest_m, distance_to_line(body.position.flat(), from.flat(), to.flat()));
            if (std::abs(nearest_m - 0.72F) < 0.2F) continue;  // The mark's own edge may come first.
            const bool is_open = nearest_m > 0.72F && world.terrain().line_of_sight(from, to);
            ASSERT_EQ(world.stat("mark", "hits"), is_open ? 1 : 0) << seed << ": " << from << " to " << to;
            ++(is_open ? hits : stopped);
        }
    }
    EXPECT_GT(hits, 30);
    EXPECT_GT(stopped, 30);
}

}  // namespace
}  // namespace hearsay
