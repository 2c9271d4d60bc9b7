#pragma once

#include <span>

#include "core/slot_set.hpp"
#include "perception/sight.hpp"
#include "space/reach_grid.hpp"

namespace hearsay {

/// Sight and hearing of one tick's events.
class WitnessFinder {
public:
    /// `view_cones` are by slot. Each search covers `usual_range_m`. If `max_range_m` is longer, those of `agents` that
    /// see further are put in a grid of their own.
    WitnessFinder(const PerceptionContext& context, std::span<const ViewCone> view_cones, const SlotSet& agents,
                  float usual_range_m, float max_range_m)
        : context_(context), view_cones_(view_cones), usual_range_m_(usual_range_m) {
        if (max_range_m <= usual_range_m) return;
        agents.for_each([&](Slot slot) {
            if (view_cones[slot].range_m > usual_range_m)
                far_sighted_.add({context.scene.position_of(slot).flat(), slot}, view_cones[slot].range_m);
        });
        far_sighted_.sort(context.terrain.bounds());
    }

    /// Calls `visit(slot, saw)`, perhaps twice, for each entity that sees `position` or else is within `noise_m` of it.
    /// Returns how many it tested. It skips the `still` grid, which holds no agents. `near` is scratch space.
    template <class Visit>
    size_t for_each(Position position, float noise_m, std::vector<uint32_t>& near, Visit&& visit) const {
        size_t tested = 0;
        const auto search = [&](const SpatialGrid& grid, float range_m, float heard_within_m) {
            const std::span<const uint32_t> entries =
                list_near(grid, position, std::max(range_m, heard_within_m), near);
            tested += entries.size();
            for (const uint32_t entry : entries) {
                const Slot slot = grid.slots()[entry];
                if (sees(slot, position)) {
                    visit(slot, true);
                } else if (heard_within_m > 0 && is_within(grid, entry, position, heard_within_m)) {
                    visit(slot, false);
                }
            }
        };
        for (const SpatialGrid* grid : {&context_.scene.moving, &context_.scene.far})
            if (grid->size() > 0) search(*grid, usual_range_m_, noise_m);
        far_sighted_.for_each_level([&](const SpatialGrid& level, float range_m) { search(level, range_m, 0); });
        return tested;
    }

    /// Calls `visit(slot)` for each entity within `noise_m` of the position.
    template <class Visit>
    void for_each_hearer(Position position, float noise_m, std::vector<uint32_t>& near, Visit&& visit) const {
        for (const SpatialGrid* grid : {&context_.scene.moving, &context_.scene.far}) {
            if (grid->size() == 0) continue;
            for (const uint32_t entry : list_near(*grid, position, noise_m, near))
                if (is_within(*grid, entry, position, noise_m)) visit(grid->slots()[entry]);
        }
    }

private:
    /// Lists all candidates first, so that their bodies can be prefetched together.
    std::span<const uint32_t> list_near(const SpatialGrid& grid, Position position, float reach_m,
                                        std::vector<uint32_t>& near) const {
        size_t count = 0;
        grid.for_each_run(Aabb2::around(position.flat(), reach_m), [&](SpatialGrid::Run run) {
            grow_to(near, count + (run.last - run.first) + 1);
            for (uint32_t entry = run.first; entry < run.last; ++entry) {
                near[count] = entry;
                count += distance_squared(grid.position(entry), position.flat()) <= square(reach_m) ? 1 : 0;
            }
        });
        const std::span<const uint32_t> entries(near.data(), count);
        for (const uint32_t entry : entries) {
            prefetch_bytes(&context_.scene.bodies[grid.slots()[entry]], 1);
            prefetch_bytes(&view_cones_[grid.slots()[entry]], 1);
        }
        return entries;
    }

    bool is_within(const SpatialGrid& grid, uint32_t entry, Position position, float reach_m) const {
        const float z = context_.scene.bodies[grid.slots()[entry]].position.z;
        return context_.scene.metric.squared(Position::at(grid.position(entry), z), position) <= square(reach_m);
    }

    bool sees(Slot slot, Position position) const {
        return view_cones_[slot].range_m > 0 && !context_.rules.traits_of(context_.scene.bodies[slot].action).blinds &&
               has_in_sight(context_.terrain, context_.scene.body_now(slot), view_cones_[slot], position);
    }

    PerceptionContext context_;
    std::span<const ViewCone> view_cones_;
    float usual_range_m_;
    ReachGrid far_sighted_;
};

}  // namespace hearsay
