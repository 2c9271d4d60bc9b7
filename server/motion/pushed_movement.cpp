#include "motion/pushed_movement.hpp"

#include "motion/solid_bodies.hpp"
#include "world/grid_update.hpp"
#include "world/lifecycle.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {
namespace {

/// Moves `at` straight on, and returns false if a wall or a solid body stopped it short.
bool slide_straight(const World& world, Slot slot, Position& at, Vec2 step) {
    constexpr float tolerance_m = 0.02F;
    const Position from = at;
    const auto reaches = [&](float share) {
        const Position to = terrain_at_slot(world, slot).slide(from, step * share, world.kind_at(slot).radius_m);
        const bool is_straight = distance(to - from, step * share) <= tolerance_m;
        if (is_straight) at = to;
        return is_straight;
    };
    const Vec2 direction = direction_or(step, {});
    const float room_m = world.rules->uses.solid
                             ? distance_clear_of_solids(world, slot, from, direction, length(step), tolerance_m)
                             : infinity;
    const bool meets_body = room_m < length(step);
    if (meets_body) step = direction * room_m;
    if (reaches(1)) return !meets_body;
    float share = 0, more = 0.5F;
    while (more * length(step) > tolerance_m / 4) {
        if (reaches(share + more)) share += more;
        more /= 2;
    }
    return false;
}

/// Returns false once the push is over.
bool advance_push(World& world, Slot slot, Push& push) {
    Body& body = world.scene.bodies[slot];
    if (push.ticks_left == 0 || body.holder != no_slot) {
        if (!world.entity_flags[slot].needs_update) body.velocity = {};
        return false;
    }
    const Position from = push.at;
    const Vec2 step = push.left * (1 / static_cast<float>(push.ticks_left--));
    push.left = push.left - step;
    if (!slide_straight(world, slot, push.at, step)) push = {push.at};
    displace(world, slot, push.at);
    body.velocity = (push.at - from) * static_cast<float>(world.rules->tick_rate);
    if (push.ticks_left > 0) return true;
    world.move_states[slot].invalidate_path();
    world.stances[slot] = Stance::stopped;  // So it is the one to step off whoever it lands on.
    return true;
}

}  // namespace

void advance_pushes(World& world) {
    std::map<EntityId, Push>& pushes = world.ballistics.pushes;
    if (pushes.empty()) return;
    for (auto push = pushes.begin(); push != pushes.end();) {
        const Slot slot = world.scene.slot_of(push->first);
        push = slot != no_slot && advance_push(world, slot, push->second) ? std::next(push) : pushes.erase(push);
    }
    carry_items(world);
}

}  // namespace hearsay
