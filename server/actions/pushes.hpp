#pragma once

#include <optional>

#include "world/world.hpp"

namespace hearsay {

/// What a push is from.
struct PushSource {
    Position position;
    Vec2 heading;                   ///< The way that it pushes one who is on the very spot.
    std::optional<float> radius_m;  ///< Of another entity. A pull ends where the two touch.
};

/// A negative length pulls. It adds to what is left of an earlier push.
void start_push(World& world, Slot slot, float length_m, const PushSource& source);

/// Whether a push will move the entity on the next tick, in place of its own walking.
bool is_pushed(const World& world, EntityId entity);

}  // namespace hearsay
