#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "rules/checks/bounds.hpp"
#include "rules/checks/checks.hpp"

// Each warning is a certainty: what merely looks odd gets none.
namespace hearsay::loading {
namespace {

std::set<ConceptId> concepts_created(const Rulebook& rules) {
    std::set<ConceptId> created;
    for (const Kind& kind : rules.kinds)
        for (const std::vector<SynthesisRule>& rules_of_action : kind.synthesis)
            for (const SynthesisRule& rule : rules_of_action) created.insert(rule.remember);
    return created;
}

/// Judges what could ever be true in the thoughts of one kind.
class Outlook {
public:
    Outlook(const Kind& kind, const Rulebook& rules, const std::set<ConceptId>& created)
        : kind_(kind), rules_(rules), created_(created) {}

    bool may_hold(const Expression& condition) {
        // An hour at a time, so that `hour > 20 and hour < 6` is seen through.
        const bool reads_hour = std::ranges::find(condition.nodes, Op::hour, &Node::op) != condition.nodes.end();
        for (int hour = 0; hour < (reads_hour ? 24 : 1); ++hour) {
            const Bounds within_hour{static_cast<float>(hour), static_cast<float>(hour + 1), false};
            const auto guess = [&](const Node& node) { return node.op == Op::hour ? within_hour : bounds(node); };
            if (bounds_of(condition, guess).may_hold()) return true;
        }
        return false;
    }

    bool may_fit(LabelId label) {
        if (!rules_.labels[label].is_criterion) return true;
        if (const auto judged = fits_.find(label); judged != fits_.end()) return judged->second;
        const Criterion& criterion = kind_.criteria[label];
        const bool fits = !criterion.possible.empty() && may_hold(criterion.condition);
        return fits_[label] = fits;
    }

private:
    Bounds bounds(const Node& node) {
        constexpr Bounds not_negative{0, infinity, true};
        if (const LabelId label = criterion_in(node, rules_); label != none<LabelId> && !may_fit(label))
            return node.op == Op::distance_to ? Bounds{} : Bounds::exactly(0);
        switch (node.op) {
            case Op::stat: {
                const Stat& stat = rules_.stats[node.name_as<StatId>()];
                if (node.subject.who != Subject::Who::me)
                    return {std::min(stat.min, 0.F), std::max(stat.max, 0.F), true};
                return kind_.stats[node.name_as<StatId>()] ? Bounds{stat.min, stat.max, true} : Bounds::exactly(0);
            }
            case Op::remembers:
            case Op::remembers_here:
                return created_.contains(node.name_as<ConceptId>()) ? not_negative : Bounds{0, 0, true};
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

    const Kind& kind_;
    const Rulebook& rules_;
    const std::set<ConceptId>& created_;
    std::map<LabelId, bool> fits_;
};

/// Why the option is always out for this kind, or nothing.
std::string why_always_out(const Option& option, Outlook& outlook, const Rulebook& rules) {
    if (option.target != none<LabelId> && !outlook.may_fit(option.target))
        return "nothing can be " + in_quotes(rules.labels[option.target].name) + " to a kind that has this behavior";
    if (!outlook.may_hold(option.gate)) return "its 'if' is never true";
    if (option.action != none<ActionId> && !outlook.may_hold(rules.actions[option.action].condition))
        return "the 'if' of " + in_quotes(rules.actions[option.action].name) + " is never true";
    return {};
}

bool always_scores_its_weight(const Option& option) {
    const bool cannot_fail =
        option.action == builtin::idle || option.action == builtin::sleep || option.action == builtin::wander;
    return cannot_fail && option.target == none<LabelId> && option.gate.empty() && option.considerations.empty() &&
           option.cooldown == 0 && option.timeout == forever;
}

void warn_of_outweighed_options(const Behavior& behavior, Draft& draft) {
    const Option* unbeatable = nullptr;
    for (const OptionId id : behavior.by_weight) {
        const Option& option = draft.rules.options[id];
        const std::string opening = "the option " + in_quotes(option.name) + " can never win: ";
        if (option.weight == 0) {
            draft.findings.warn(option.where, opening + "its weight is 0");
        } else if (unbeatable != nullptr) {
            draft.findings.warn(option.where, opening + in_quotes(unbeatable->name) +
                                                  " is never out, and always scores at least as much");
        } else if (always_scores_its_weight(option)) {
            unbeatable = &option;
        }
    }
}

/// Behaviors and criteria are shared, so one is hopeless only when it is so for every kind that has it.
class Hopes {
public:
    /// `despair` is empty when there is hope.
    void note(const Location& where, const std::string& despair) {
        const auto entry =
            verdicts_.try_emplace({where.file, where.line, where.column}, Diagnostic{where, despair}).first;
        if (despair.empty()) entry->second.message.clear();
    }

    void warn(Findings& findings) const {
        for (const auto& [place, verdict] : verdicts_)
            if (!verdict.message.empty()) findings.warn(verdict.where, verdict.message);
    }

private:
    std::map<std::tuple<std::string, int, int>, Diagnostic> verdicts_;
};

void judge_kind(const Kind& kind, Outlook outlook, Hopes& hopes, const Draft& draft) {
    const Rulebook& rules = draft.rules;
    for (const Criterion& criterion : kind.criteria) {
        if (criterion.condition.empty()) continue;
        const LabelId label = kind.criteria.id_of(criterion);
        hopes.note(
            draft.criteria_at.at({rules.kinds.id_of(kind), label}),
            outlook.may_fit(label) ? "" : "nothing can meet the criterion " + in_quotes(rules.labels[label].name));
    }
    for (const BehaviorId root : {kind.behavior, kind.secondary}) {
        for (const ReachedOption reached : options_below(root, kind, rules)) {
            const Option& option = rules.options[reached.id];
            const std::string why = why_always_out(option, outlook, rules);
            hopes.note(option.where,
                       why.empty() ? "" : "the option " + in_quotes(option.name) + " can never win: " + why);
        }
    }
}

void warn_of_idle_concepts(const std::set<ConceptId>& created, Draft& draft) {
    for (const Concept& row : draft.rules.concepts) {
        const ConceptId id = draft.rules.concepts.id_of(row);
        const std::string name = "the concept " + in_quotes(row.name);
        if (!created.contains(id)) {
            draft.findings.warn(row.where, "nothing creates " + name + ": no 'synthesis' remembers it");
        } else if (!draft.concepts_read.contains(id)) {
            draft.findings.warn(row.where, "nothing reads " + name + ", with remembers, remembers_here or where");
        }
    }
}

}  // namespace

void warn_designer(Draft& draft) {
    const std::set<ConceptId> created = concepts_created(draft.rules);
    warn_of_idle_concepts(created, draft);
    for (const Behavior& behavior : draft.rules.behaviors) warn_of_outweighed_options(behavior, draft);
    Hopes hopes;
    for (const Kind& kind : draft.rules.kinds) judge_kind(kind, Outlook(kind, draft.rules, created), hopes, draft);
    hopes.warn(draft.findings);
}

}  // namespace hearsay::loading
