// Finds the kinds that must remember how others were facing and moving, so that the rest pay nothing for it.
#include <algorithm>

#include "rules/options_below.hpp"
#include "rules/sections/sections.hpp"

namespace hearsay::loading {
namespace {

bool reads_motion(const Expression& expression) {
    return std::ranges::any_of(expression.nodes, [](const Node& node) {
        return (node.op == Op::facing || node.op == Op::speed || node.position_type == PositionExprType::offset) &&
               node.subject.who != Subject::Who::me;
    });
}

bool reads_motion(const std::vector<SynthesisRule>& rules) {
    return std::ranges::any_of(rules, [](const SynthesisRule& rule) {
        return reads_motion(rule.condition) || reads_motion(rule.strength_rule);
    });
}

bool reads_motion(const Option& option, const Rulebook& rules) {
    bool reads = option.action != none<ActionId> && reads_motion(rules.actions[option.action].condition);
    for (const Expression* part : option.expressions()) reads = reads || reads_motion(*part);
    return reads;
}

}  // namespace

void mark_motion_reads(Rulebook& rules) {
    for (Kind& kind : rules.kinds) {
        for (const Criterion& criterion : kind.criteria) kind.tracks_motion |= reads_motion(criterion.condition);
        for (const std::vector<SynthesisRule>& of_action : kind.synthesis)
            kind.tracks_motion |= reads_motion(of_action);
        for (const auto& of_concept : kind.told) kind.tracks_motion |= of_concept && reads_motion(*of_concept);
        for (const BehaviorId root : {kind.behavior, kind.secondary})
            for (const ReachedOption reached : options_below(root, kind, rules))
                kind.tracks_motion |= reads_motion(rules.options[reached.id], rules);
    }
}

}  // namespace hearsay::loading
