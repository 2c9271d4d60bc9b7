#pragma once

#include <cstddef>
#include <vector>

#include "core/fields/fields.hpp"
#include "core/math/hasher.hpp"
#include "core/pool_allocator.hpp"
#include "core/simd/prefetch.hpp"
#include "memory/sighting_page.hpp"

namespace hearsay {

/// What is believed of one entity, from either private or common knowledge. It points into the memory that gave it.
struct Sighting {
    EntityId id = invalid_entity;
    KindId kind = none<KindId>;
    ActionId action = none<ActionId>;
    bool known = false;  ///< When false, only the id and perhaps the kind mean anything.
    bool in_sight = false, moving = false, shared = false;
    Position position;
    Ticks age = 0;
    uint32_t slot = 0;  ///< In `stat_columns`.
    const StatColumns* stat_columns = nullptr;
    const float* stats = nullptr;  ///< By `visible_index`, where there are no `stat_columns`.
    const ItemDetails* details = nullptr;

    float stat(int visible_index) const {
        if (stat_columns == nullptr) return stats[visible_index];
        return stat_columns->column(slot / lane_count, visible_index)[slot % lane_count];
    }
    EntityId holder() const { return details == nullptr ? invalid_entity : details->holder; }

    HEARSAY_FIELDS(id, as_required(kind), or_idle(action), known, in_sight, moving, as_derived(shared),
                   as_position(position), as_duration(age), as_derived(slot), as_derived(stat_columns),
                   as_derived(stats), as_derived(details))
};

/// An agent's short-term memory: the last known position and state of entities. Pages are added as they fill.
class Sightings {
public:
    /// A slot's number. Its page is the number divided by 64.
    using Index = int;
    static constexpr Index absent = -1;

    Sightings() = default;
    Sightings(int capacity, size_t visible_stats, BlockPool* pool = nullptr)
        : capacity_(capacity), pages_(pool), stats_(visible_stats, pool), heights_(pool) {}

    Index find(EntityId id) const {
        for (size_t number = 0; number < pages_.size(); ++number)
            if (const int lane = lane_of(pages_[number], id); lane >= 0) return index_of(number, lane);
        return absent;
    }

    /// A slot for an entity that has none: a free one, or else the stalest, with beliefs about items last. It never
    /// evicts `keep`, and evicts what was seen on this tick only if `force`. May return `absent`.
    Index allocate(EntityId id, Tick now, EntityId keep, bool force);

    /// Takes exactly that slot, which must be free. Beyond the capacity, it falls back to `allocate`.
    Index allocate_at(uint32_t slot, EntityId id, Tick now);

    /// Leaves `in_sight` and `actor_in` alone.
    void write(Index index, const Percept& percept, const Kind& kind, Tick seen_at);

    /// Does what `write` would for each of the `pending` percepts that the page holds with no details, and marks them
    /// as in sight. Returns the rest.
    LaneMask refresh(size_t page, std::span<const Percept> seen, LaneMask pending, Tick now, DistanceMetric metric) {
        float* const heights = metric.has_heights ? heights_of(page) : nullptr;
        return refresh_mobile(pages_[page], stats_, page, heights, seen.data(), pending, now);
    }

    Position position(size_t page, int lane) const {
        return {pages_[page].x[lane], pages_[page].y[lane], page < heights_.size() ? heights_[page].values[lane] : 0};
    }
    Position position(Index index) const { return position(static_cast<size_t>(index) / lane_count, lane_at(index)); }
    void set_position(Index index, Position position);

    /// Allocates the first page now.
    void reserve() {
        pages_.reserve(1);
        stats_.reserve();
    }

    /// The lanes, of any page, that have been given to an entity since the last call.
    LaneMask take_new_lanes() { return std::exchange(new_lanes_, 0); }

    void drop(Index index) { set_lane(page_at(index).used, lane_at(index), false); }

    /// Whether it has ever held an item or a thing that cannot move.
    bool has_any_details() const { return !details_.empty(); }

    /// The lanes, of any page, whose details may have a holder.
    LaneMask held_lanes() const { return held_lanes_; }

    Sighting at(Index index, Tick now) const;

    const PooledVector<SightingPage>& pages() const { return pages_; }
    PooledVector<SightingPage>& pages() { return pages_; }
    SightingPage& page_at(Index index) { return pages_[static_cast<size_t>(index) / lane_count]; }
    const SightingPage& page_at(Index index) const { return pages_[static_cast<size_t>(index) / lane_count]; }
    static int lane_at(Index index) { return static_cast<int>(static_cast<unsigned>(index) % lane_count); }
    static Index index_of(size_t page, int lane) { return static_cast<Index>(page) * lane_count + lane; }

    /// 64 aligned values.
    const float* stat_column(size_t page, int visible_index) const { return stats_.column(page, visible_index); }
    const StatColumns& stats() const { return stats_; }

    /// Calls `visit(index)` for each slot that `select(page)` has a bit for.
    template <class Select, class Visit>
    void for_each(Select&& select, Visit&& visit) const {
        for (size_t number = 0; number < pages_.size(); ++number)
            for_each_lane(select(pages_[number]), [&](int lane) { visit(index_of(number, lane)); });
    }

    void hash_into(Hasher& hasher) const;

    // Each prefetches a third of what a think reads of the first page.
    void prefetch_who_and_when() const { prefetch_between<0, offsetof(SightingPage, x)>(); }
    void prefetch_where() const { prefetch_between<offsetof(SightingPage, x), offsetof(SightingPage, kind)>(); }
    void prefetch_looks() const {
        prefetch_between<offsetof(SightingPage, kind), offsetof(SightingPage, id_tops)>();
        stats_.prefetch_first();
    }

private:
    friend class SightingMigrator;

    template <size_t first, size_t last>
    void prefetch_between() const {
        if (!pages_.empty()) prefetch_past(pages_.data(), first, last - first);
    }

    float* heights_of(size_t page) {
        if (heights_.size() <= page) heights_.resize(page + 1);
        return heights_[page].values.data();
    }

    Index free_slot();
    void occupy(Index index, EntityId id, Tick now);
    Index stalest(Tick now, Index keep, bool lasting, Ticks min_age) const;

    int capacity_ = 0;
    LaneMask new_lanes_ = 0, held_lanes_ = 0;
    PooledVector<SightingPage> pages_;
    StatColumns stats_;
    PooledVector<StatColumn> heights_;  ///< By page, grown on demand. A page with none has every z at 0, as on tiles.
    std::vector<ItemDetails> details_;  ///< By index, grown on demand.
};

inline Sighting Sightings::at(Index index, Tick now) const {
    const auto slot = static_cast<size_t>(index);
    const SightingPage& page = page_at(index);
    const int lane = lane_at(index);
    return {.id = page.id(lane),
            .kind = page.kind[lane],
            .action = page.action[lane],
            .known = !has_lane(page.missing, lane),
            .in_sight = has_lane(page.in_sight, lane),
            .moving = has_lane(page.moving, lane),
            .position = position(index),
            .age = age_of(page.seen_at[lane], now),
            .slot = static_cast<uint32_t>(slot),
            .stat_columns = &stats_,
            .details = has_lane(page.detailed, lane) ? &details_[slot] : nullptr};
}

}  // namespace hearsay
