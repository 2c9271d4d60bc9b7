#pragma once

#include <span>

#include "senses/sight.hpp"

namespace hearsay {

/// Every entity's present gaze by slot, and the longest of them.
struct Gazes {
    std::span<const Gaze> by_slot;
    float longest_m = 0;
};

/// Calls `visit(slot, saw)` once for each entity that has `place` in sight, or else is within `noise_m` of it.
/// Agents are never in the `still` grid, so what lies there is left out.
template <class Visit>
void for_each_witness(const Surroundings& around, Gazes gazes, Vec2 place, float noise_m, Visit&& visit) {
    around.scene.moving.for_each_near(place, std::max(gazes.longest_m, noise_m), [&](Slot slot, Vec2 there) {
        const Body& body = around.scene.bodies[slot];
        if (body.action != builtin::sleep && has_in_sight(around.terrain, body, gazes.by_slot[slot], place)) {
            visit(slot, true);
        } else if (noise_m > 0 && around.terrain.ruler().squared(there, place) <= square(noise_m)) {
            visit(slot, false);
        }
    });
}

}  // namespace hearsay
