#pragma once

#include "world/world.hpp"

namespace hearsay {

/// A body's actual speed along its heading. A steering body stores no other speed, so a collision slows it.
inline float forward_speed(const Body& body, const Kind& kind) {
    return std::clamp(dot(body.velocity, body.heading), 0.F, kind.speed);
}

/// One tick of a move whose mode is `steer`: turns, changes speed, and advances as far as walls and others allow.
void move_steered(World& world, Slot slot, const AvoidedStep* avoided);

}  // namespace hearsay
