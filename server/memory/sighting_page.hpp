#pragma once

#include <array>
#include <span>
#include <tuple>
#include <utility>

#include "core/simd/lane_mask.hpp"
#include "memory/stat_columns.hpp"
#include "model/percepts.hpp"

namespace hearsay {

template <class T>
using Column = std::array<T, lane_count>;

/// The low bits of a tick. Differences come out right across the wrap.
using Stamp = uint32_t;
constexpr Stamp stamp_of(Tick tick) { return static_cast<Stamp>(tick); }
constexpr Ticks age_of(Stamp stamp, Tick now) { return static_cast<Ticks>(stamp_of(now) - stamp); }

constexpr size_t concept_classes = 8;
constexpr size_t concept_class(ConceptId id) { return raw(id) % concept_classes; }

/// 64 sightings as a structure of arrays (SoA), so that a search or an expression takes a few SIMD instructions.
struct alignas(64) SightingPage {
    LaneMask used = 0;
    LaneMask in_sight = 0;
    LaneMask moving = 0;
    LaneMask lasting = 0;     ///< A belief about an item: it does not expire, and is evicted last.
    LaneMask missing = 0;     ///< A correction that says a commonly known item is not where all believe it is.
    LaneMask detailed = 0;    ///< Its kind `has_details`.
    LaneMask immobile = 0;    ///< It cannot move by itself, so an empty position means that it is gone.
    uint32_t shared_top = 0;  ///< Of every id here, unless `tops_differ`.
    bool tops_differ = false;

    /// By `concept_class`, those that may be the actor of an association. It saves most lookups, and after
    /// Memory::expire_associations, in a world with no more concepts than classes, all of them.
    alignas(64) std::array<LaneMask, concept_classes> actor_in{};

    /// Each id's three lowest bytes in separate columns, since one instruction compares 32 bytes.
    std::array<Column<uint8_t>, 3> id_bytes{};
    Column<Stamp> seen_at{};
    Column<float> x{}, y{};
    Column<KindId> kind{};
    Column<ActionId> action{};
    Column<uint32_t> id_tops{};  ///< The rest of each. Last, since it is seldom read.

    static constexpr uint64_t top_of(EntityId id) { return raw(id) >> 24U; }

    LaneMask known() const { return used & ~missing; }
    uint64_t id_top(int lane) const {
        if (tops_differ) [[unlikely]]
            return id_tops[lane];
        return shared_top;
    }
    EntityId id(int lane) const {
        return EntityId{id_top(lane) << 24U | uint64_t{id_bytes[2][lane]} << 16U | uint64_t{id_bytes[1][lane]} << 8U |
                        id_bytes[0][lane]};
    }
    /// Call it before marking the lane as used.
    void set_id(int lane, EntityId id) {
        for (size_t byte = 0; byte < id_bytes.size(); ++byte)
            id_bytes[byte][lane] = static_cast<uint8_t>(raw(id) >> 8 * byte);
        const auto top = static_cast<uint32_t>(top_of(id));
        if (used == 0) std::tie(shared_top, tops_differ) = std::pair{top, false};
        if (top != shared_top && !std::exchange(tops_differ, true)) id_tops.fill(shared_top);
        if (tops_differ) id_tops[lane] = top;
    }
};

// Kernels. Each ignores `used`.
LaneMask lanes_of_kind(const SightingPage& page, KindId kind);
LaneMask lanes_as_old_as(const SightingPage& page, Tick now, Ticks age);

/// The max age among `lanes`, which must not be empty.
Ticks max_age(const SightingPage& page, Tick now, LaneMask lanes);

/// The used lane that holds the entity, or -1.
int lane_of(const SightingPage& page, EntityId id);

/// Updates, and marks as in sight, each of the `pending` percepts that the page holds with no details. Returns the
/// rest. `number` is the page's, in `stats`. `heights` is null on tiles. Kinds are not updated: a reload that changes
/// one drops its sightings.
LaneMask refresh_mobile(SightingPage& page, StatColumns& stats, size_t number, float* heights, const Percept* seen,
                        LaneMask pending, Tick now);

inline LaneMask lanes_of_kinds(const SightingPage& page, const KindSet& kinds, LaneMask among) {
    constexpr size_t worth_a_pass_each = 6;
    LaneMask lanes = 0;
    if (kinds.members().size() <= worth_a_pass_each) {
        for (const KindId kind : kinds.members()) lanes |= lanes_of_kind(page, kind);
    } else {
        for_each_lane(among, [&](int lane) { set_lane(lanes, lane, kinds.has(page.kind[lane])); });
    }
    return lanes & among;
}

}  // namespace hearsay
