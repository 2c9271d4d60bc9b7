#include "motion/separation.hpp"

#include <algorithm>

#include "motion/local_avoidance.hpp"
#include "motion/neighbours.hpp"

namespace hearsay {
namespace {

bool is_held_in_place(const World& world, Slot slot) {
    const Activity& activity = world.activities[slot];
    return world.scene.bodies[slot].progress > 0 || (activity.stage == Activity::Stage::perform &&
                                                     world.rules->traits_of(activity.intent.action).uses_smart_object);
}

/// The share of their radii within which the body moves away from one that stands and is not solid.
float kept_share(const World& world, Slot slot) {
    const Stance stance = world.stances[slot];
    if (stance == Stance::settled || is_held_in_place(world, slot)) return 0;
    if (stance <= Stance::separating) return 1;
    // A client predicts that its avatar stops where its inputs end.
    if (world.entity_flags[slot].controller == Controller::player) return 0;
    // One that has squeezed into range of its target stays in range.
    return world.activities[slot].stage == Activity::Stage::perform ? squeezed_share - 0.01F : 0.85F;
}

}  // namespace

[[gnu::noinline]] bool separate(World& world, Slot slot, NeighbourMask nearby, std::vector<Slot>& unsettled) {
    constexpr float settled_m = 0.002F;
    constexpr float share = 0.45F;  // Under half, or a packed crowd would overshoot.
    if (world.collision_radii[slot] == 0 || world.entity_flags[slot].controller == Controller::host) return false;
    const Body& body = world.scene.bodies[slot];
    const Kind& kind = world.kind_at(slot);
    const bool is_placed = world.stances[slot] <= Stance::separating;
    const float kept = kept_share(world, slot);
    const float max_step_m = kind.radius_m;

    Neighbours neighbours(world, slot, nearby, {}, 0, world.rules->uses.solid ? 2 * max_step_m : 0);
    Vec2 step;
    bool is_in_solid = false;
    for (Neighbour& neighbour : neighbours.all()) {
        const bool is_solid = world.rules->uses.solid && world.sets.solids.contains(neighbour.slot);
        if (!neighbour.is_solid) neighbour.clearance_m = 0;
        const float overlap_m = neighbour.radii_m * (is_solid ? 1 : kept) - neighbour.distance_m;
        if (overlap_m < settled_m || (!is_solid && (neighbour.is_walking || kind.solid))) continue;
        if (is_placed && world.stances[neighbour.slot] > Stance::walking) unsettled.push_back(neighbour.slot);
        step += neighbour.toward * (-overlap_m * (is_solid ? 1 : share));
        is_in_solid |= is_solid;
    }
    if (step == Vec2{}) return false;

    const float limit_m = is_placed || is_in_solid ? max_step_m : std::min(max_step_m, kind.speed * world.tick_s);
    step = clip_step(step * std::min(limit_m / length(step), 1.F), neighbours.all());
    AvoidedStep avoided = slide_along_walls(world, slot, step, neighbours.all());
    // One that is hemmed in does not go back and forth.
    const Vec2 moved = avoided.to - body.position;
    if (dot(moved, body.velocity) < 0 && world.stances[slot] != Stance::walking) avoided.to = body.position;
    if (!is_placed && !is_in_solid && length(avoided.to - body.position) < settled_m) return false;
    world.avoided_steps[slot] = avoided;
    return true;
}

}  // namespace hearsay
