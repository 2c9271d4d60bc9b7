#pragma once

#include <array>

#include "core/bits.hpp"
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

/// 64 sightings as columns, so that a search or an expression covers them all in a few vector steps.
struct alignas(64) SightingPage {
    Lanes used = 0;
    Lanes in_sight = 0;
    Lanes moving = 0;
    Lanes lasting = 0;    ///< A belief about an item: it does not expire, and gives way last.
    Lanes missing = 0;    ///< A correction that says a commonly known item is not where all believe it is.
    Lanes detailed = 0;   ///< Its kind `has_details`.
    Lanes stays_put = 0;  ///< It cannot move by itself, so an empty place means that it is gone.

    /// By `concept_class`, those that may be the actor of an association. It saves most lookups, and after
    /// Memory::tidy, in a world with no more concepts than classes, all of them.
    alignas(64) std::array<Lanes, concept_classes> actor_in{};

    Column<uint32_t> id_low{};
    Column<Stamp> seen_at{};
    Column<float> x{}, y{};
    Column<KindId> kind{};
    Column<ActionId> action{};
    Column<uint32_t> id_high{};

    Lanes known() const { return used & ~missing; }
    EntityId id(int lane) const { return EntityId{uint64_t{id_high[lane]} << 32U | id_low[lane]}; }
    Vec2 place(int lane) const { return {x[lane], y[lane]}; }
};

// Kernels. Each ignores `used`.
Lanes lanes_with_id_low(const SightingPage& page, uint32_t id_low);
Lanes lanes_of_kind(const SightingPage& page, KindId kind);
Lanes lanes_as_old_as(const SightingPage& page, Tick now, Ticks age);

/// The greatest age among `lanes`, which must not be empty.
Ticks greatest_age(const SightingPage& page, Tick now, Lanes lanes);

/// The used lane that holds the entity, or -1.
inline int lane_of(const SightingPage& page, EntityId id) {
    for (Lanes lanes = lanes_with_id_low(page, static_cast<uint32_t>(id)) & page.used; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        if (page.id(lane) == id) return lane;
    }
    return -1;
}

inline Lanes lanes_of_kinds(const SightingPage& page, const KindSet& kinds, Lanes among) {
    constexpr size_t worth_a_pass_each = 6;
    Lanes lanes = 0;
    if (kinds.members().size() <= worth_a_pass_each) {
        for (const KindId kind : kinds.members()) lanes |= lanes_of_kind(page, kind);
    } else {
        for_each_lane(among, [&](int lane) { set_lane(lanes, lane, kinds.has(page.kind[lane])); });
    }
    return lanes & among;
}

}  // namespace hearsay
