#include "actions/world_eval_context.hpp"

#include "actions/drift.hpp"
#include "core/optional_if.hpp"
#include "model/places_call.hpp"
#include "rules/evaluator.hpp"
#include "rules/functions/dispatch.hpp"
#include "world/disguises.hpp"

namespace hearsay {
namespace {

/// What a descriptor's `on_truth` is given.
struct TruthCall : functions::Call {
    Vec3 operands;  ///< See EvalContext::answer.
    const World& world;
    const MindReader& minds;
    const WorldEvalContext& truth;

    EntityRef entity() const { return truth.ref_of(node.subject); }

    // Each is `no_slot` for an entity that is gone.
    Slot entity_slot() const { return truth.slot_of(node.subject); }
    Slot my_slot() const { return truth.slot_of({Subject::Who::me}); }

    const Body& body(Slot slot) const { return world.scene.bodies[slot]; }
    double stat_of(Slot slot) const { return truth.stat_of(slot, stat()); }
    RandomKey random_key(uint16_t call_site) const { return truth.random_key(call_site); }

    /// The function's `on_beliefs` for `me`, or `otherwise` if `me` is gone or has no mind.
    double ask_mind_or(double otherwise) const {
        const Slot me = my_slot();
        if (me == no_slot) return otherwise;
        return minds.ask(me, node, operands, truth.ref_as_seen_by(me, node.subject)).value_or(otherwise);
    }
};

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
            return world_.ref_of(world_.relations.owner_of(ref_of(subject.owned_one()).id));
        case Subject::Who::recalled:
            if (const Slot me = slot_of({Subject::Who::me}); me != no_slot)
                return minds_.recalled_actor(me, subject.concept_id());
            break;
        case Subject::Who::teller:
        case Subject::Who::absent:
            break;
    }
    return {};
}

EntityRef WorldEvalContext::ref_as_seen_by(Slot observer, Subject subject) const {
    const EntityRef given = ref_of(subject);
    if (!world_.rules->uses.disguises || subject.who == Subject::Who::named || subject.who == Subject::Who::recalled)
        return given;
    if (subject.who == Subject::Who::owner) {
        const Slot owned = slot_on_this_tick(world_, ref_of(subject.owned_one()).id);
        const bool knows_owner = owned == no_slot || owned == observer || world_.scene.slot_of(given.id) == observer;
        return knows_owner ? given : apparent_owner(world_, owned);
    }
    const Slot slot = slot_on_this_tick(world_, given.id);
    return slot == no_slot ? given : minds_.identity_to(observer, given, slot);
}

Slot WorldEvalContext::slot_of(Subject subject) const {
    if (subject.who == Subject::Who::me && has_my_slot()) return bindings_.my_slot;
    return world_.scene.slot_of(ref_of(subject).id);
}

std::optional<Position> WorldEvalContext::position_of(const Node& place, Vec3 operands) const {
    const Scene& scene = world_.scene;
    if (place.position_type == PositionExprType::aim) return bindings_.aim;
    if (place.position_type == PositionExprType::entity) {
        const Slot slot = slot_of(place.subject);
        return slot == no_slot ? std::nullopt : std::optional(scene.position_of(slot));
    }
    if (place.position_type == PositionExprType::offset) {
        const Slot slot = slot_of(place.subject);
        if (slot == no_slot) return std::nullopt;
        return functions::offset_from(scene.position_of(slot), scene.bodies[slot].heading, operands, *world_.terrain,
                                      0);
    }
    const Slot me = slot_of({Subject::Who::me});
    if (place.position_type == PositionExprType::point) {
        const Position asker = me == no_slot ? Position{} : scene.position_of(me);
        const Position point = functions::ground_of_operands(place, operands, *world_.terrain, asker);
        return optional_if(is_finite(point), point);
    }
    if (me == no_slot) return std::nullopt;
    if (place.position_type == PositionExprType::home) return scene.homes[me];
    return minds_.believed_place(me, place, operands, ref_as_seen_by(me, place.subject));
}

double WorldEvalContext::answer_between(const Node& query, Position from, Position to) {
    const Slot me = slot_of({Subject::Who::me});
    const Vec2 heading = me == no_slot ? Vec2{} : world_.scene.bodies[me].heading;
    return PlacesCall{{query, *world_.rules}, *world_.terrain, from, to, heading}.value();
}

double WorldEvalContext::stat_of(Slot slot, StatId stat) const {
    if (stats_ == Stats::extrapolated) return world_.scene.stat_now(slot, stat, *world_.rules);
    return stats_ == Stats::stored ? world_.scene.stats(slot)[raw(stat)] : present_stat(world_, minds_, slot, stat);
}

RandomKey WorldEvalContext::random_key(uint16_t call_site) const {
    const RandomKey key = world_.random.with(world_.present(), bindings_.me.id, call_site, bindings_.target.id);
    return bindings_.other.id == invalid_entity ? key : key.with(bindings_.other.id);
}

[[gnu::noinline]] double WorldEvalContext::ask_descriptor(const Node& query, Vec3 operands) const {
    const auto on_truth = []<class Descriptor>(Descriptor /*function*/, const TruthCall& call) -> double {
        if constexpr (functions::is_on_truth(Descriptor::info.context))
            return Descriptor::on_truth(call);
        else
            functions::fail_out_of_context(call.node);
    };
    return functions::visit_query(TruthCall{{query, *world_.rules}, operands, world_, minds_, *this}, on_truth);
}

double evaluate(const Expression& expression, WorldEvalContext& world_context) {
    return evaluator::value_of(expression, expression.root(), world_context);
}

bool holds(const Expression& condition, WorldEvalContext& world_context) {
    return evaluator::run(TestSpan(condition), world_context);
}

}  // namespace hearsay
