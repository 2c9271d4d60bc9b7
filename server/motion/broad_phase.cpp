#include "motion/broad_phase.hpp"

#include "world/kind_spread.hpp"

namespace hearsay {
namespace {

/// The largest value that is not far above those of most bodies.
float usual_of(const KindSpread& spread) {
    return spread.largest_up_to(std::min(1.25F * spread.quantile(0.9), 2 * spread.quantile(0.5)));
}

void measure_bodies(World& world) {
    BroadPhase& broad_phase = world.broad_phase;
    const KindSpread radii(*world.rules, world.population,
                           [](const Kind& kind) { return kind.speed > 0 ? kind.radius_m : 0; });
    const KindSpread speeds(*world.rules, world.population, [](const Kind& kind) { return kind.speed; });
    const float top_speed = world.scene.speeds.empty() ? speeds.largest() : world.max_speed;
    broad_phase.usual_radius_m = usual_of(radii);
    // A step of up to a radius adds too little to the search to be worth handling apart.
    broad_phase.usual_speed =
        std::min(top_speed, std::max(usual_of(speeds), broad_phase.usual_radius_m / world.tick_s));
    broad_phase.has_fast_bodies = top_speed > broad_phase.usual_speed;

    broad_phase.large_bodies.clear();
    if (radii.largest() <= broad_phase.usual_radius_m) return;
    const SpatialGrid& grid = world.scene.moving;
    for (uint32_t entry = 0; entry < grid.size(); ++entry)
        if (const Slot slot = grid.slots()[entry]; world.collision_radii[slot] > broad_phase.usual_radius_m)
            broad_phase.large_bodies.add({grid.position(entry), slot}, world.collision_radii[slot]);
    broad_phase.large_bodies.sort(grid.bounds());
}

/// Makes it search for its own contacts.
void mark_scattered(World& world, Slot slot) {
    if (world.collision_radii[slot] > 0) world.nearby[slot] = {0, NeighbourMask::scattered};
}

void mark_fast_bodies(World& world, std::span<const Slot> slots) {
    const std::vector<float>& speeds = world.scene.speeds;
    for (const Slot slot : slots)
        if ((slot < speeds.size() ? speeds[slot] : world.kind_at(slot).speed) > world.broad_phase.usual_speed)
            mark_scattered(world, slot);
}

void mark_around_large_bodies(World& world) {
    const BroadPhase& broad_phase = world.broad_phase;
    const float beyond_m = broad_phase.usual_radius_m + 2 * broad_phase.usual_speed * world.tick_s;
    broad_phase.large_bodies.for_each_level([&](const SpatialGrid& level, float /*reach_m*/) {
        for (uint32_t entry = 0; entry < level.size(); ++entry)
            world.scene.moving.for_each_near(level.position(entry),
                                             world.collision_radii[level.slots()[entry]] + beyond_m,
                                             [&](Slot slot, Vec2 /*position*/) { mark_scattered(world, slot); });
    });
}

}  // namespace

void find_neighbours(World& world, const ParallelFor& parallel_for) {
    measure_bodies(world);
    const SpatialGrid& grid = world.scene.moving;
    std::vector<float>& heights = world.broad_phase.heights;
    if (world.scene.metric.has_heights) heights.resize(world.scene.bodies.size());
    constexpr uint32_t entries_a_part = 2048;
    parallel_for((grid.size() + entries_a_part - 1) / entries_a_part, [&](size_t part) {
        const uint32_t first = static_cast<uint32_t>(part) * entries_a_part;
        const uint32_t last = std::min(first + entries_a_part, grid.size());
        mark_neighbours(world, first, last);
        if (world.scene.metric.has_heights)
            for (const Slot slot : std::span(grid.slots() + first, last - first))
                heights[slot] = world.scene.bodies[slot].position.z;
        if (world.broad_phase.has_fast_bodies) mark_fast_bodies(world, {grid.slots() + first, last - first});
    });
    mark_around_large_bodies(world);
}

}  // namespace hearsay
