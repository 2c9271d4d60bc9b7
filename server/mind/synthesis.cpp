#include "mind/synthesis.hpp"

#include "mind/beliefs.hpp"

namespace hearsay {

void synthesize(Mind& mind, const Self& self, const Event& event, why::Source source, const Situation& situation) {
    const std::vector<SynthesisRule>& rules = situation.rules.kinds[self.kind].synthesis[event.action];
    if (rules.empty()) return;
    thread_local std::vector<const SynthesisRule*> fired;
    fired.clear();
    Beliefs beliefs(mind, self, situation, Beliefs::Use::synthesis);
    beliefs.actor = beliefs.recall({event.actor, event.actor_kind});
    beliefs.target = beliefs.recall({event.target, event.target_kind});
    for (const SynthesisRule& rule : rules)
        if (holds(rule.condition, beliefs)) fired.push_back(&rule);

    for (const SynthesisRule* rule : fired)
        mind.memory.remember({.actor = event.actor,
                              .target = event.target,
                              .source = source,
                              .stamped = situation.now,
                              .concept_id = rule->remember,
                              .place = event.place,
                              .strength = rule->strength,
                              .actor_kind = event.actor_kind,
                              .target_kind = event.target_kind},
                             beliefs.occasion);
}

std::vector<Association> rumours_of(const Mind& teller, EntityId teller_id, const Situation& situation) {
    const Concepts& concepts = situation.rules.concepts;
    std::vector<Association> rumours;
    teller.memory.associations().for_each(situation.now, concepts, [&](Association told, float strength) {
        told.strength = strength * concepts[told.concept_id].spreads;
        if (told.strength < faintest) return;
        told.stamped = situation.now;
        told.source = why::Source::told;
        told.informant_bits = raw(teller_id);
        rumours.push_back(told);
    });
    return rumours;
}

}  // namespace hearsay
