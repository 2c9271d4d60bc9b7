#pragma once

#include <span>

#include "model/mind_reader.hpp"
#include "world/world.hpp"

namespace hearsay {

struct AtDoor {
    EntityId walker = invalid_entity, door = invalid_entity;

    auto operator<=>(const AtDoor&) const = default;
};

/// Before the body moves: the door that it has to wait at, or `invalid_entity`. Ends a move whose target is that door,
/// and one through a door that did not open when used. Writes only to that slot's move state.
EntityId stop_at_door(World& world, Slot slot);

/// Makes the walkers that have waited long enough use their doors. Returns how many did.
uint64_t use_doors(World& world, const MindReader& minds, std::span<const AtDoor> waiting);

/// Evaluates each `blocks`, and blocks or unblocks tiles to match.
void update_obstacles(World& world, const MindReader& minds);

}  // namespace hearsay
