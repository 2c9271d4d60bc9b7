#include "mind/testimony.hpp"

#include <algorithm>

#include "mind/evaluation/beliefs.hpp"
#include "mind/synthesis.hpp"

namespace hearsay {
namespace {

void hear_sighting(Mind& mind, const SelfState& self, const Testimony::ToldSighting& told, EntityId teller,
                   const ThinkContext& context) {
    Percept percept = told.percept;
    const EntityRef who = mind.aliases->resolve({percept.id, percept.kind});
    percept.id = who.id;
    percept.kind = who.kind;
    percept.stats = told.stats.data();
    if (told.shared || who.id == self.id ||
        !mind.memory.note_told(percept, memory_context_of(mind, self.kind, context), told.age))
        return;
    mind.informants.write().note({who.id, teller, context.now - told.age}, mind.memory.sightings());
    if (told.motion && context.rules.kinds[self.kind].tracks_motion) mind.seen_motions.note(who.id, *told.motion);
}

void hear_association(Mind& mind, const SelfState& self, Association told, EntityRef teller,
                      const ThinkContext& context) {
    told.informant_bits = raw(teller.id);
    if (!mind.aliases->links.empty()) {
        const EntityRef actor = mind.aliases->resolve({told.actor, told.actor_kind});
        const EntityRef target = mind.aliases->resolve({told.target, told.target_kind});
        std::tie(told.actor, told.actor_kind, told.target, told.target_kind) =
            std::tuple{actor.id, actor.kind, target.id, target.kind};
    }
    const std::vector<SynthesisRule>* const rules = context.rules.kinds[self.kind].told_rules(told.concept_id);
    if (rules == nullptr) return mind.memory.remember(told, memory_context_of(mind, self.kind, context));
    Beliefs beliefs(mind, self, context, Beliefs::Use::synthesis);
    beliefs.teller = teller;
    beliefs.offered = told.strength;
    apply_rules(*rules, told, mind, beliefs);
}

}  // namespace

Testimony tell_associations(const Mind& teller, ConceptId concept_id, const ThinkContext& context) {
    const Concepts& concepts = context.rules.concepts;
    Testimony testimony;
    const auto add = [&](Association told) {
        const float spreads = concepts[told.concept_id].spreads;
        const float share = spreads == 0 && concept_id != none<ConceptId> ? 1 : spreads;
        if (share == 0) return;
        told.strength = told.strength_at(context.now, concepts) * share;
        if (told.strength < min_strength) return;
        told.prior_age_s += context.rules.seconds(context.now - told.stamped);
        told.stamped = context.now;
        told.source = why::Source::told;
        told.faults &= fault::invented | fault::misheard;
        testimony.associations.push_back(told);
    };
    const Associations& held = teller.memory.associations();
    concept_id == none<ConceptId> ? held.for_each_held(add) : held.for_each_held(concept_id, add);
    return testimony;
}

Testimony tell_sightings(const Mind& teller, const SelfState& self, LabelId label, const ThinkContext& context) {
    Beliefs beliefs(teller, self, context, Beliefs::Use::synthesis);
    std::vector<Observation> fitting;
    beliefs.list_fitting(label, infinity, fitting, static_cast<size_t>(beliefs.memory_context.kind.common_candidates));
    Testimony testimony;
    for (const Observation& one : fitting) {
        const Sighting seen = beliefs.recall({one.id});
        Testimony::ToldSighting& told = testimony.sightings.emplace_back(
            Testimony::ToldSighting{.percept = {seen.id, seen.position, seen.kind, seen.action, seen.moving},
                                    .age = seen.age,
                                    .shared = seen.shared,
                                    .motion = teller.seen_motions.of(seen.id),
                                    .informant = teller.informants->of(seen, context.now)});
        if (seen.details != nullptr) told.percept.details = *seen.details;
        told.stats.resize(std::max<size_t>(context.rules.visible_stats.size(), 1));
        for (const VisibleStat& stat : context.rules.kinds[seen.kind].visible_stats)
            told.stats[static_cast<size_t>(stat.visible_index)] = seen.stat(stat.visible_index);
    }
    return testimony;
}

Testimony tell_lie(ConceptId concept_id, EntityRef about, Position position, const ThinkContext& context) {
    return {.associations = {Association{.actor = about.id,
                                         .source = why::Source::told,
                                         .faults = fault::invented | fault::invented_by_informant,
                                         .stamped = context.now,
                                         .concept_id = concept_id,
                                         .position = position,
                                         .strength = context.rules.concepts[concept_id].strength,
                                         .actor_kind = about.kind}}};
}

void hear(Mind& mind, const SelfState& self, const Testimony& testimony, EntityRef teller,
          const ThinkContext& context) {
    for (const Testimony::ToldSighting& told : testimony.sightings) hear_sighting(mind, self, told, teller.id, context);
    for (const Association& told : testimony.associations) hear_association(mind, self, told, teller, context);
}

std::vector<Claim> claims_of(const Testimony& testimony, const Mind* teller, const ThinkContext& context) {
    // A mind keeps only its informant's id, so it can give the kind only while it has a sighting.
    const auto informant = [&](EntityId id) {
        if (teller == nullptr || id == invalid_entity) return EntityRef{};
        const Sightings& sightings = teller->memory.sightings();
        const Sightings::Index index = sightings.find(id);
        return EntityRef{id, index == Sightings::absent ? none<KindId> : sightings.at(index, context.now).kind};
    };
    std::vector<Claim> claims;
    claims.reserve(testimony.associations.size() + testimony.sightings.size());
    for (const Association& told : testimony.associations)
        claims.push_back({.concept_id = told.concept_id,
                          .actor = {told.actor, told.actor_kind},
                          .target = {told.target, told.target_kind},
                          .informant = informant(told.informant()),
                          .position = told.position,
                          .age_s = told.prior_age_s,
                          .strength = told.strength});
    for (const Testimony::ToldSighting& told : testimony.sightings)
        claims.push_back({.action = told.percept.action,
                          .actor = {told.percept.id, told.percept.kind},
                          .informant = informant(told.informant),
                          .position = told.percept.position,
                          .age_s = context.rules.seconds(told.age)});
    std::ranges::stable_sort(claims, {}, [](const Claim& claim) { return std::pair{-claim.strength, claim.age_s}; });
    claims.resize(std::min(claims.size(), Statement::max_claims));
    return claims;
}

}  // namespace hearsay
