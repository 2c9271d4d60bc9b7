#pragma once

#include <span>
#include <vector>

#include "model/terrain_queries.hpp"
#include "senses/glances.hpp"
#include "senses/sketcher.hpp"

namespace hearsay {

/// Whether the body looks at `position` and finds that the entity is not there.
bool finds_gone(const Surroundings& around, const Body& body, ViewCone view_cone, EntityId entity, Vec2 position);

/// One thread's means of looking. What a call returns lasts until the next.
class Eyes {
public:
    enum class Order : uint8_t { nearest_first, any };

    /// What one think takes in: the nearest of the noticed, up to `attention`, and `target` if it is in sight.
    /// A `glance` that was cast for it saves most of the work, and changes nothing.
    std::span<const Percept> look(const Surroundings& around, Slot self, const SightParams& sight_params,
                                  EntityId target, Order order = Order::nearest_first, const Glance& glance = {});

    /// The given entities as they look, whether in sight or not. Any in `seen_at` are shown there.
    std::span<const Percept> percepts_of(const Surroundings& around, std::span<const Slot> slots,
                                         std::span<const SpatialGrid::Entry> seen_at = {});

private:
    std::span<const Percept> look_alone(const Surroundings& around, Slot self, const SightParams& sight_params,
                                        EntityId target, Order order);

    /// Fills `found_` with the noticed in the band, hidden or not.
    void find(const Surroundings& around, Slot self, const SightParams& sight_params, const ConeBand& band,
              const RowsInView& rows);

    /// Up to 64 of those found.
    Glance glance_from(const Terrain& terrain, size_t first) const;

    /// For a glance that holds all that is noticed in the cone.
    std::span<const Percept> attend_to(const Surroundings& around, Slot self, const SightParams& sight_params,
                                       EntityId target, Order order, const Glance& glance);
    std::span<const Percept> attend_to_nearest(const Surroundings& around, Slot self, const SightParams& sight_params,
                                               EntityId target, const Glance& glance);
    std::span<const Percept> attend_to_all(const Surroundings& around, const Glance& glance);

    /// Adds to the `visible` so far, and returns how many there then are.
    size_t keep_visible(const Surroundings& around, Slot self, float range_m, const Glance& glance, size_t visible);
    std::span<const Percept> attend_to_visible(const Surroundings& around, Slot self, const SightParams& sight_params,
                                               EntityId target, size_t visible);
    void add_target(const Surroundings& around, Slot self, ViewCone view_cone, EntityId target);
    void put_nearest_first(size_t visible, size_t sorted);

    std::vector<Stretch> stretches_;
    Found found_;
    std::vector<int64_t> visible_;           ///< The squared distance's bits above the slot, so they sort by distance.
    std::vector<SpatialGrid::Entry> moved_;  ///< Those of the visible that a command has moved, where they were.
    std::vector<Slot> taken_in_;
    Sketchbook book_;
};

}  // namespace hearsay
