#include "rules/checks/static_analyzer.hpp"

#include <algorithm>

#include "rules/checks/checks.hpp"

namespace hearsay::loading {

std::set<ConceptId> concepts_created(const Rulebook& rules) {
    std::set<ConceptId> created;
    for (const Kind& kind : rules.kinds)
        for (const std::vector<SynthesisRule>& rules_of_action : kind.synthesis)
            for (const SynthesisRule& rule : rules_of_action) created.insert(rule.remember);
    return created;
}

bool StaticAnalyzer::may_hold(const Expression& condition) {
    // An hour at a time, so that `hour > 20 and hour < 6` is seen through.
    const bool reads_hour = std::ranges::find(condition.nodes, Op::hour, &Node::op) != condition.nodes.end();
    for (int hour = 0; hour < (reads_hour ? 24 : 1); ++hour) {
        const Interval within_hour{static_cast<double>(hour), static_cast<double>(hour + 1), false};
        const auto query_interval = [&](const Node& node) { return node.op == Op::hour ? within_hour : bounds(node); };
        if (interval_of(condition, query_interval).may_hold()) return true;
    }
    return false;
}

bool StaticAnalyzer::may_fit(LabelId label) {
    if (!rules_.labels[label].is_criterion) return true;
    if (const auto judged = fits_.find(label); judged != fits_.end()) return judged->second;
    const Criterion& criterion = kind_.criteria[label];
    const bool fits = !criterion.possible.empty() && may_hold(criterion.condition);
    fits_.emplace(label, fits);
    return fits;
}

Interval StaticAnalyzer::bounds(const Node& query) {
    constexpr Interval not_negative{0, infinity, true};
    if (const LabelId label = criterion_in(query, rules_); label != none<LabelId> && !may_fit(label))
        return query.op == Op::distance_to ? Interval{} : Interval::exactly(0);
    switch (query.op) {
        case Op::stat:
            return stat_interval(query);
        case Op::remembers:
        case Op::remembers_here:
            return created_.contains(query.name_as<ConceptId>()) ? not_negative : Interval{0, 0, true};
        case Op::random:
        case Op::progress:
            return {0, 1, true};
        case Op::distance:
        case Op::distance_to:
        case Op::last_seen:
        case Op::count:
            return not_negative;
        default:
            return {};
    }
}

/// A kind that lacks a stat reads it as 0, even where that is outside the stat's range.
Interval StaticAnalyzer::stat_interval(const Node& query) const {
    const auto id = query.name_as<StatId>();
    const Stat& stat = rules_.stats[id];
    if (query.subject.who != Subject::Who::me) return {std::min(stat.min, 0.0), std::max(stat.max, 0.0), true};
    return kind_.stats[id] ? Interval{stat.min, stat.max, true} : Interval::exactly(0);
}

}  // namespace hearsay::loading
