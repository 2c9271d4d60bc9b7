#include "mind/evaluation/beliefs.hpp"

#include "mind/evaluation/influence.hpp"
#include "model/intent.hpp"
#include "model/ray_fan.hpp"
#include "model/spawn_info_reader.hpp"
#include "rules/functions/dispatch.hpp"

namespace hearsay {
namespace {

/// What a descriptor's `on_beliefs` is given.
struct BeliefCall : functions::Call {
    Vec2 operands;  ///< See EvalContext::answer.
    Beliefs& beliefs;
    const Sighting& about;  ///< What is believed of the call's entity.

    const SelfState& self() const { return beliefs.self; }
    Tick now() const { return beliefs.context.now; }
    const Associations& associations() const { return beliefs.mind.memory.associations(); }
    float if_known(float value) const { return about.known ? value : not_a_number; }
};

}  // namespace

// NOLINTNEXTLINE(*-member-init): the columns are written before they are read, and clearing them costs every think.
Beliefs::Beliefs(const Mind& whose, const SelfState& me, const ThinkContext& now, Use use, Caches* writable)
    : EvalContext(Source::beliefs),
      mind(whose),
      self(me),
      context(now),
      memory_context(memory_context_of(whose, me.kind, now)),
      caches(writable),
      use_(use) {}

EntityId Beliefs::entity(Subject subject) {
    if (subject.who == Subject::Who::me) return self.id;
    if (subject.who == Subject::Who::owner) return context.spawn_info->owner_of(entity({subject.owned}));
    return subject.who == Subject::Who::actor ? actor.id : target.id;
}

Sighting Beliefs::myself() const {
    return {.id = self.id,
            .kind = self.kind,
            .action = self.action,
            .known = true,
            .in_sight = true,
            .position = self.position};
}

Sighting Beliefs::recall(EntityRef entity_ref) const {
    if (entity_ref.id == self.id) return myself();
    Sighting sighting = mind.memory.recall(entity_ref.id, memory_context);
    if (sighting.kind == none<KindId>) sighting.kind = entity_ref.kind;
    return sighting;
}

double Beliefs::answer(const Node& query, Vec2 operands) {
    if (query.subject.who != Subject::Who::me) {
        if (query.subject.who == Subject::Who::owner) return answer_about_owner(query, operands);
        return answer_about(query, operands, query.subject.who == Subject::Who::actor ? actor : target);
    }
    if (query.op == Op::stat) return self.stats[query.name];
    return answer_about(query, operands, myself());
}

[[gnu::noinline]] double Beliefs::answer_about_owner(const Node& query, Vec2 operands) {
    return answer_about(query, operands, recall({entity(query.subject)}));
}

double Beliefs::answer_about(const Node& query, Vec2 operands, const Sighting& about) {
    const auto on_beliefs = []<class Descriptor>(Descriptor /*function*/, const BeliefCall& call) -> double {
        if constexpr (functions::is_in_thoughts(Descriptor::info.context))
            return Descriptor::on_beliefs(call);
        else
            functions::fail_out_of_context(call.node);
    };
    return functions::visit_query(BeliefCall{{query, context.rules}, operands, *this, about}, on_beliefs);
}

float Beliefs::random(uint16_t call_site) const {
    // A criterion has no option, so its draw is the same for every caller.
    if (!judges_action_ || option == none<OptionId>) return draw(call_site);
    return draw_from(action_seed(option, target.id), self.id, call_site);
}

uint32_t Beliefs::action_seed(OptionId of, EntityId on) const {
    const bool goes_on = self.running != nullptr && self.running->option == of && self.running->target == on;
    return goes_on ? self.running->seed : seed_of_action(context.random, self.id, of, on);
}

float Beliefs::strongest_memory(ConceptId concept_id) {
    if (std::exchange(last_asked_, concept_id) != concept_id)
        last_strength_ = mind.memory.associations().strength_of(concept_id, context.now, context.rules.concepts);
    return last_strength_;
}

float Beliefs::memory_of(ConceptId concept_id, const SightingPage& page, int lane) const {
    if (!has_lane(page.actor_in[concept_class(concept_id)], lane)) return 0;
    return mind.memory.associations().strength_of(concept_id, page.id(lane), context.now, context.rules.concepts);
}

}  // namespace hearsay
