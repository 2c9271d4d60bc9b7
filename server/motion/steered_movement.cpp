#include "motion/steered_movement.hpp"

#include "motion/preferred_velocity.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {

[[gnu::noinline]] void move_steered(World& world, Slot slot, const AvoidedStep* avoided) {
    const Kind& kind = world.kind_at(slot);
    if (!kind.steering) {  // A reload removed it, so an order to steer must end.
        world.move_states[slot].state = MoveState::State::no_path;
        return;
    }
    Body& body = world.scene.bodies[slot];
    const PreferredStep step = steered_step(world, slot);
    body.heading = step.direction;
    if (kind.speed == 0) return;
    body.position = avoided != nullptr
                        ? avoided->to
                        : terrain_at_slot(world, slot).slide(body.position, step.offset(), kind.radius_m);
}

}  // namespace hearsay
