#include "mind/synthesis.hpp"

#include "mind/evaluation/beliefs.hpp"

namespace hearsay {

void synthesize(Mind& mind, const SelfState& self, const Event& event, why::Source source, const ThinkContext& context,
                std::span<const StatChange> changes) {
    const std::vector<SynthesisRule>& rules = context.rules.kinds[self.kind].synthesis[event.action];
    if (rules.empty()) return;
    auto& fired = context.scratch.fired_rules;
    fired.clear();
    Beliefs beliefs(mind, self, context, Beliefs::Use::synthesis);
    beliefs.actor = beliefs.recall({event.actor, event.actor_kind});
    beliefs.target = beliefs.recall({event.target, event.target_kind});
    beliefs.changes = changes;
    for (const SynthesisRule& rule : rules) {
        if (!holds(rule.condition, beliefs)) continue;
        const float strength = rule.strength_rule.empty() ? rule.strength : evaluate_float(rule.strength_rule, beliefs);
        if (strength > 0) fired.emplace_back(&rule, std::min(strength, max_strength_at_once));
    }

    for (const auto& [rule, strength] : fired) {
        EntityRef actor{event.actor, event.actor_kind};
        EntityRef target{event.target, event.target_kind};
        if (rule->about_target) std::swap(actor, target);
        mind.memory.remember({.actor = actor.id,
                              .target = target.id,
                              .source = source,
                              .stamped = context.now,
                              .concept_id = rule->remember,
                              .position = event.position,
                              .strength = strength,
                              .actor_kind = actor.kind,
                              .target_kind = target.kind},
                             beliefs.memory_context);
    }
}

std::vector<Association> rumours_of(const Mind& teller, EntityId teller_id, const ThinkContext& context) {
    const Concepts& concepts = context.rules.concepts;
    std::vector<Association> rumours;
    teller.memory.associations().for_each(context.now, concepts, [&](Association told, float strength) {
        told.strength = strength * concepts[told.concept_id].spreads;
        if (told.strength < min_strength) return;
        told.stamped = context.now;
        told.source = why::Source::told;
        told.informant_bits = raw(teller_id);
        rumours.push_back(told);
    });
    return rumours;
}

}  // namespace hearsay
