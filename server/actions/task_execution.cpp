#include "actions/task_execution.hpp"

#include "actions/action_resolution.hpp"
#include "actions/effects.hpp"
#include "actions/task_movement.hpp"
#include "world/lifecycle.hpp"
#include "world/task_reservations.hpp"

namespace hearsay {
namespace {

/// Counts the current tick as worked, so that progress is above 0 from the start.
float progress_of(const TaskReservation& reservation, const Rulebook& rules, Tick now) {
    const std::vector<TaskStep>& steps = rules.tasks[reservation.task].steps;
    Tick left = std::max<Tick>(reservation.due - now - 1, 0);
    Tick whole = 0;
    for (size_t step = 0; step < steps.size(); ++step) {
        whole += steps[step].duration;
        left += step > reservation.step ? steps[step].duration : 0;
    }
    return whole == 0 ? 0 : static_cast<float>(whole - left) / static_cast<float>(whole);
}

bool has_left_task(const World& world, Slot slot) {
    return !is_working(world, slot) || world.activities[slot].began != world.tasks.reservations[slot].began;
}

/// An order's target, or the option's own. One that is only inherited says nothing of where to work.
EntityId subject_wanted(const Rulebook& rules, const Intent& intent) {
    const bool inherited = intent.option != none<OptionId> && rules.options[intent.option].target == none<LabelId>;
    return inherited ? invalid_entity : intent.target;
}

/// The state machine of one worker's task.
class TaskExecutor {
public:
    explicit TaskExecutor(const TaskStepContext& step_context)
        : step_context_(step_context), world_(step_context.world), slot_(step_context.slot), movement_(step_context) {}

    TaskFeedback step_task() {
        if (body().task != none<TaskId> && has_left_task(world_, slot_)) release_reservation(world_, slot_);
        if (!is_working(world_, slot_)) return feedback_;
        if (body().task == none<TaskId> && !reserve_task()) return feedback_;
        if (reservation().stage == TaskReservation::Stage::item_task) {
            run_item_task();
        } else {
            while (pass_stage()) {
            }
        }
        return feedback_;
    }

private:
    Body& body() { return world_.scene.bodies[slot_]; }
    TaskReservation& reservation() { return world_.tasks.reservations[slot_]; }
    const Task& task() { return world_.rules->tasks[reservation().task]; }
    SmartObject& smart_object() { return world_.tasks.smart_objects.at(reservation().subject); }

    bool reserve_task() {
        Activity& activity = world_.activities[slot_];
        const SelfState self = world_.self_at(slot_);
        TaskQuery task_query{*world_.rules,
                             *world_.terrain,
                             self,
                             step_context_.knowledge,
                             step_context_.scratch,
                             world_.random.with(world_.now()),
                             true};
        task_query.only = subject_wanted(*world_.rules, activity.intent);
        if (!activity.ordered) {
            task_query.nearest = world_.rules->options[activity.intent.option].pick_nearest;
            task_query.within_m = world_.rules->options[activity.intent.option].within_m;
        }
        const std::optional<TaskMatch> match = find_task(world_.tasks, task_query);
        if (!match) {
            feedback_.lost_race = !activity.ordered;
            end_activity(world_, slot_, activity.ordered ? Result::refused : Result::interrupted,
                         world_.tick_events.action_results);
            return false;
        }
        reserve(world_, slot_, *match);
        activity.intent.target = invalid_entity;
        return true;
    }

    /// Returns whether the task advanced to another stage, which may finish at once too.
    bool pass_stage() {
        if (reservation().stage == TaskReservation::Stage::arrive) return arrive();
        if (reservation().stage == TaskReservation::Stage::travel) return travel();
        if (world_.now() < reservation().due) return false;
        if (reservation().stage == TaskReservation::Stage::perform && ++reservation().step == task().steps.size()) {
            complete({reservation().subject, smart_object().kind});
            return false;
        }
        reservation().stage = TaskReservation::Stage::travel;
        world_.activities[slot_].intent.target = invalid_entity;
        return true;
    }

    bool arrive() {
        if (!goes_on(walk_to_spot())) return false;
        SpotState& spot = smart_object().spots[reservation().spot];
        spot.prop_wanted = true;
        if (spot.prop != invalid_entity) world_.tasks.sliding.insert(reservation().subject);
        reservation().stage = TaskReservation::Stage::prepare;
        reservation().due = world_.now() + world_.rules->kinds[smart_object().kind].spots[reservation().spot].prepare;
        return true;
    }

    MoveStatus walk_to_spot() {
        const SmartObject& object = smart_object();
        const MoveStatus status =
            movement_.walk_to(object.spots[reservation().spot].stand.position, {reservation().subject, object.kind});
        if (status == MoveStatus::arrived) movement_.stand_facing(object.position);
        return status;
    }

    MoveStatus occupy_spot() {
        const MoveStatus status = reservation().step == 0 ? MoveStatus::arrived : walk_to_spot();
        if (status != MoveStatus::arrived) return status;
        movement_.step_onto(smart_object().spots[reservation().spot].stand.position);
        movement_.stand_facing(smart_object().position);
        world_.activities[slot_].intent.target = reservation().subject;
        return status;
    }

