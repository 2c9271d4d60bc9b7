#include "mind/synthesis.hpp"

#include "mind/evaluation/beliefs.hpp"

namespace hearsay {

void apply_rules(std::span<const SynthesisRule> rules, const Association& basis, Mind& mind, Beliefs& beliefs) {
    auto& fired = beliefs.context.scratch.fired_rules;
    fired.clear();
    beliefs.actor = beliefs.recall({basis.actor, basis.actor_kind});
    beliefs.target = beliefs.recall({basis.target, basis.target_kind});
    for (const SynthesisRule& rule : rules) {
        if (!holds(rule.condition, beliefs)) continue;
        const float strength = rule.strength_rule.empty() ? rule.strength : evaluate_float(rule.strength_rule, beliefs);
        if (strength > 0) fired.emplace_back(&rule, std::min(strength, max_strength_at_once));
    }

    for (const auto& [rule, strength] : fired) {
        Association made = basis;
        made.concept_id = rule->remember;
        made.strength = strength;
        if (rule->about_target) {
            std::swap(made.actor, made.target);
            std::swap(made.actor_kind, made.target_kind);
        }
        if (basis.source == why::Source::told && (made.concept_id != basis.concept_id || made.actor != basis.actor))
            made.faults |= fault::misheard | fault::misheard_by_holder;
        mind.memory.remember(made, beliefs.memory_context);
    }
}

void synthesize(Mind& mind, const SelfState& self, const Event& event, why::Source source, const ThinkContext& context,
                std::span<const StatChange> changes) {
    const std::vector<SynthesisRule>& rules = context.rules.kinds[self.kind].synthesis[event.action];
    if (rules.empty()) return;
    Beliefs beliefs(mind, self, context, Beliefs::Use::synthesis);
    beliefs.changes = changes;
    apply_rules(rules,
                {.actor = event.actor,
                 .target = event.target,
                 .source = source,
                 .stamped = context.now,
                 .position = event.position,
                 .actor_kind = event.actor_kind,
                 .target_kind = event.target_kind},
                mind, beliefs);
}

}  // namespace hearsay
