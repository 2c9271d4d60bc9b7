#pragma once

#include "world/world.hpp"

namespace hearsay {

/// How fast a body is truly going the way it faces. A steering body keeps no other speed, so a bump slows it.
inline float forward_speed(const Body& body, const Kind& kind) {
    return std::clamp(dot(body.velocity, body.heading), 0.F, kind.speed);
}

/// One tick of a move whose aim is `steer`: turns, changes speed, and goes on as far as walls and others allow.
void move_steered(World& world, Slot slot);

}  // namespace hearsay
