#pragma once

#include <span>

#include "core/ids.hpp"
#include "core/math/vec2.hpp"

namespace hearsay {

/// What an entity is given when it spawns, and keeps. None of it tells where anything is now.
class SpawnInfoReader {
public:
    virtual ~SpawnInfoReader() = default;

    virtual EntityId owner_of(EntityId entity) const = 0;
    virtual std::span<const Vec2> route_of(EntityId entity) const = 0;
};

}  // namespace hearsay
