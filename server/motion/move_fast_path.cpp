#include "motion/move_fast_path.hpp"

#include "core/simd/cpu_dispatch.hpp"

namespace hearsay {
namespace {

/// Returns false if the body is not in the middle of a segment, or turns back, or a wall is in the way.
[[gnu::always_inline]] inline bool take_full_step(const Terrain& terrain, const MoveParams& move_params, float tick_s,
                                                  Body& body, MoveState& move_state) {
    if (move_state.state != MoveState::State::walking || move_state.needs_plan || body.holder != no_slot ||
        static_cast<float>(move_state.stalled_ticks) * tick_s > max_stalled_s)
        return false;
    const Float4 from = float4_of(body.position, body.position);
    const Float4 left = float4_of(move_state.waypoint, move_state.goal) - from;
    const Float4 left_squared = lengths_squared(left);
    const Float4 near_m = float4_of(Vec2{}, Vec2{move_state.stop_m, move_state.stop_m}) + move_params.near_m;
    if (!all_of(left_squared > near_m * near_m)) return false;
    const Float4 heading = shuffle<0, 1, 0, 1>(left * (1 / sqrt(left_squared)));
    if (dot(Vec2{heading[0], heading[1]}, body.velocity) < 0) return false;  // The slow path counts reversals.
    const Float4 to = from + heading * move_params.full_step_m;
    if (!terrain.is_step_clear(from, to, move_params.half_side)) return false;
    store_low_pair(body.position, to);
    store_low_pair(body.heading, heading);
    store_low_pair(body.velocity, heading * move_params.speed);
    note_progress_made(move_state, to, move_params.min_progress_squared);
    return true;
}

template <class MoveParamsOf>
LaneMask step_each(const Terrain& terrain, World& world, Slot first, LaneMask lanes, MoveParamsOf move_params_of) {
    Body* const bodies = &world.scene.bodies[first];
    MoveState* const move_states = &world.move_states[first];
    const float tick_s = world.tick_s;
    LaneMask stepped = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
        const size_t at = static_cast<unsigned>(std::countr_zero(lanes));
        prefetch_later(bodies + at);
        prefetch_later(move_states + at);
        if (take_full_step(terrain, move_params_of(bodies[at], at), tick_s, bodies[at], move_states[at]))
            stepped |= lanes & -lanes;
    }
    return stepped;
}

LaneMask step_at_kind_speeds(const Terrain& terrain, World& world, Slot first, LaneMask lanes,
                             const MoveParams* by_kind) {
    return step_each(terrain, world, first, lanes,
                     [=](const Body& body, size_t /*lane*/) -> const MoveParams& { return by_kind[raw(body.kind)]; });
}

LaneMask step_at_own_speeds(const Terrain& terrain, World& world, Slot first, LaneMask lanes) {
    return step_each(terrain, world, first, lanes, [&](const Body& body, size_t lane) {
        return MoveParams(world, world.rules->kinds[body.kind], world.scene.speeds[first + lane]);
    });
}

LaneMask step_in(const Terrain& terrain, World& world, Slot first, LaneMask lanes,
                 const MoveParams* move_params_by_kind) {
    return world.scene.speeds.empty()
               ? dispatch_avx2<step_at_kind_speeds>(terrain, world, first, lanes, move_params_by_kind)
               : dispatch_avx2<step_at_own_speeds>(terrain, world, first, lanes);
}

LaneMask step_in_own_views(World& world, Slot first, LaneMask lanes, const MoveParams* by_kind) {
    LaneMask stepped = 0;
    for (size_t view = 0; lanes != 0; ++view) {
        LaneMask alike = 0;
        for_each_lane(lanes, [&](int lane) { set_lane(alike, lane, world.kind_at(first + lane).mobility == view); });
        stepped |= step_in(world.terrain->view(view), world, first, alike, by_kind);
        lanes &= ~alike;
    }
    return stepped;
}

}  // namespace

LaneMask move_fast_path(World& world, Slot first, LaneMask lanes, const MoveParams* move_params_by_kind) {
    if (world.terrain->view_count() > 1) return step_in_own_views(world, first, lanes, move_params_by_kind);
    return step_in(*world.terrain, world, first, lanes, move_params_by_kind);
}

}  // namespace hearsay
