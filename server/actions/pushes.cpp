#include "actions/pushes.hpp"

#include <algorithm>

#include "world/detail.hpp"

namespace hearsay {

void start_push(World& world, Slot slot, float length_m, const PushSource& source) {
    constexpr float longest_m = 1000;
    const Body& body = world.scene.bodies[slot];
    const Kind& kind = world.kind_at(slot);
    // Each of these has its position from elsewhere.
    if (world.entity_flags[slot].controller == Controller::host || body.holder != no_slot || kind.attached ||
        kind.is_projectile)
        return;
    const Position at = world.scene.position_of(slot);
    const Vec2 away = at - source.position;
    const float gap_m = length(away) - (source.radius_m ? *source.radius_m + kind.radius_m : 0);
    length_m = std::clamp(length_m, -std::max(gap_m, 0.F), longest_m);
    if (length_m == 0) return;

    const Ticks ticks = world.rules->whole_ticks(push_s);
    prepare_to_move(world, slot);
    if (world.scene.has_detail) keep_near_until(world, slot, world.now() + ticks + 2);
    Push& push = world.ballistics.pushes[body.id];
    push = {at, push.left + direction_or(away, source.heading) * length_m, ticks};
}

bool is_pushed(const World& world, EntityId entity) {
    const auto push = world.ballistics.pushes.find(entity);
    return push != world.ballistics.pushes.end() && push->second.ticks_left > 0;
}

}  // namespace hearsay
