#include "motion/far_motion.hpp"

#include <algorithm>

#include "space/mesh/mesh_terrain.hpp"
#include "world/detail.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {
namespace {

/// A body's height is interpolated along a leg, so a long one must have the ground close under its middle.
bool is_even_slope(const MeshTerrain& mesh, Position from, Position to) {
    constexpr float short_leg_m = 3, off_ground_m = 0.15F;
    return length(to - from) <= short_leg_m || mesh.surface_near((from.point() + to.point()) * 0.5F, off_ground_m);
}

}  // namespace

Ticks start_leg(World& world, Slot slot, float speed, float range_m, Ticks limit) {
    constexpr float margin_m = 0.02F;
    const Terrain& terrain = terrain_at_slot(world, slot);
    Body& body = world.scene.bodies[slot];
    MoveState& move_state = world.move_states[slot];
    const Vec2 left = move_state.waypoint - body.position;
    const float left_m = length(left);
    float clear_m = std::min(left_m, longest_leg_m);
    if (move_state.mode == MoveState::MoveMode::position)
        clear_m = std::min(clear_m, terrain.metric()(body.position, move_state.goal) - range_m);

    const float step_m = speed * world.tick_s;
    const float radius_m = world.kind_at(slot).radius_m;
    auto ticks = static_cast<Ticks>(std::clamp((clear_m - margin_m) / step_m, 0.F, static_cast<float>(limit)));
    for (; ticks > 0; ticks /= 2) {
        const Vec2 heading = left * (1 / left_m);
        const Vec2 leg = heading * (step_m * static_cast<float>(ticks));
        if (terrain.mesh() == nullptr) {
            if (!terrain.can_walk(body.position, Position::on_tiles(body.position + leg), radius_m)) continue;
        } else {
            const Position end = terrain.slide(body.position, leg, radius_m);
            if (distance_squared(end.flat(), body.position + leg) > square(margin_m / 4)) continue;
            if (!is_even_slope(*terrain.mesh(), body.position, end)) continue;
            world.scene.far_states[slot].climb = (end.z - body.position.z) / world.rules->seconds(ticks);
        }
        body.heading = heading;
        body.velocity = heading * speed;
        move_state.stalled_ticks = 0;
        break;
    }
    return ticks;
}

}  // namespace hearsay
