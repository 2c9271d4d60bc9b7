#pragma once

#include <algorithm>

#include "world/world.hpp"

namespace hearsay {

/// How long a body waits with others in the way, before it squeezes past or settles for where it is.
constexpr float patience_s = 0.75F;

/// Counts the ticks since the body last got anywhere.
[[gnu::always_inline]] inline void note_headway(Trip& trip, Vec2 place, float speed) {
    const float enough_m = std::min(headway_m, speed * (patience_s / 2));
    const Four here = four_of(place, place);
    const Four anchor = four_of(trip.anchor, trip.anchor);
    // Without a branch, which would guess wrong every few ticks.
    const FourInts got_on = (lengths_squared(here - anchor) > square(enough_m)) | -int{trip.stalled_ticks == 0};
    trip.anchor = first_of(got_on < 0 ? here : anchor);
    trip.stalled_ticks = static_cast<uint16_t>((trip.stalled_ticks & ~got_on[0]) + 1);
}

/// Takes a whole stride for a body with nobody near, if that is all there is to do: in the middle of a leg, with no
/// wall in the way. That is so for most bodies on most ticks. The others need `walk`.
[[gnu::always_inline]] inline bool stride_on(const Terrain& terrain, float tick_s, float speed, float radius_m,
                                             Body& body, Trip& trip) {
    if (trip.state != Trip::State::walking || trip.needs_plan || body.holder != no_slot || !(speed > 0) ||
        static_cast<float>(trip.stalled_ticks) * tick_s > patience_s)
        return false;
    const float stride_m = speed * tick_s;
    const Four from = four_of(body.place, body.place);
    const Four left = four_of(trip.corner, trip.goal) - from;
    const Four left_squared = lengths_squared(left);
    const Four near_m = four_of({}, {trip.stop_m, trip.stop_m}) + (stride_m + 0.02F);
    if (bits_of(left_squared <= near_m * near_m) != 0) return false;
    const Four heading = __builtin_shufflevector(left, left, 0, 1, 0, 1) * (1 / std::sqrt(left_squared[0]));
    const Four to = from + heading * stride_m;
    if (!terrain.is_short_and_clear(from, to, radius_m)) return false;
    body.place = first_of(to);
    body.heading = first_of(heading);
    body.velocity = first_of(heading * speed);
    note_headway(trip, first_of(to), speed);
    return true;
}

}  // namespace hearsay
