#include "motion/broad_phase.hpp"

#include "motion/solid_bodies.hpp"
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
    if (world.rules->uses.solid) {
        world.nearby[slot] = NeighbourMask::with_solids();
    } else if (world.collision_radii[slot] > 0) {
        world.nearby[slot] = {0, NeighbourMask::scattered};
    }
}

void mark_fast_bodies(World& world, std::span<const Slot> slots) {
    const std::vector<float>& speeds = world.scene.speeds;
    for (const Slot slot : slots)
        if ((slot < speeds.size() ? speeds[slot] : world.kind_at(slot).speed) > world.broad_phase.usual_speed)
            mark_scattered(world, slot);
}

void mark_around_large_bodies(World& world) {
    const BroadPhase& broad_phase = world.broad_phase;
    const float beyond_m = broad_phase.usual_radius_m + usual_margin_m(world);
    broad_phase.large_bodies.for_each_level([&](const SpatialGrid& level, float /*reach_m*/) {
        for (uint32_t entry = 0; entry < level.size(); ++entry)
            world.scene.moving.for_each_near(level.position(entry),
                                             world.collision_radii[level.slots()[entry]] + beyond_m,
                                             [&](Slot slot, Vec2 /*position*/) { mark_scattered(world, slot); });
    });
}

/// From whichever side has fewer: the solid bodies, or those who might meet them.
void mark_around_solids(World& world) {
    const SpatialGrid& grid = world.scene.moving;
    if (world.sets.solids.size() > grid.size()) {
        for (const Slot slot : std::span(grid.slots(), grid.size())) mark_scattered(world, slot);
        return;
    }
    const float usual_m = world.broad_phase.usual_radius_m;
    const float beyond_m = usual_m + usual_margin_m(world);
    for_each_solid(world, [&](Vec2 centre, float radius_m) {
        grid.for_each_near(centre, radius_m + beyond_m, [&](Slot slot, Vec2 position) {
            if (world.stances[slot] != Stance::settled || !world.move_states[slot].is_at_rest() ||
                distance_squared(position, centre) < square(radius_m + usual_m))
                mark_scattered(world, slot);
        });
    });
}

}  // namespace

void find_neighbours(World& world, const ParallelFor& parallel_for) {
    measure_bodies(world);
    const SpatialGrid& grid = world.scene.moving;
    constexpr uint32_t entries_a_part = 2048;
    parallel_for((grid.size() + entries_a_part - 1) / entries_a_part, [&](size_t part) {
        const uint32_t first = static_cast<uint32_t>(part) * entries_a_part;
        const uint32_t last = std::min(first + entries_a_part, grid.size());
        mark_neighbours(world, first, last);
        if (world.broad_phase.has_fast_bodies) mark_fast_bodies(world, {grid.slots() + first, last - first});
    });
    mark_around_large_bodies(world);
    if (world.rules->uses.solid) mark_around_solids(world);
}

void mark_unlisted(World& world, Slot first, LaneMask lanes) {
    for_each_lane(lanes, [&](int lane) {
        const Slot slot = first + static_cast<Slot>(lane);
        if (world.stances[slot] == Stance::placed) mark_scattered(world, slot);
    });
}

void prefetch_neighbours(const World& world, Slot first, LaneMask lanes) {
    for_each_lane(lanes, [&](int lane) {
        const Slot slot = first + static_cast<Slot>(lane);
        prefetch_bytes(&world.scene.bodies[slot], 1);
        prefetch_bytes(&world.move_states[slot], sizeof(MoveState));
        if (!world.nearby[slot].may_have_solids())
            prefetch_bytes(world.scene.moving.slots() + world.nearby[slot].first, 1);
    });
}

}  // namespace hearsay
