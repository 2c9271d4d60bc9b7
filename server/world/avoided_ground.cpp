#include "world/avoided_ground.hpp"

#include <algorithm>

namespace hearsay {
namespace {

bool lies_on_path(const CostCircle& circle, Position from, const MoveState& move_state) {
    if (move_state.state != MoveState::State::walking) return false;
    if (circle.is_crossed_by(from, move_state.waypoint)) return true;
    from = move_state.waypoint;
    for (size_t leg = move_state.waypoints.size(); leg-- > 0;)
        if (circle.is_crossed_by(std::exchange(from, move_state.waypoints[leg]), move_state.waypoints[leg]))
            return true;
    return false;
}

}  // namespace

void set_avoided(World& world, Slot slot, std::span<const CostCircle> believed) {
    // A circle stays where it was until it has drifted this share of its radius, so that paths last.
    constexpr float drift = 0.25F;
    MoveState& move_state = world.move_states[slot];
    const std::vector<CostCircle>& before = world.avoided[slot];
    std::array<CostCircle, max_cost_circles> now;
    bool is_in_the_way = false;
    for (size_t at = 0; at < believed.size(); ++at) {
        const CostCircle& circle = believed[at];
        const auto old = std::ranges::find_if(before, [&](const CostCircle& it) {
            return it.entry == circle.entry && it.radius_m == circle.radius_m && it.cost == circle.cost &&
                   world.rules->metric(it.centre, circle.centre) <= drift * circle.radius_m;
        });
        now[at] = old == before.end() ? circle : *old;
        is_in_the_way = is_in_the_way ||
                        (old == before.end() && lies_on_path(circle, world.scene.bodies[slot].position, move_state));
    }
    size_t count = believed.size();
    for (const CostCircle& circle : before)
        if (circle.entry == solid_entry && count < now.size()) now[count++] = circle;
    world.avoided[slot].assign(now.begin(), now.begin() + static_cast<ptrdiff_t>(count));
    if (is_in_the_way) move_state.invalidate_path();
}

}  // namespace hearsay
