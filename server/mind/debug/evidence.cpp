#include "mind/debug/evidence.hpp"

#include <set>

#include "mind/evaluation/influence.hpp"

namespace hearsay {
namespace {

/// Walks expressions as an evaluation would read them, and notes what each question's answer rests on.
class EvidenceCollector {
public:
    EvidenceCollector(Beliefs& beliefs, why::OptionScore& score) : beliefs_(beliefs), score_(score) {}

    void read(const Expression& expression) {
        for (const Node& node : expression.nodes) read(expression, node);
    }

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

    /// Corrections explain an option that has lost its target.
    void add_missing(LabelId label) {
        const Sightings& sightings = beliefs_.mind.memory.sightings();
        sightings.for_each([](const SightingPage& page) { return page.used & page.missing; },
                           [&](Sightings::Index index) {
                               const Sighting gone = sightings.at(index, now());
                               if (beliefs_.possible_kinds(label).has(gone.kind))
                                   score_.beliefs.push_back(belief_of(gone, beliefs_));
                           });
    }

private:
    const Associations& associations() const { return beliefs_.mind.memory.associations(); }
    const Concepts& concepts() const { return beliefs_.context.rules.concepts; }
    Tick now() const { return beliefs_.context.now; }

    void read(const Expression& expression, const Node& node) {
        const auto concept_id = node.name_as<ConceptId>();
        if (node.op == Op::is) read(node.name_as<LabelId>(), beliefs_.recall({beliefs_.entity(node.subject)}));
        if (node.op == Op::count) add_nearest(node.name_as<LabelId>(), infinity);
        if (node.op == Op::influence) add_nearest(node.name_as<LabelId>(), influence_reach_m);
        if (node.op == Op::distance_to) read(node.position_type, node.name);
        if (node.op == Op::remembers)
            add(node.subject.who == Subject::Who::absent
                    ? associations().strongest(concept_id, now(), concepts())
                    : associations().strongest_of(concept_id, beliefs_.entity(node.subject), now(), concepts()));
        if (node.op == Op::remembers_here)
            add(associations().strongest_near(
                concept_id, beliefs_.self.position,
                static_cast<float>(evaluate(expression, expression.operand(node, 0), beliefs_)), now(), concepts(),
                beliefs_.context.rules.metric));
    }

    void add(const Association* association) {
        if (association != nullptr && memories_.insert(association).second)
            score_.memories.push_back(memory_of(*association, beliefs_.context));
    }

    void add_nearest(LabelId label, float reach_m) {
        constexpr size_t max_shown = 4;
        // Nothing so far off would be among the nearest few, and the shared copy may be vast.
        constexpr float far_m = 200;
        std::vector<Observation> list;
        beliefs_.list_fitting(label, std::min(reach_m, far_m), list);
        std::ranges::stable_sort(
            list, {}, [&](const Observation& one) { return distance(one.position, beliefs_.self.position); });
        list.resize(std::min(list.size(), max_shown));
        for (const Observation& one : list) {
            add(beliefs_.recall({one.id}));
            read(label, beliefs_.recall({one.id}));
        }
    }

    Beliefs& beliefs_;
    why::OptionScore& score_;
    std::set<std::pair<LabelId, EntityId>> criteria_;
    std::set<EntityId> entities_;
    std::set<const Association*> memories_;
};

}  // namespace

why::Who who_is(EntityRef entity_ref, const Rulebook& rules) {
    return {entity_ref.id, entity_ref.kind == none<KindId> ? "" : rules.kinds[entity_ref.kind].name, ""};
}

why::Memory memory_of(const Association& association, const ThinkContext& context) {
    const Rulebook& rules = context.rules;
    why::Memory memory{.concept_name = rules.concepts[association.concept_id].name,
                       .actor = who_is({association.actor, association.actor_kind}, rules),
                       .target = who_is({association.target, association.target_kind}, rules),
                       .position = association.position,
                       .strength = association.strength_at(context.now, rules.concepts),
                       .age_s = rules.seconds(context.now - association.stamped),
                       .source = association.source};
    if (association.informant() != invalid_entity)
        memory.tellers.push_back({.teller = {.id = association.informant()}});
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
                       .holder = {.id = sighting.holder()}};
    for (const Observation& seen : beliefs.mind.memory.trails().of(sighting.id)) belief.trail.push_back(seen.position);
    return belief;
}

void gather_evidence(const Option& option, Beliefs& beliefs, why::OptionScore& score) {
    EvidenceCollector collector(beliefs, score);
    collector.add(beliefs.target);
    if (option.action == builtin::work) {
        if (beliefs.self.task != none<TaskId>) collector.add(beliefs.recall({beliefs.mind.target}));
        for (const TaskId task : beliefs.context.tasks.item_tasks_of[beliefs.self.kind])
            collector.add_missing(beliefs.context.rules.tasks[task].items);
    }
    if (option.target != none<LabelId>) {
        collector.read(option.target, beliefs.target);
        if (beliefs.target.id == invalid_entity) collector.add_missing(option.target);
    }
    collector.read(option.gate);
    collector.read(option.weight_rule);
    if (option.action != none<ActionId>) collector.read(beliefs.context.rules.actions[option.action].condition);
    collector.read(option.to.type, option.to.name);
    for (const Consideration& consideration : option.considerations) collector.read(consideration.input);
}

}  // namespace hearsay
