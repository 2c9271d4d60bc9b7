#include "actions/world_eval_context.hpp"

namespace hearsay {
namespace {

constexpr Subject myself{Subject::Who::me};

constexpr double one_if(bool value) { return value ? 1 : 0; }

}  // namespace

EntityRef WorldEvalContext::ref_of(Subject subject) const {
    switch (subject.who) {
        case Subject::Who::me:
            return bindings_.me;
        case Subject::Who::target:
            return bindings_.target;
        case Subject::Who::actor:
            return bindings_.actor;
        case Subject::Who::other:
            return bindings_.other;
        case Subject::Who::named:
            return world_.ref_of(world_.named[subject.name]);
        case Subject::Who::owner:
            return world_.ref_of(world_.relations.owner_of(ref_of({.who = subject.owned, .name = subject.name}).id));
        case Subject::Who::absent:
            break;
    }
    return {};
}

Slot WorldEvalContext::slot_of(Subject subject) const {
    if (subject.who == Subject::Who::me && bindings_.my_slot != no_slot &&
        world_.scene.bodies[bindings_.my_slot].id == bindings_.me.id)
        return bindings_.my_slot;
    return world_.scene.slot_of(ref_of(subject).id);
}

double WorldEvalContext::answer(const Node& query, Vec2 operands) {
    const Rulebook& rules = *world_.rules;
    switch (query.op) {
        case Op::stat:
        case Op::x:
        case Op::y:
        case Op::z:
        case Op::distance: {
            const Slot slot = slot_of(query.subject);
            return slot == no_slot ? not_a_number : about_body(query, slot);
        }
        case Op::seen_doing:
        case Op::misplaced:
        case Op::held: {
            const Slot slot = slot_of(query.subject);
            return from_mind(query, operands, slot == no_slot ? 0 : about_body(query, slot));
        }
        case Op::doing:
        case Op::carrying:
        case Op::progress: {
            const Slot slot = slot_of(myself);
            return slot == no_slot ? 0 : from_mind(query, operands, about_body(query, slot));
        }
        case Op::distance_to:
            return distance_to(query, operands);
        case Op::is: {
            const Label& label = rules.labels[query.name_as<LabelId>()];
            if (label.is_criterion) return from_mind(query, operands, 0);
            return one_if(label.kinds.has(ref_of(query.subject).kind));
        }
        case Op::hour:
            return rules.hour_at(world_.present());
        case Op::random: {
            const RandomKey key =
                world_.random.with(world_.present(), bindings_.me.id, query.name, bindings_.target.id);
            return (bindings_.other.id == invalid_entity ? key : key.with(bindings_.other.id)).unit();
        }
        case Op::exists:
            return one_if(slot_of(query.subject) != no_slot);
        case Op::population: {
            uint32_t count = 0;
            for (const KindId kind : rules.labels[query.name_as<LabelId>()].kinds.members())
                count += world_.population[kind];
            return static_cast<double>(count);
        }
        case Op::ray:
            return from_mind(query, operands, infinity);
        case Op::open_tasks:
            return static_cast<double>(world_.tasks.open[query.name_as<TaskId>()]);
        case Op::completed:
            return static_cast<double>(world_.tasks.completed[query.name_as<TaskId>()]);
        case Op::last_seen:
        case Op::belief_error:
            return from_mind(query, operands, not_a_number);
        default:
            return from_mind(query, operands, 0);
    }
}

double WorldEvalContext::about_body(const Node& query, Slot slot) const {
    const Rulebook& rules = *world_.rules;
    const Body& body = world_.scene.bodies[slot];
    switch (query.op) {
        case Op::stat:
            return world_.scene.stats(slot)[query.name];
        case Op::x:
            return rules.metric.flat(body.position).x;
        case Op::y:
            return rules.metric.flat(body.position).y;
        case Op::z:
            return world_.terrain->point_of(body.position).z;
        case Op::distance: {
            const Slot me = slot_of(myself);
            return me == no_slot ? not_a_number : rules.metric(body.position, world_.scene.bodies[me].position);
        }
        case Op::seen_doing:
            return one_if(body.action == query.name_as<ActionId>());
        case Op::misplaced:
            return one_if(rules.metric(body.position, world_.scene.homes[slot]) > misplaced_m);
        case Op::held:
            return one_if(body.holder != no_slot);
        case Op::doing:
            return one_if(
                rules.actions[body.action].activity_tag == query.name_as<ActivityTagId>() ||
                (body.task != none<TaskId> && rules.tasks[body.task].activity_tag == query.name_as<ActivityTagId>()));
        case Op::carrying:
            return one_if(body.holds != no_slot &&
                          rules.labels[query.name_as<LabelId>()].kinds.has(world_.scene.bodies[body.holds].kind));
        default:
            return body.progress;
    }
}

double WorldEvalContext::from_mind(const Node& query, Vec2 operands, double otherwise) const {
    const Slot me = slot_of(myself);
    return me == no_slot ? otherwise : minds_.ask(me, query, operands, ref_of(query.subject)).value_or(otherwise);
}

double WorldEvalContext::distance_to(const Node& query, Vec2 operands) const {
    const Slot me = slot_of(myself);
    if (me == no_slot) return not_a_number;
    const Vec2 here = world_.scene.bodies[me].position;
    const DistanceMetric metric = world_.rules->metric;
    if (query.position_type == PositionExprType::home) return metric(here, world_.scene.homes[me]);
    if (query.position_type == PositionExprType::point)
        return metric(here, world_.terrain->ground_of_operands(operands, query.operand_count == 3, here));
    return from_mind(query, operands, not_a_number);
}

}  // namespace hearsay
