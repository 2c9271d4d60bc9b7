#pragma once

#include <span>
#include <vector>

#include "core/fields/fields.hpp"
#include "core/ids.hpp"
#include "core/math/position.hpp"
#include "core/math/vec2.hpp"

namespace hearsay {

struct Observation {
    EntityId id = invalid_entity;
    Position position;
    Tick at = 0;

    HEARSAY_FIELDS(id, as_position(position), as_tick(at))
};

/// Position history of the entities whose kind leaves a trail. One entity's observations are over `merge` apart.
class Trails {
public:
    static constexpr size_t longest = 16;

    struct Trail {
        EntityId id = invalid_entity;
        std::vector<Observation> observations;  ///< Oldest first.
        /// Where the newest observation began. An entity that walks in sight keeps merging into its newest observation,
        /// so this one is left behind every `merge` metres to form the trail.
        Observation anchor;

        HEARSAY_FIELDS(id, observations, anchor)
    };

    void observe(EntityId id, Position position, Tick now, float merge_m, DistanceMetric metric = {});

    /// Empty for an entity without a trail.
    std::span<const Observation> of(EntityId id) const;

    /// Drops observations made up to `stale`, and the whole trail of each entity for which `is_known` fails.
    template <class IsKnown>
    void forget(Tick stale, IsKnown&& is_known) {
        std::erase_if(trails_, [&](Trail& trail) {
            std::erase_if(trail.observations, [&](const Observation& seen) { return seen.at <= stale; });
            return trail.observations.empty() || !is_known(trail.id);
        });
    }

    void drop(EntityId id);

    /// By rising id.
    void restore(Trail trail) { trails_.push_back(std::move(trail)); }

    bool empty() const { return trails_.empty(); }
    const std::vector<Trail>& all() const { return trails_; }

    HEARSAY_FIELDS(trails_)

private:
    std::vector<Trail> trails_;  ///< By rising id.
};

}  // namespace hearsay
