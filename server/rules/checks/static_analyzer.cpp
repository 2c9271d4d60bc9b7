#include "rules/checks/static_analyzer.hpp"

#include <algorithm>

#include "rules/checks/checks.hpp"
#include "rules/functions/dispatch.hpp"

namespace hearsay::loading {
namespace {

/// What a descriptor's `range` is given.
struct RangeCall : functions::Call {
    StaticAnalyzer& analyzer;
    const Kind& kind;                    ///< Of the agent that thinks.
    const std::set<ConceptId>& created;  ///< See `concepts_created`.
    Interval hour;                       ///< The part of the day that is being analyzed.

    /// False if the call names a criterion that nothing can meet.
    bool may_fit() const {
        const LabelId criterion = criterion_in(node, rules);
        return criterion == none<LabelId> || analyzer.may_fit(criterion);
    }
};

Interval range_of_call(const RangeCall& query) {
    return functions::visit_query(query,
                                  []<class Descriptor>(Descriptor /*function*/, const RangeCall& call) -> Interval {
                                      if constexpr (functions::is_in_thoughts(Descriptor::info.context))
                                          return Descriptor::range(call);
                                      else
                                          functions::fail_out_of_context(call.node);
                                  });
}

}  // namespace

std::set<ConceptId> concepts_created(const Rulebook& rules) {
    std::set<ConceptId> created;
    const auto note = [&](const std::vector<SynthesisRule>& list) {
        for (const SynthesisRule& rule : list) created.insert(rule.remember);
    };
    for (const Kind& kind : rules.kinds) {
        std::ranges::for_each(kind.synthesis, note);
        for (const auto& of_concept : kind.told)
            if (of_concept) note(*of_concept);
    }
    return created;
}

bool StaticAnalyzer::may_hold(const Expression& condition) {
    // Hour by hour, to detect contradictions such as `hour > 20 and hour < 6`.
    const bool reads_hour = std::ranges::find(condition.nodes, Op::hour, &Node::op) != condition.nodes.end();
    for (int hour = 0; hour < (reads_hour ? 24 : 1); ++hour) {
        const Interval within_hour{static_cast<double>(hour), static_cast<double>(hour + 1), false};
        const auto query_interval = [&](const Node& node) {
            return range_of_call({{node, rules_}, *this, kind_, created_, within_hour});
        };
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

}  // namespace hearsay::loading
