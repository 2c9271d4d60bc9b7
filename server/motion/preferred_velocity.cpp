#include "motion/preferred_velocity.hpp"

namespace hearsay {

[[gnu::noinline]] PreferredStep steered_step(const World& world, Slot slot) {
    const Kind& kind = world.kind_at(slot);
    const Body& body = world.scene.bodies[slot];
    const Vec2 steering_output = world.move_states[slot].goal.flat() * world.tick_s;
    const float top = world.scene.speed_of(slot, kind.speed);
    const float forward = std::clamp(dot(body.velocity, body.heading), 0.F, top);
    const float speed = std::clamp(forward + steering_output.x * kind.steering->acceleration, 0.F, top);
    const Vec2 turn = exact::direction(-steering_output.y * kind.steering->turn_rate_degrees);
    // Its net looks ahead, and may want to touch what it finds. So it goes round only what it is about to hit.
    const float step_m = speed * world.tick_s;
    return {direction_or(rotated(body.heading, turn), body.heading), step_m, 2 * step_m};
}

}  // namespace hearsay
