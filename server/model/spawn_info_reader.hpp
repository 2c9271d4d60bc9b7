#pragma once

#include <span>
#include <vector>

#include "core/ids.hpp"
#include "core/math/position.hpp"

namespace hearsay {

/// Read access to what an entity gets at spawn and keeps. None of it reveals a current position.
class SpawnInfoReader {
public:
    virtual ~SpawnInfoReader() = default;

    virtual EntityId owner_of(EntityId entity) const = 0;
    /// To others than the two, an owner that was in disguise when the entity spawned is its alias.
    virtual EntityId owner_known_to(EntityId /*asker*/, EntityId entity) const { return owner_of(entity); }
    virtual std::vector<EntityId> owned_by(EntityId owner) const = 0;
    virtual std::span<const Position> route_of(EntityId entity) const = 0;
};

}  // namespace hearsay
