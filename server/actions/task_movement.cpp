#include "actions/task_movement.hpp"

#include "model/task_board.hpp"
#include "model/terrain_queries.hpp"
#include "world/lifecycle.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {
void TaskMovement::aim_at(Approach approach, EntityRef about) {
    const auto [position, stop_m, reach_m] = approach;
    Intent& intent = world_.activities[slot_].intent;
    MoveState& move_state = world_.move_states[slot_];
    if (move_state.mode != MoveState::MoveMode::position || intent.target != about.id ||
        (move_state.goal != position && move_state.state != MoveState::State::walking)) {
        // A path request that is already queued keeps its turn.
        const bool queued = move_state.wants_path && intent.target == about.id;
        if (!queued) move_state.start_move(MoveState::MoveMode::position, position);
    }
    move_state.needs_plan = move_state.needs_plan || move_state.goal != position;
    move_state.goal = intent.goal = intent.look_at = position;
    move_state.stop_m = stop_m;
    move_state.reach_m = reach_m;
    move_state.ends_on_touch = false;
    world_.scene.bodies[slot_].target = intent.target = about.id;
    intent.target_kind = about.kind;
}

bool TaskMovement::is_blocked() const {
    const MoveState::State state = world_.move_states[slot_].state;
    return state == MoveState::State::no_path || state == MoveState::State::stuck;
}

MoveStatus TaskMovement::walk_to(Position position, EntityRef about) {
    aim_at({position, on_the_spot_m, task_reach_m}, about);
    if (world_.move_states[slot_].state == MoveState::State::arrived ||
        world_.rules->metric.squared(world_.scene.bodies[slot_].position, position) <= square(on_the_spot_m))
        return MoveStatus::arrived;
    return is_blocked() ? MoveStatus::blocked : MoveStatus::moving;
}

MoveStatus TaskMovement::close_in_on(const BelievedEntity& entity) {
    if (is_blocked() && world_.activities[slot_].intent.target == entity.who.id) return MoveStatus::blocked;
    const float reach_m = range_of(world_, slot_, builtin::take, entity.who.kind);
    const float stop_m = entity.moving ? on_the_spot_m : 0.8F * reach_m;
    const Approach approach =
        allowing_for_tile(world_, slot_, entity.who.kind,
                          allowing_for_solid(world_, slot_, entity.who.kind, {entity.position, stop_m, reach_m}));
    aim_at(approach, entity.who);

    const Body& body = world_.scene.bodies[slot_];
    const bool arrived = world_.move_states[slot_].state == MoveState::State::arrived;
    if (!arrived && world_.rules->metric.squared(body.position, approach.goal) > square(approach.reach_m))
        return MoveStatus::moving;
    const Slot truly = world_.scene.slot_of(entity.who.id);
    if (truly != no_slot && can_reach(world_, slot_, builtin::take, truly)) return MoveStatus::arrived;
    if (!arrived) return MoveStatus::moving;
    if (truly == no_slot) return MoveStatus::missing;

    // An entity in sight is not missing: the next think will see where it has moved.
    const Position there = world_.scene.position_of(truly);
    if (there == entity.position) return MoveStatus::blocked;
    return has_in_sight(*world_.terrain, body, step_context_.view_cone, there) ? MoveStatus::moving
                                                                               : MoveStatus::missing;
}

void TaskMovement::stand_facing(Position position) {
    Body& body = world_.scene.bodies[slot_];
    body.heading = direction_or(position - body.position, body.heading);
    world_.move_states[slot_].start_move(MoveState::MoveMode::stay, {});
}

void TaskMovement::step_onto(Position position) {
    const Kind& kind = world_.kind_at(slot_);
    const Body& body = world_.scene.bodies[slot_];
    if (kind.speed > 0 && body.holder == no_slot && length(body.position - position) > on_the_spot_m)
        relocate(world_, slot_,
                 terrain_at_slot(world_, slot_).slide(body.position, position - body.position, kind.radius_m));
}

}  // namespace hearsay
