#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace hearsay {

/// Never reused, and below 2^53 so that JavaScript holds it.
enum class EntityId : uint64_t {};
constexpr EntityId invalid_entity{0};

/// An entity's index in the world's arrays. Unlike its id, a slot is reused after the entity despawns.
using Slot = uint32_t;
constexpr Slot no_slot = std::numeric_limits<Slot>::max();

/// A point in time, in ticks since the world began.
using Tick = int64_t;
constexpr Tick never = std::numeric_limits<Tick>::max() / 2;

/// A duration in ticks.
using Ticks = int32_t;
constexpr Ticks forever = std::numeric_limits<Ticks>::max();

constexpr Tick after(Tick start, Ticks length) { return length == forever ? never : start + length; }

template <class Id>
constexpr auto raw(Id id) {
    return static_cast<std::underlying_type_t<Id>>(id);
}

/// The index that names no row of a Table.
template <class Id>
constexpr Id none = Id{std::numeric_limits<std::underlying_type_t<Id>>::max()};

}  // namespace hearsay
