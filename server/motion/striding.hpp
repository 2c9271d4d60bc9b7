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
    put_first(trip.anchor, got_on < 0 ? here : anchor);
    trip.stalled_ticks = static_cast<uint16_t>((trip.stalled_ticks & ~got_on[0]) + 1);
}

/// A whole stride along a leg, which is all that most bodies do on most ticks. Working out many before taking any lets
/// the processor overlap their square roots, and their reads of the map.
struct Stride {
    Four place_and_heading;
    FourInts tiles;  ///< That the body sweeps.
    float speed;
    uint32_t lane;
};

/// Fails where there is more to do, for `walk`: the body is not in the middle of a leg, or would leave the map.
[[gnu::always_inline]] inline bool work_out_stride(const Terrain& terrain, float tick_s, float speed, float radius_m,
                                                   const Body& body, const Trip& trip, Stride& stride) {
    const float stride_m = speed * tick_s;
    const Four from = four_of(body.place, body.place);
    const Four left = four_of(trip.corner, trip.goal) - from;
    const Four left_squared = lengths_squared(left);
    const Four near_m = four_of({}, {trip.stop_m, trip.stop_m}) + (stride_m + 0.02F);
    const Four heading = __builtin_shufflevector(left, left, 0, 1, 0, 1) * (1 / std::sqrt(left_squared[0]));
    const Four to = from + heading * stride_m;
    stride.place_and_heading = __builtin_shufflevector(to, heading, 0, 1, 4, 5);
    stride.speed = speed;
    const FourInts is_on_map = terrain.find_swept_tiles(from, to, radius_m, stride.tiles);
    const bool is_free = trip.state == Trip::State::walking && !trip.needs_plan && body.holder == no_slot &&
                         speed > 0 && static_cast<float>(trip.stalled_ticks) * tick_s <= patience_s;
    return both(is_free, all_of(is_on_map & (left_squared > near_m * near_m)));
}

/// For a body with nobody near. Fails if a wall is in the way.
[[gnu::always_inline]] inline bool take_stride(const Terrain& terrain, const Stride& stride, Body& body, Trip& trip) {
    if (!terrain.is_small_and_clear(stride.tiles)) return false;
    put_first(body.place, stride.place_and_heading);
    put_second(body.heading, stride.place_and_heading);
    put_second(body.velocity, stride.place_and_heading * stride.speed);
    note_headway(trip, body.place, stride.speed);
    return true;
}

}  // namespace hearsay
