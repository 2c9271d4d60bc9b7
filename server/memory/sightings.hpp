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
    Vec2 position;
    Ticks age = 0;
    uint32_t stat_stride = 1;
    const float* stats = nullptr;
    const ItemDetails* details = nullptr;

    float stat(int visible_index) const { return stats[static_cast<size_t>(visible_index) * stat_stride]; }
    EntityId holder() const { return details == nullptr ? invalid_entity : details->holder; }

    HEARSAY_FIELDS(id, as_required(kind), or_idle(action), known, in_sight, moving, as_derived(shared),
                   as_position(position), as_duration(age), as_derived(stat_stride), as_derived(stats),
                   as_derived(details))
};

/// An agent's short-term memory: the last known position and state of entities. Pages are added as they fill.
class Sightings {
public:
    /// A slot's number. Its page is the number divided by 64.
    using Index = int;
    static constexpr Index absent = -1;

    Sightings() = default;
    Sightings(int capacity, size_t visible_stats, BlockPool* pool = nullptr)
        : capacity_(capacity), visible_stats_(visible_stats), pages_(pool), stats_(pool) {}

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
    LaneMask refresh(size_t page, std::span<const Percept> seen, LaneMask pending, Tick now) {
        return refresh_mobile(pages_[page], {stats_.data() + page * visible_stats_, visible_stats_}, seen.data(),
                              pending, now);
    }

    /// Allocates the first page now.
    void reserve() {
        pages_.reserve(1);
        stats_.reserve(visible_stats_);
    }

    /// The lanes, of any page, that have been given to an entity since the last call.
    LaneMask take_new_lanes() { return std::exchange(new_lanes_, 0); }

    void drop(Index index) { set_lane(page_at(index).used, lane_at(index), false); }

    /// Empties it, for use as scratch space.
    void reset(int capacity, size_t visible_stats);

    /// Whether it has ever held an item or a thing that cannot move.
    bool has_any_details() const { return !details_.empty(); }

    Sighting at(Index index, Tick now) const;

    const PooledVector<SightingPage>& pages() const { return pages_; }
    PooledVector<SightingPage>& pages() { return pages_; }
    SightingPage& page_at(Index index) { return pages_[static_cast<size_t>(index) / lane_count]; }
    const SightingPage& page_at(Index index) const { return pages_[static_cast<size_t>(index) / lane_count]; }
    static int lane_at(Index index) { return static_cast<int>(static_cast<unsigned>(index) % lane_count); }
    static Index index_of(size_t page, int lane) { return static_cast<Index>(page) * lane_count + lane; }

    /// The page's stat columns, which are contiguous.
    const float* stat_columns(size_t page) const {
        return reinterpret_cast<const float*>(stats_.data() + page * visible_stats_);
    }

    const float* stat_column(size_t page, int visible_index) const {
        return stat_columns(page) + ptrdiff_t{visible_index} * lane_count;
    }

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
        if (!stats_.empty()) prefetch_bytes(stats_.data(), sizeof(StatColumn));
    }

private:
    friend class SightingMigrator;

    template <size_t first, size_t last>
    void prefetch_between() const {
        if (!pages_.empty()) prefetch_past(pages_.data(), first, last - first);
    }

    Index free_slot();
    void occupy(Index index, EntityId id, Tick now);
    Index stalest(Tick now, Index keep, bool lasting, Ticks min_age) const;

    int capacity_ = 0;
    size_t visible_stats_ = 0;
    LaneMask new_lanes_ = 0;
    PooledVector<SightingPage> pages_;
    PooledVector<StatColumn> stats_;    ///< Page by page, a column for each visible stat.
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
            .position = page.position(lane),
            .age = age_of(page.seen_at[lane], now),
            .stat_stride = lane_count,
            .stats = visible_stats_ == 0 ? nullptr : stat_columns(slot / lane_count) + lane,
            .details = has_lane(page.detailed, lane) ? &details_[slot] : nullptr};
}

}  // namespace hearsay
