#pragma once

#include <span>

#include "perception/sight.hpp"

namespace hearsay {

/// Every entity's present view cone by slot, and the longest of them.
struct ViewCones {
    std::span<const ViewCone> by_slot;
    float max_range_m = 0;
};

template <class Visit>
void for_each_witness_in(const SpatialGrid& grid, const PerceptionContext& context, ViewCones view_cones, Vec2 position,
                         float noise_m, std::vector<uint32_t>& near, Visit&& visit) {
    const float reach_m = std::max(view_cones.max_range_m, noise_m);
    // List all candidates first, so that their bodies can be prefetched together.
    size_t count = 0;
    grid.for_each_run(Aabb2::around(position, reach_m), [&](SpatialGrid::Run run) {
        grow_to(near, count + (run.last - run.first) + 1);
        for (uint32_t entry = run.first; entry < run.last; ++entry) {
            near[count] = entry;
            count += distance_squared(grid.position(entry), position) <= square(reach_m) ? 1 : 0;
        }
    });
    uint32_t* const end = near.data() + count;
    for (const uint32_t entry : std::span(near.data(), end)) {
        prefetch_bytes(&context.scene.bodies[grid.slots()[entry]], 1);
        prefetch_bytes(&view_cones.by_slot[grid.slots()[entry]], 1);
    }
    for (const uint32_t entry : std::span(near.data(), end)) {
        const Slot slot = grid.slots()[entry];
        const Body body = context.scene.body_now(slot);
        if (!context.rules.traits_of(body.action).blinds &&
            has_in_sight(context.terrain, body, view_cones.by_slot[slot], position)) {
            visit(slot, true);
        } else if (noise_m > 0 && context.terrain.metric().squared(grid.position(entry), position) <= square(noise_m)) {
            visit(slot, false);
        }
    }
}

/// Sight and hearing of events: calls `visit(slot, saw)` once for each entity that sees `position`, or else is within
/// `noise_m` of it. It skips the `still` grid, which holds no agents. `near` is scratch space.
template <class Visit>
void for_each_witness(const PerceptionContext& context, ViewCones view_cones, Vec2 position, float noise_m,
                      std::vector<uint32_t>& near, Visit&& visit) {
    for (const SpatialGrid* grid : {&context.scene.moving, &context.scene.far})
        if (grid->size() > 0) for_each_witness_in(*grid, context, view_cones, position, noise_m, near, visit);
}

}  // namespace hearsay
