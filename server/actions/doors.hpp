#pragma once

#include <span>

#include "model/mind_reader.hpp"
#include "world/world.hpp"

namespace hearsay {

struct AtDoor {
    EntityId walker = invalid_entity, door = invalid_entity;

    auto operator<=>(const AtDoor&) const = default;
};

/// Before the body walks: the door that it has to wait at, or nobody. Ends a move to that very door, and one through a
/// door that it has used in vain. Writes only to that slot's move.
EntityId stop_at_door(World& world, Slot slot);

/// Has those who have waited for long enough use their doors. Returns how many did.
uint64_t use_doors(World& world, const MindReader& minds, std::span<const AtDoor> waiting);

/// Judges each `blocks`, and shuts and opens tiles to match.
void update_obstacles(World& world, const MindReader& minds);

}  // namespace hearsay
