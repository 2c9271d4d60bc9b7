#pragma once

#include <span>
#include <vector>

#include "model/terrain_queries.hpp"
#include "perception/percept_builder.hpp"
#include "perception/sight_batch.hpp"

namespace hearsay {

/// Whether the body looks at `position` and finds that the entity is not there.
bool finds_gone(const PerceptionContext& context, const Body& body, ViewCone view_cone, EntityId entity, Vec2 position);

/// What `look_with_quotas` collects over its several looks.
struct QuotaScratch {
    std::vector<SpatialGrid::Entry> found;
    std::vector<Slot> attended;
};

/// Runs sight queries, and holds their buffers. What a call returns lasts until the next.
class SightQuery {
public:
    enum class Order : uint8_t { nearest_first, any };

    /// What one think takes in: the nearest of the noticed, up to `attention`, and `target` if it is in sight.
    /// A `candidates` that was cast for it saves most of the work, and changes nothing.
    std::span<const Percept> look(const PerceptionContext& context, Slot self, const SightParams& sight_params,
                                  EntityId target, Order order = Order::nearest_first,
                                  const SightCandidates& candidates = {});

    /// The given entities as they look, whether in sight or not. Any in `seen_at` are shown there.
    std::span<const Percept> percepts_of(const PerceptionContext& context, std::span<const Slot> slots,
                                         std::span<const SpatialGrid::Entry> seen_at = {});

private:
    std::span<const Percept> look_alone(const PerceptionContext& context, Slot self, const SightParams& sight_params,
                                        EntityId target, Order order);

    /// Fills `hits_` with the noticed in the band, hidden or not.
    void find(const PerceptionContext& context, Slot self, const SightParams& sight_params, const ConeBand& band,
              const RowsInView& rows);

    /// Up to 64 of those found.
    SightCandidates candidates_from(const Terrain& terrain, size_t first) const;

    /// For a glance that holds all that is noticed in the cone.
    std::span<const Percept> attend_to(const PerceptionContext& context, Slot self, const SightParams& sight_params,
                                       EntityId target, Order order, const SightCandidates& candidates);
    std::span<const Percept> attend_to_nearest(const PerceptionContext& context, Slot self,
                                               const SightParams& sight_params, EntityId target,
                                               const SightCandidates& candidates);
    std::span<const Percept> attend_to_all(const PerceptionContext& context, const SightCandidates& candidates);

    /// Adds to the `visible` so far, and returns how many there then are.
    size_t keep_visible(const PerceptionContext& context, Slot self, float range_m, const SightCandidates& candidates,
                        size_t visible);
    std::span<const Percept> attend_to_visible(const PerceptionContext& context, Slot self,
                                               const SightParams& sight_params, EntityId target, size_t visible);
    void add_target(const PerceptionContext& context, Slot self, ViewCone view_cone, EntityId target);
    void put_nearest_first(size_t visible, size_t sorted);

    std::vector<GridSpan> grid_spans_;
    ConeHits hits_;
    std::vector<int64_t> visible_;           ///< The squared distance's bits above the slot, so they sort by distance.
    std::vector<SpatialGrid::Entry> moved_;  ///< Those of the visible that a command has moved, where they were.
    std::vector<Slot> attended_;
    PerceptBuffer percept_buffer_;
    QuotaScratch quota_scratch_;
};

}  // namespace hearsay
