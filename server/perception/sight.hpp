#pragma once

#include <span>
#include <vector>

#include "model/terrain_queries.hpp"
#include "perception/percept_builder.hpp"
#include "perception/sight_batch.hpp"

namespace hearsay {

/// Whether the body looks at `position` and finds that the entity is not there.
bool finds_gone(const PerceptionContext& context, const Body& body, ViewCone view_cone, EntityId entity,
                Position position);

/// An entity that was seen elsewhere than its body is.
struct SeenAt {
    Position position;
    Slot slot;
};

/// What `look_with_quotas` collects over its several looks.
struct QuotaScratch {
    std::vector<SeenAt> found;
    std::vector<Slot> attended;
};

/// Vision: finds what an agent sees, by view cone, line of sight and attention. A result lasts until the next call.
class SightQuery {
public:
    enum class Order : uint8_t { nearest_first, any };

    /// The percepts of one think: the nearest noticed entities, up to `attention`, and `target` if it is in sight.
    /// Passing `candidates` from a SightBatch saves most of the work, and gives the same result.
    std::span<const Percept> look(const PerceptionContext& context, Slot self, const SightParams& sight_params,
                                  EntityId target, Order order = Order::nearest_first,
                                  const SightCandidates& candidates = {});

    /// Percepts of the given entities, whether in sight or not. `seen_at` overrides their positions.
    std::span<const Percept> percepts_of(const PerceptionContext& context, std::span<const Slot> slots,
                                         std::span<const SeenAt> seen_at = {});

private:
    std::span<const Percept> look_alone(const PerceptionContext& context, Slot self, const SightParams& sight_params,
                                        EntityId target, Order order);

    /// Keeps the `hits_` whose kind passes, and prefetches their bodies.
    void filter_hits(const Scene& scene, KindFilter kinds);

    /// Up to 64 of those found.
    SightCandidates candidates_from(const PerceptionContext& context, Slot self, size_t first) const;

    /// For candidates that include everything noticed in the cone.
    std::span<const Percept> attend_to(const PerceptionContext& context, Slot self, const SightParams& sight_params,
                                       EntityId target, Order order, const SightCandidates& candidates);
    std::span<const Percept> attend_to_unhidden(const PerceptionContext& context, Slot self,
                                                const SightParams& sight_params, EntityId target, Order order,
                                                const SightCandidates& candidates);
    std::span<const Percept> attend_to_nearest(const PerceptionContext& context, Slot self,
                                               const SightParams& sight_params, EntityId target,
                                               const SightCandidates& candidates);
    std::span<const Percept> attend_to_all(const PerceptionContext& context, Slot self, const SightParams& sight_params,
                                           EntityId unnoticed_target, const SightCandidates& candidates);
    std::span<const Percept> attend_by_shares(const PerceptionContext& context, Slot self,
                                              const SightParams& sight_params, EntityId target,
                                              const SightCandidates& candidates);

    /// Appends to the first `visible` keys of `visible_`, and returns the new count.
    size_t keep_visible(const PerceptionContext& context, Slot self, float range_m, const SightCandidates& candidates,
                        size_t visible);
    std::span<const Percept> attend_to_visible(const PerceptionContext& context, Slot self,
                                               const SightParams& sight_params, EntityId target, size_t visible);
    void add_target(const PerceptionContext& context, Slot self, ViewCone view_cone, EntityId target);
    void put_nearest_first(size_t visible, size_t sorted);

    ConeSearch search_;
    ConeHits hits_;
    std::vector<int64_t> visible_;  ///< The squared distance's bits above the slot, so they sort by distance.
    std::vector<SeenAt> moved_;     ///< Visible entities that a command moved, at their grid positions.
    std::vector<Slot> attended_;
    std::vector<int> shares_left_;
    PerceptBuffer percept_buffer_;
    QuotaScratch quota_scratch_;
};

}  // namespace hearsay
