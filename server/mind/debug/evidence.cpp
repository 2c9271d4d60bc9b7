#include "mind/debug/evidence.hpp"

#include <set>

#include "mind/evaluation/influence.hpp"
#include "rules/functions/dispatch.hpp"

namespace hearsay {
namespace {

/// Walks expressions, and collects the memories and beliefs that each query's value depends on.
class EvidenceCollector {
public:
    EvidenceCollector(Beliefs& beliefs, why::OptionScore& score) : beliefs_(beliefs), score_(score) {}

    void read(const Expression& expression);

    void read(LabelId label, const Sighting& about) {
        if (about.id == invalid_entity || !beliefs_.context.rules.labels[label].is_criterion) return;
        if (!criteria_.emplace(label, about.id).second) return;
        const Sighting outer = std::exchange(beliefs_.target, Sighting(about));
        read(beliefs_.memory_context.kind.criteria[label].condition);
        beliefs_.target = outer;
    }

    void read(PositionExprType type, uint16_t name) {
        if (type == PositionExprType::where) add(associations().strongest(ConceptId{name}, now(), concepts()));
        if (type == PositionExprType::likely) add_nearest(LabelId{name}, infinity);
        if (type == PositionExprType::lowest || type == PositionExprType::highest)
            add_nearest(LabelId{name}, search_reach_m + influence_reach_m);
        if (type == PositionExprType::home_of) add(beliefs_.recall(beliefs_.self.carried));
    }

    void add(const Sighting& sighting) {
        if (sighting.known && sighting.id != beliefs_.self.id && entities_.insert(sighting.id).second)
            score_.beliefs.push_back(belief_of(sighting, beliefs_));
    }

    /// Adds the entities found missing, which explain why an option has lost its target.
    void add_missing(LabelId label) {
        const Sightings& sightings = beliefs_.mind.memory.sightings();
        sightings.for_each([](const SightingPage& page) { return page.used & page.missing; },
                           [&](Sightings::Index index) {
                               const Sighting gone = sightings.at(index, now());
                               if (beliefs_.possible_kinds(label).has(gone.kind))
                                   score_.beliefs.push_back(belief_of(gone, beliefs_));
                           });
    }

    void add(const Association* association) {
        if (association != nullptr && memories_.insert(association).second)
            score_.memories.push_back(memory_of(*association, beliefs_.context));
    }

    void add_influences(LabelId label) { add_nearest(label, influence_reach_m); }

    void add_nearest(LabelId label, float reach_m) {
        constexpr size_t max_shown = 4;
        // Anything further away would not be among the nearest few, and common knowledge may be very large.
        constexpr float far_m = 200;
        std::vector<Observation> list;
        beliefs_.list_fitting(label, std::min(reach_m, far_m), list);
        std::ranges::stable_sort(list, {},
                                 [&](const Observation& one) { return length(one.position - beliefs_.self.position); });
        list.resize(std::min(list.size(), max_shown));
        for (const Observation& one : list) {
            add(beliefs_.recall({one.id}));
            read(label, beliefs_.recall({one.id}));
        }
    }

private:
    const Associations& associations() const { return beliefs_.mind.memory.associations(); }
    const Concepts& concepts() const { return beliefs_.context.rules.concepts; }
    Tick now() const { return beliefs_.context.now; }

    Beliefs& beliefs_;
    why::OptionScore& score_;
    std::set<std::pair<LabelId, EntityId>> criteria_;
    std::set<EntityId> entities_;
    std::set<const Association*> memories_;
};

/// What a descriptor's `evidence` is given.
struct EvidenceCall : functions::Call {
    const Expression& expression;
    Beliefs& beliefs;
    EvidenceCollector& why;

    EntityId entity() const { return beliefs.entity(node.subject); }
    float operand(size_t index) const {
        return static_cast<float>(evaluate(expression, expression.operand(node, index), beliefs));
    }
    const SelfState& self() const { return beliefs.self; }
    Tick now() const { return beliefs.context.now; }
    const Associations& associations() const { return beliefs.mind.memory.associations(); }
};

void EvidenceCollector::read(const Expression& expression) {
    const auto add_evidence = []<class Descriptor>(Descriptor /*function*/, const EvidenceCall& call) {
        if constexpr (functions::is_in_thoughts(Descriptor::info.context))
            Descriptor::evidence(call);
        else
            functions::fail_out_of_context(call.node);
    };
    for (const Node& node : expression.nodes) {
        for (const Subject subject : {node.subject, node.second})
            if (subject.depends_on(Subject::Who::recalled))
                add(associations().strongest(subject.concept_id(), now(), concepts()));
        if (is_query(node.op))
            functions::visit_query(EvidenceCall{{node, beliefs_.context.rules}, expression, beliefs_, *this},
                                   add_evidence);
    }
}

}  // namespace

why::Who who_is(EntityRef entity_ref, const Rulebook& rules) {
    return {entity_ref.id, entity_ref.kind == none<KindId> ? "" : rules.kinds[entity_ref.kind].name, ""};
}

why::Telling telling_of(const Association& told) {
    return {.teller = {.id = told.informant()},
            .invented = told.has_fault(fault::invented_by_informant),
            .misheard = told.has_fault(fault::misheard_by_holder)};
}

why::Memory memory_of(const Association& association, const ThinkContext& context) {
    const Rulebook& rules = context.rules;
    why::Memory memory{.concept_name = rules.concepts[association.concept_id].name,
                       .actor = who_is({association.actor, association.actor_kind}, rules),
                       .target = who_is({association.target, association.target_kind}, rules),
                       .position = association.position,
                       .strength = association.strength_at(context.now, rules.concepts),
                       .age_s = rules.seconds(context.now - association.stamped),
                       .source = association.source,
                       .provenance = association.provenance()};
    if (association.source == why::Source::told) memory.tellers.push_back(telling_of(association));
    return memory;
}

why::Belief belief_of(const Sighting& sighting, const Beliefs& beliefs) {
    const Rulebook& rules = beliefs.context.rules;
    why::Belief belief{.who = who_is({sighting.id, sighting.kind}, rules),
                       .position = sighting.position,
                       .action = rules.actions[sighting.action].name,
                       .age_s = rules.seconds(sighting.age),
                       .in_sight = sighting.in_sight,
                       .shared = sighting.shared,
                       .missing = !sighting.known,
                       .holder = {.id = sighting.holder()},
                       .informant = {.id = beliefs.mind.informants->of(sighting, beliefs.context.now)}};
    for (const Observation& seen : beliefs.mind.memory.trails().of(sighting.id)) belief.trail.push_back(seen.position);
    return belief;
}

void gather_evidence(const Option& option, Beliefs& beliefs, why::OptionScore& score) {
    EvidenceCollector collector(beliefs, score);
    collector.add(beliefs.target);
    if (beliefs.context.rules.traits_of(option).runs_task()) {
        if (beliefs.self.task != none<TaskId>) collector.add(beliefs.recall({beliefs.mind.target}));
        for (const TaskId task : beliefs.context.tasks.item_tasks_of[beliefs.self.kind])
            collector.add_missing(beliefs.context.rules.tasks[task].items);
    }
    if (option.target != none<LabelId>) {
        collector.read(option.target, beliefs.target);
        if (beliefs.target.id == invalid_entity) collector.add_missing(option.target);
    }
    for (const Expression* part : option.expressions()) collector.read(*part);
    if (option.action != none<ActionId>) collector.read(beliefs.context.rules.actions[option.action].condition);
}

}  // namespace hearsay
