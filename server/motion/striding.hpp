#pragma once

#include <algorithm>

#include "world/world.hpp"

namespace hearsay {

/// How long a body waits with others in the way, before it squeezes past or settles for where it is.
constexpr float patience_s = 0.75F;

/// Counts the ticks since the body last got anywhere.
inline void note_headway(Trip& trip, Vec2 place, float speed) {
    const float enough_m = std::min(headway_m, speed * (patience_s / 2));
    const auto got_on =
        static_cast<uint16_t>(static_cast<int>(trip.stalled_ticks == 0) |
                              static_cast<int>(distance_squared(place, trip.anchor) > square(enough_m)));
    // Without a branch, which would guess wrong every few ticks.
    trip.anchor = *std::array{&trip.anchor, &place}[got_on];
    trip.stalled_ticks = static_cast<uint16_t>((trip.stalled_ticks & (got_on - 1)) + 1);
}

/// Takes a whole stride, for a body with nobody near, if that is all there is to do: in the middle of a leg, with no wall in
/// the way. That is so for most bodies on most ticks. The others need `walk`.
[[gnu::always_inline]] inline bool stride_on(const World& world, Slot slot, const Kind& kind, Body& body, Trip& trip) {
    if (trip.state != Trip::State::walking || trip.needs_plan || body.holder != no_slot) return false;
    const float speed = world.scene.speed_of(slot, kind.speed);
    if (!(speed > 0) || static_cast<float>(trip.stalled_ticks) * world.tick_s > patience_s) return false;
    const float stride_m = speed * world.tick_s;
    const float margin_m = stride_m + 0.02F;
    const Vec2 left = trip.corner - body.place;
    const float left_squared = length_squared(left);
    if (left_squared <= square(margin_m) || distance_squared(body.place, trip.goal) <= square(trip.stop_m + margin_m))
        return false;
    const Vec2 heading = left * (1 / std::sqrt(left_squared));
    const Vec2 place = body.place + heading * stride_m;
    if (!world.terrain->is_short_and_clear(body.place, place, kind.radius_m)) return false;
    body.place = place;
    body.heading = heading;
    body.velocity = heading * speed;
    note_headway(trip, place, speed);
    return true;
}

}  // namespace hearsay
