#include "sim/inspection/annotation.hpp"

#include <algorithm>
#include <set>

#include "mind/debug/evidence.hpp"
#include "sim/inspection/explain_context.hpp"

namespace hearsay {
namespace {

/// What a rumour says.
struct RumourVersion {
    ConceptId concept_id;
    EntityId actor, target;
};

/// Whether `told`, put through one of the hearer's rules or through none, gives what the hearer holds.
bool leads_to(const Association& told, const SynthesisRule* rule, const Mind& hearer, const RumourVersion& held) {
    EntityId actor = hearer.aliases->resolve({told.actor}).id;
    EntityId target = hearer.aliases->resolve({told.target}).id;
    if (rule != nullptr && rule->about_target) std::swap(actor, target);
    return (rule == nullptr ? told.concept_id : rule->remember) == held.concept_id && actor == held.actor &&
           target == held.target;
}

/// The teller's association from which the hearer's came, if it still has it. Notes in `step` how that was taken.
const Association* source_of(const Mind& teller, const Mind& hearer, const Kind& hearer_kind, const RumourVersion& held,
                             why::Telling& step, const Rulebook& rules) {
    const Association* found = nullptr;
    teller.memory.associations().for_each_held([&](const Association& told) {
        const std::vector<SynthesisRule>* const weighing = hearer_kind.told_rules(told.concept_id);
        if (weighing == nullptr) {
            if (found == nullptr && !step.misheard && leads_to(told, nullptr, hearer, held)) found = &told;
            return;
        }
        for (const SynthesisRule& rule : *weighing) {
            const bool is_changed =
                rule.remember != told.concept_id || held.actor != hearer.aliases->resolve({told.actor}).id;
            if (found != nullptr || is_changed != step.misheard || !leads_to(told, &rule, hearer, held)) continue;
            found = &told;
            if (rule.remember != told.concept_id) step.said = rules.concepts[told.concept_id].name;
        }
    });
    return found;
}

/// The `strength` of the first rule that can have given the hearer this concept, unless that is plain `offered`.
std::string trust_behind(const Kind& hearer_kind, ConceptId concept_id, bool misheard) {
    for (const auto& weighing : hearer_kind.told) {
        if (!weighing || (!misheard && hearer_kind.told.id_of(weighing) != concept_id)) continue;
        const auto rule = std::ranges::find(*weighing, concept_id, &SynthesisRule::remember);
        if (rule != weighing->end()) return rule->strength_rule.text == "offered" ? "" : rule->strength_rule.text;
    }
    return {};
}

void trace_back(const SimState& state, EntityId agent, why::Memory& memory) {
    const Rulebook& rules = state.rules();
    const Scene& scene = state.world.scene;
    RumourVersion held{rules.concepts.find(memory.concept_name), memory.actor.id, memory.target.id};
    std::set<std::pair<EntityId, ConceptId>> asked;
    for (Slot hearer = scene.slot_of(agent); !memory.tellers.empty();) {
        why::Telling& step = memory.tellers.back();
        const Kind& hearer_kind = state.world.kind_at(hearer);
        step.trust = trust_behind(hearer_kind, held.concept_id, step.misheard);
        const Slot teller = scene.slot_of(step.teller.id);
        if (step.invented || state.mind_at(teller) == nullptr || !asked.emplace(step.teller.id, held.concept_id).second)
            return;
        const Association* const told =
            source_of(*state.mind_at(teller), *state.mind_at(hearer), hearer_kind, held, step, rules);
        if (told == nullptr) return;
        step.source = told->source;
        step.age_s = rules.seconds(scene.tick - told->stamped);
        if (told->source != why::Source::told) return;
        memory.tellers.push_back(telling_of(*told));
        held = {told->concept_id, told->actor, told->target};
        hearer = teller;
    }
}

}  // namespace

void annotate(const Simulation& simulation, why::Who& who) {
    who.name = simulation.name_of(who.id);
    const World& world = simulation.state().world;
    const Slot slot = world.scene.slot_of(who.id);
    if (slot == no_slot) return;
    if (who.kind.empty()) who.kind = world.rules->kinds[world.scene.ref_under(who.id).kind].name;
    if (world.scene.bodies[slot].id != who.id) who.truly = format_entity(simulation, world.ref_at(slot));
}

void annotate(const Simulation& simulation, EntityId agent, std::vector<why::Memory>& memories,
              std::vector<why::Belief>& beliefs) {
    for (why::Memory& memory : memories) {
        trace_back(simulation.state(), agent, memory);
        annotate(simulation, memory.actor);
        annotate(simulation, memory.target);
        for (why::Telling& step : memory.tellers) annotate(simulation, step.teller);
    }
    const Scene& scene = simulation.scene();
    for (why::Belief& belief : beliefs) {
        for (why::Who* const who : {&belief.who, &belief.holder, &belief.informant}) annotate(simulation, *who);
        if (const Slot slot = scene.slot_of(belief.who.id); slot != no_slot)
            belief.true_position = scene.position_of(slot);
    }
}

void annotate(const Simulation& simulation, why::Explanation& explanation) {
    // Not the world's, which with `blocks` is a copy that the level does not keep alive.
    const auto& level = simulation.asset().level;
    explanation.terrain = {level, &level->terrain};
    annotate(simulation, explanation.agent);
    annotate(simulation, explanation.target);
    for (why::Level& scored : explanation.levels) {
        for (why::OptionScore& option : scored.options) {
            annotate(simulation, option.target);
            annotate(simulation, explanation.agent.id, option.memories, option.beliefs);
        }
    }
}

}  // namespace hearsay
