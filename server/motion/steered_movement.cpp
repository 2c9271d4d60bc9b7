#include "motion/steered_movement.hpp"

#include "motion/local_avoidance.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {

[[gnu::noinline]] void move_steered(World& world, Slot slot) {
    const Kind& kind = world.kind_at(slot);
    if (!kind.steering) {  // A reload removed it, so an order to steer must end.
        world.move_states[slot].state = MoveState::State::no_path;
        return;
    }
    Body& body = world.scene.bodies[slot];
    const Vec2 steering_output = world.move_states[slot].goal.flat() * world.tick_s;
    const float top = world.scene.speed_of(slot, kind.speed);
    const float forward = std::clamp(dot(body.velocity, body.heading), 0.F, top);
    const float speed = std::clamp(forward + steering_output.x * kind.steering->acceleration, 0.F, top);
    const Vec2 turn = exact::direction(-steering_output.y * kind.steering->turn_rate_degrees);
    body.heading = direction_or(rotated(body.heading, turn), body.heading);
    if (kind.speed == 0) return;

    Vec2 step = body.heading * (speed * world.tick_s);
    if (const LocalAvoidance contacts(world, slot, 2 * speed * world.tick_s); !contacts.empty())
        step = contacts.deflect(step, nullptr) + contacts.push(kind.radius_m);
    body.position = terrain_at_slot(world, slot).slide(body.position, step, kind.radius_m);
}

}  // namespace hearsay
