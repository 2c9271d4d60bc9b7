#include "motion/link_traversal.hpp"

#include <algorithm>

#include "space/mesh/mesh_terrain.hpp"
#include "world/detail.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {
namespace {

void begin_crossing(World& world, const AtLink& walker) {
    constexpr double longest_s = 1e6;
    const Body& body = world.scene.bodies[walker.slot];
    MoveState& move_state = world.move_states[walker.slot];
    move_state.waypoint = move_state.waypoints.back();
    move_state.waypoints.pop_back();
    move_state.stalled_ticks = 0;
    const float time_s = world.rules->map.links[walker.link].time_s;
    const double seconds =
        time_s > 0 ? time_s : distance_3d(body.position.point(), move_state.waypoint.point()) / walker.speed;
    const Ticks ticks = std::max<Ticks>(world.rules->ticks(std::min(seconds, longest_s)), 1);
    world.scene.crossings[body.id] = {walker.link, body.position, move_state.waypoint, world.now(),
                                      world.now() + ticks};
}

/// Returns whether it has reached the end.
bool advance_crossing(World& world, Slot slot, const LinkCrossing& crossing) {
    // A link may be faster than a far body is allowed to be, so the body stays near.
    prepare_to_move(world, slot);
    Body& body = world.scene.bodies[slot];
    const Tick done = world.now() + 1;
    const auto ticks = static_cast<float>(std::max<Tick>(crossing.ends_at - crossing.began_at, 1));
    const Vec3 way = crossing.to.point() - crossing.from.point();
    const bool is_over = done >= crossing.ends_at;
    const float share = static_cast<float>(done - crossing.began_at) / ticks;
    body.position = is_over ? crossing.to : Position::at(crossing.from.point() + way * share);
    body.velocity = way.flat() * (1 / (ticks * world.tick_s));
    body.heading = direction_or(way.flat(), body.heading);
    world.note_shifted(slot);
    return is_over;
}

}  // namespace

std::optional<AtLink> link_ahead(const World& world, Slot slot, float speed) {
    constexpr float margin_m = 0.05F, patience_s = 0.75F, crowd_m = 1;
    const MoveState& move_state = world.move_states[slot];
    if (move_state.state != MoveState::State::walking || move_state.waypoints.empty() || move_state.needs_plan ||
        move_state.wants_path || !(speed > 0))
        return std::nullopt;
    const Kind& kind = world.kind_at(slot);
    const Position here = world.scene.bodies[slot].position;
    // Someone may stand at the foot of the ladder.
    const bool is_held_up = static_cast<float>(move_state.stalled_ticks) * world.tick_s > patience_s;
    const float reach_m = speed * world.tick_s + margin_m + (is_held_up ? crowd_m + 2 * kind.radius_m : 0);
    if (length_squared(move_state.waypoint - here) > square(reach_m)) return std::nullopt;
    const Terrain& terrain = terrain_at_slot(world, slot);
    const NavLink* link =
        terrain.mesh()->links().between(move_state.waypoint, move_state.waypoints.back(), kind.travels);
    if (link == nullptr || !terrain.are_on_one_storey(here.z, move_state.waypoint.z)) return std::nullopt;
    return AtLink{slot, link->index, speed};
}

void traverse_links(World& world, std::span<const AtLink> starting) {
    for (const AtLink& walker : starting) {
        // Its action may have ended in this move phase.
        if (!world.move_states[walker.slot].waypoints.empty()) begin_crossing(world, walker);
    }
    std::map<EntityId, LinkCrossing>& crossings = world.scene.crossings;
    for (auto it = crossings.begin(); it != crossings.end();)
        it = advance_crossing(world, world.scene.slot_of(it->first), it->second) ? crossings.erase(it) : std::next(it);
}

}  // namespace hearsay