    MoveStatus walk_to_nearest(LabelId label) {
        BelievedEntity station = step_context_.knowledge.recall(world_.activities[slot_].intent.target);
        if (!station.known) station = step_context_.knowledge.nearest(label);
        if (!station.known) return MoveStatus::missing;
        const MoveStatus status = movement_.close_in_on(station);
        if (status == MoveStatus::arrived) movement_.stand_facing(station.position);
        if (status != MoveStatus::missing) return status;
        // Another may be known, and the next step will try that.
        feedback_.missing = station.who.id;
        return MoveStatus::moving;
    }

    bool travel() {
        const TaskStep& step = task().steps[reservation().step];
        if (!goes_on(step.at == none<LabelId> ? occupy_spot() : walk_to_nearest(step.at))) return false;
        reservation().stage = TaskReservation::Stage::perform;
        reservation().due = world_.now() + step.duration;
        body().progress = progress_of(reservation(), *world_.rules, world_.now());
        return true;
    }

    void run_item_task() {
        const SelfState self = world_.self_at(slot_);
        ItemTask& item_task = world_.tasks.item_tasks.at(reservation().subject);
        const BelievedEntity item = step_context_.knowledge.recall(reservation().subject);
        const TaskMove move = next_move(item_task, item, self, *world_.rules);
        body().progress = move.progress;
        if (move.type == TaskMove::Type::deliver) return deliver(self.carried, move.position);

        const MoveStatus status =
            move.type == TaskMove::Type::give_up ? MoveStatus::missing : movement_.close_in_on(item);
        if (status == MoveStatus::missing) {
            item_task.until = world_.now();  // From now on it stays open only if an agent still needs it.
            if (move.type != TaskMove::Type::give_up) feedback_.missing = item.who.id;
        }
        if (!goes_on(status)) return;
        if (move.type == TaskMove::Type::visit) return complete(item.who);
        if (!act(builtin::take, item.who.id)) give_up(Result::refused);
    }

    void deliver(EntityRef item, Position position) {
        if (!goes_on(movement_.walk_to(position, item))) return;
        const Slot carried = body().holds;
        if (!act(builtin::drop, invalid_entity)) return give_up(Result::refused);
        relocate(world_, carried, position);
        complete(item);
    }

    bool act(ActionId action, EntityId target) {
        if (try_action(world_, step_context_.minds, {slot_, body().id, action, target}, step_context_.view_cone) !=
            Result::done)
            return false;
        feedback_.also_did = action;
        return true;
    }

    /// Gives the task up if the move has failed. Returns whether the worker has arrived.
    bool goes_on(MoveStatus status) {
        if (status == MoveStatus::missing) give_up(Result::absent);
        if (status == MoveStatus::blocked) give_up(Result::unreachable);
        return status == MoveStatus::arrived;
    }

    void give_up(Result result) {
        if (world_.move_states[slot_].state == MoveState::State::stuck)
            world_.problem_reports.push_back(
                {Problem::stuck, body().kind, world_.activities[slot_].intent.option, body().id});
        feedback_.ignored_subject = reservation().subject;
        release_reservation(world_, slot_);
        end_activity(world_, slot_, result, world_.tick_events.action_results);
    }

    /// The effects come last, since they may despawn the worker or the smart object.
    void complete(EntityRef subject) {
        const Effects& effects = task().effects;
        const EntityRef me = world_.ref_at(slot_);
        world_.activities[slot_].intent.target = subject.id;
        fulfil_reservation(world_, slot_);
        end_activity(world_, slot_, Result::done, world_.tick_events.action_results);
        const auto event = static_cast<uint32_t>(world_.scene.events.size());
        world_.scene.events.push_back({builtin::work, me.kind, subject.kind, me.id, subject.id, body().position});
        apply_effects(world_, step_context_.minds, effects, bindings_for(world_, slot_, subject), event);
    }

    const TaskStepContext& step_context_;
    World& world_;
    Slot slot_;
    TaskMovement movement_;
    TaskFeedback feedback_;
};

}  // namespace

bool keeps_task(World& world, Slot slot, const Intent& intent) {
    if (world.scene.bodies[slot].task == none<TaskId> || has_left_task(world, slot)) return false;
    const EntityId wanted = subject_wanted(*world.rules, intent);
    if (wanted != invalid_entity && wanted != world.tasks.reservations[slot].subject) {
        close_activity(world, slot);
        return false;
    }
    world.activities[slot].intent.option = intent.option;
    world.activities[slot].intent.pace = intent.pace;
    return true;
}

bool needs_task_step(World& world, Slot slot) {
    Body& body = world.scene.bodies[slot];
    if (body.task == none<TaskId>) return world.rules->traits_of(body.action).runs_task() && is_working(world, slot);
    if (has_left_task(world, slot)) return true;
    const TaskReservation& reservation = world.tasks.reservations[slot];
    if (reservation.stage == TaskReservation::Stage::item_task) return true;
    if (reservation.stage == TaskReservation::Stage::perform)
        body.progress = progress_of(reservation, *world.rules, world.now());
    if (reservation.stage == TaskReservation::Stage::perform || reservation.stage == TaskReservation::Stage::prepare)
        return world.now() >= reservation.due;
    // The step's target may be seen to have moved, so the move is rechecked every few ticks.
    constexpr uint64_t look_every = 4;
    const bool looks =
        reservation.stage == TaskReservation::Stage::travel &&
        ((static_cast<uint64_t>(world.now()) + slot) % look_every == 0 || world.entity_flags[slot].is_far);
    return looks || world.move_states[slot].state != MoveState::State::walking;
}

TaskFeedback work(const TaskStepContext& step_context) { return TaskExecutor(step_context).step_task(); }

}  // namespace hearsay
