#pragma once

#include <map>
#include <unordered_map>
#include <vector>

#include "core/fields/fields.hpp"
#include "core/math/hasher.hpp"
#include "memory/sightings.hpp"
#include "space/spatial_grid.hpp"

namespace hearsay {

/// Shared knowledge, like a global blackboard: what every agent knows of `common` items, stored once.
class CommonKnowledge {
public:
    struct Entry {
        EntityId id = invalid_entity;
        KindId kind{};
        ActionId action{};
        Vec2 position;
        ItemDetails details;
        std::vector<float> stats;
        Tick announced = 0;
        bool removed = false;  ///< The true state. Only kinds with `forget_removed` may read it.

        Percept to_percept() const { return {id, position, kind, action, false, stats.data(), details}; }
        Sighting sighting(Tick now) const;

        HEARSAY_FIELDS(id, as_required(kind), or_idle(action), as_position(position), details, custom_remap(stats),
                       as_tick(announced), removed)
    };

    /// One kind's entries, and a grid whose slots are indexes into that list.
    struct KindBucket {
        std::vector<Entry> entries;
        SpatialGrid grid;
        size_t removed = 0;
        bool needs_sorting = false;
    };

    void announce(const Percept& percept, size_t visible_stats, Tick now);
    void mark_removed(EntityId id);
    void erase(EntityId id);

    /// Brings the grids up to date. Call it after changes and before searching.
    void sort(const Aabb2& map);

    bool empty() const { return indexes_.empty(); }
    const Entry* find(EntityId id) const;
    const std::map<KindId, KindBucket>& buckets() const { return buckets_; }

    void hash_into(Hasher& hasher) const;

private:
    std::map<KindId, KindBucket> buckets_;
    std::unordered_map<EntityId, std::pair<KindId, uint32_t>> indexes_;
};

}  // namespace hearsay
