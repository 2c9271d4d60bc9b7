#include <numbers>

#include "core/simd/instruction_sets.hpp"
#include "sim/test_world.hpp"

namespace hearsay {
namespace {

/// Walls at random, and entities both spread out and heaped up, some moving and some still.
std::string littered_world(TestRandom& rng, int crowd) {
    std::string yaml = "map:\n  rows: |\n";
    for (int row = 0; row < 30; ++row) {
        yaml += "    .";
        for (int column = 1; column < 40; ++column) yaml += rng.below(14) == 0 ? '#' : '.';
        yaml += '\n';
    }
    return replaced(yaml + R"(
kinds: {ant: {speed: 1}, bee: {speed: 1}, moss: {}}
spawn:
  - {kind: ant, count: CROWD}
  - {kind: moss, count: CROWD}
  - {kind: bee, count: CROWD, area: [0, 10, 4, 14]}
  - {kind: moss, count: 5, at: [0.5, 12]}
  - {kind: ant, count: 5, at: [0.5, 12]})",
                    "CROWD", std::to_string(crowd));
}

/// By the format's own words, in doubles. Empty when it lies too near the cone's edge to say.
std::optional<bool> is_in_cone(const Body& eye, float range_m, float angle_degrees, Position position) {
    const Vec2 offset = position - eye.position;
    if (offset == Vec2{}) return true;
    const double turn = std::atan2(double{offset.y}, offset.x) - std::atan2(double{eye.heading.y}, eye.heading.x);
    const double off_degrees = std::abs(std::remainder(turn * 180 / std::numbers::pi, 360));
    const double apart_m = std::hypot(double{offset.x}, offset.y);
    if (std::abs(off_degrees - angle_degrees / 2) < 0.1 || std::abs(apart_m - range_m) < 1e-3) return std::nullopt;
    return apart_m < range_m && off_degrees < angle_degrees / 2;
}

std::vector<EntityId> seen_by_brute_force(const TestWorld& world, Slot self, const SightParams& sight_params,
                                          EntityId target) {
    const std::vector<Body>& bodies = world.scene().bodies;
    const Body& eye = bodies[self];
    std::vector<std::pair<float, Slot>> in_sight;
    for (Slot slot = 0; slot < bodies.size(); ++slot) {
        const Position position = bodies[slot].position;
        if (slot == self || bodies[slot].id == invalid_entity) continue;
        if (is_in_cone(eye, sight_params.view_cone.range_m, sight_params.angle_degrees, position)
                .value_or(sight_params.view_cone.covers(eye.heading, position - eye.position)) &&
            world.terrain().line_of_sight(eye.position, position))
            in_sight.emplace_back(length_squared(position - eye.position), slot);
    }
    std::ranges::sort(in_sight);
    std::vector<EntityId> seen;
    int attended = 0;
    for (const auto& [squared, slot] : in_sight)
        if ((sight_params.notices->has(bodies[slot].kind) && attended++ < sight_params.attention) ||
            bodies[slot].id == target)
            seen.push_back(bodies[slot].id);
    std::ranges::sort(seen);
    return seen;
}

size_t compare_looks(TestWorld& world, TestRandom& rng) {
    std::vector<Body>& bodies = world.state().world.scene.bodies;
    const int count = static_cast<int>(bodies.size());
    SightQuery sight_query;
    size_t total = 0;
    for (int look = 0; look < 60; ++look) {
        const auto self = static_cast<Slot>(rng.below(count));
        const EntityId target = rng.below(2) == 0 ? invalid_entity : bodies[rng.below(count)].id;
        bodies[self].heading = exact::direction(rng.below(2) == 0 ? rng.between(0, 360) : 90.F * rng.below(4));
        KindSet notices;
        for (uint16_t kind = 0; kind < 3; ++kind)
            if (rng.below(4) > 0) notices.add(KindId{kind});
        const float angle = pick(rng, {10.F, 90.F, 120.F, 180.F, 270.F, 359.F, 360.F});
        const SightParams sight_params{.view_cone = ViewCone::of(pick(rng, {1.F, 6.F, 15.F, 100.F}), angle),
                                       .notices = &notices,
                                       .angle_degrees = angle,
                                       .attention = pick(rng, {1, 3, 16, 40, 1000})};
        std::vector<EntityId> seen;
        for (const Percept& percept : sight_query.look(world.state().perception_context(), self, sight_params, target))
            seen.push_back(percept.id);
        std::ranges::sort(seen);
        EXPECT_EQ(seen, seen_by_brute_force(world, self, sight_params, target)) << "look " << look;
        total += seen.size();
    }
    return total;
}

TEST(Sight, TakesInWhatBruteForceDoesWithEveryInstructionSet) {
    for (const std::string& name : instruction_sets()) {
        SCOPED_TRACE(name);
        use_instruction_set(name);
        TestRandom rng(1);
        size_t total = 0;
        for (const int crowd : {3, 30, 150, 500}) {
            TestWorld world(littered_world(rng, crowd));
            total += compare_looks(world, rng);
            // Until the next tick, the grids still list these.
            for (uint64_t id = 1; id < 3U * crowd; id += 5) world.apply(command::Remove{EntityId{id}});
            total += compare_looks(world, rng);
        }
        EXPECT_GT(total, 3000);
    }
    use_instruction_set(instruction_sets().front());
}

std::vector<EntityId> ids_of(std::span<const Percept> percepts) {
    std::vector<EntityId> ids;
    for (const Percept& percept : percepts) ids.push_back(percept.id);
    return ids;
}

/// Returns how many of the lookers had a glance worked out.
size_t compare_glances(TestWorld& world, TestRandom& rng) {
    const SimState& state = world.state();
    std::vector<Slot> observers(1 + rng.below(SightBatch::capacity));
    std::ranges::generate(observers, [&] {
        for (;;)
            if (const auto slot = static_cast<Slot>(rng.below(static_cast<int>(state.minds.size())));
                state.mind_at(slot))
                return slot;
    });
    SightBatch sight_batch;
    sight_batch.run(state.perception_context(), observers, state.view_cones);
    size_t cast = 0;
    for (size_t at = 0; at < observers.size(); ++at) {
        SightParams sight_params = state.minds[observers[at]]->sight_params;
        sight_params.attention = pick(rng, {1, 4, 16, 100});
        if (rng.below(8) == 0) sight_params.view_cone = ViewCone::of(5, 90);
        const EntityId target = world.scene().bodies[rng.below(static_cast<int>(state.minds.size()))].id;
        const SightQuery::Order order = pick(rng, {SightQuery::Order::any, SightQuery::Order::nearest_first});
        EXPECT_EQ(ids_of(SightQuery().look(state.perception_context(), observers[at], sight_params, target, order,
                                           sight_batch[at])),
                  ids_of(SightQuery().look(state.perception_context(), observers[at], sight_params, target, order)));
        cast += sight_batch[at].xs != nullptr && sight_batch[at].visible_mask != 0 ? 1 : 0;
    }
    return cast;
}

TEST(Sight, AGlanceCastWithOthersChangesNothingOfWhatIsTakenIn) {
    for (const std::string& name : instruction_sets()) {
        SCOPED_TRACE(name);
        use_instruction_set(name);
        TestRandom rng(2);
        std::map<std::string, size_t> cast;
        for (const int crowd : {3, 30, 150}) {
            for (const std::string keys :
                 {"", ", notices: [ant, bee]", ", notices: [moss]", ", attention: {ant: 2, moss: 3}",
                  ", notices: [bee], attention: {ant: 2, bee: 1}"}) {
                const std::string ants =
                    replaced(littered_world(rng, crowd), "ant: {speed: 1}",
                             "ant: {speed: 1, sight: {range: 9, angle: 150" + keys + "}, behavior: roam}");
                TestWorld world(ants + "\nbehaviors: {roam: {about: {do: wander}}}");
                for (int round = 0; round < 12; ++round) {
                    world.run(0.1);
                    cast[keys] += compare_glances(world, rng);
                }
            }
        }
        for (const auto& [keys, count] : cast) EXPECT_GT(count, 5) << keys;
    }
    use_instruction_set(instruction_sets().front());
}

TEST(Witnesses, ACallForHelpAmongFiveHundredAlliesCostsOnePass) {
    TestWorld world(R"(
map: {size: [60, 60]}
concepts: {alarm: {half_life: forever}}
actions: {shout: {noise: 100}}
behaviors: {answer: {echo: {do: shout, if: remembers(alarm), cooldown: 1h}}}
kinds:
  ally: {think_rate: 0.01, behavior: answer, synthesis: {shout: [{remember: alarm}]}}
spawn: [{kind: ally, count: 501}])");
    world.apply(command::Order{command::Order::By::script, EntityId{1}, "shout"});
    world.tick();
    EXPECT_EQ(world.associations_held(), 501);
    EXPECT_EQ(world.scene().events.size(), 1);
    EXPECT_LE(world.counters().thinks, 501);
}

}  // namespace
}  // namespace hearsay
