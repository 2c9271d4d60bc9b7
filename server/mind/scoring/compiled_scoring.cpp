#include "mind/scoring/compiled_scoring.hpp"

#include <algorithm>

#include "mind/evaluation/shared_group.hpp"

namespace hearsay {
namespace {

LaneMask filter_of(const KindSet& kinds) {
    LaneMask filter = 0;
    for (const KindId kind : kinds.members()) filter |= CommonKnowledge::filter_bit(kind);
    return filter;
}

/// Of the kinds whose shared entries may meet the criterion. Any kind can be announced, but few are, so only those
/// that are `known: common` are worth judging one by one.
LaneMask filter_of(const Criterion& criterion, SharedGroup group) {
    if (criterion.possible.empty() || !may_hold_for(criterion.condition, group)) return 0;
    LaneMask filter = 0;
    for (const KindId kind : criterion.possible.members()) {
        group.kind = kind;
        if (group.rules.kinds[kind].known != Known::common || may_hold_for(criterion.condition, group))
            filter |= CommonKnowledge::filter_bit(kind);
    }
    return filter;
}

CompiledLabel compile_criterion(const Criterion& criterion, const Kind& thinker, const Rulebook& rules) {
    if (criterion.condition.empty()) return {};
    const SharedGroup any{.rules = rules, .thinker = &thinker};
    const Node& root = criterion.condition.root();
    const bool is_memory = criterion.cache == 0 && root.op == Op::remembers && root.subject.who == Subject::Who::target;
    return {.shared_kinds = filter_of(criterion, any),
            .stranger_kinds = filter_of(criterion, {.rules = rules, .thinker = &thinker, .are_strangers = true}),
            .reach_m = reach_of(criterion.condition, any),
            .tells_strangers_apart = can_tell_strangers_apart(criterion.condition, rules),
            .only_concept = is_memory ? root.name_as<ConceptId>() : none<ConceptId>};
}

}  // namespace

CompiledScoring::CompiledScoring(const Rulebook& rules) {
    changes_sight = rules.uses.varying_sight ||
                    std::ranges::any_of(rules.options, [](const Option& option) { return option.sight.has_value(); });
    has_conditions = std::ranges::any_of(rules.actions, [](const Action& action) { return !action.condition.empty(); });
    times_out = rules.uses.sequences ||
                std::ranges::any_of(rules.options, [](const Option& option) { return option.timeout != forever; });
    for (const Option& option : rules.options) asks_of_ownership |= hearsay::asks_of_ownership(option.gate);
    for (const Action& action : rules.actions) asks_of_ownership |= hearsay::asks_of_ownership(action.condition);
    for (const Kind& kind : rules.kinds)
        for (const Criterion& criterion : kind.criteria)
            asks_of_ownership |= hearsay::asks_of_ownership(criterion.condition);

    options.rows.resize(rules.options.size());
    for (const Behavior& behavior : rules.behaviors) {
        std::vector<CompiledOption>& compiled = behaviors.rows.emplace_back().options;
        for (const OptionId id : behavior.by_weight) {
            options[id] = {static_cast<uint16_t>(compiled.size()), rules.options[id].activity_tag,
                           behavior.activity_tag};
            compiled.emplace_back(rules.options[id], rules);
        }
        behaviors.rows.back().count = compiled.size();
        behaviors.rows.back().is_sequence = behavior.is_sequence;
        behaviors.rows.back().batch = TermBatch(compiled);
    }

    Table<LabelId, CompiledLabel> kinds_and_tags;
    for (const Label& label : rules.labels) {
        const std::vector<KindId>& kinds = label.kinds.members();
        kinds_and_tags.add({.shared_kinds = filter_of(label.kinds),
                            .stranger_kinds = filter_of(label.kinds),
                            .only_kind = kinds.size() == 1 ? kinds[0] : none<KindId>});
    }
    for (const Kind& kind : rules.kinds) {
        Table<LabelId, CompiledLabel>& own = labels.rows.emplace_back();
        if (!kind.is_agent) continue;
        own = kinds_and_tags;
        for (size_t at = 0; at < own.size(); ++at)
            if (rules.labels.rows[at].is_criterion)
                own.rows[at] = compile_criterion(kind.criteria.rows[at], kind, rules);
    }
}

}  // namespace hearsay
