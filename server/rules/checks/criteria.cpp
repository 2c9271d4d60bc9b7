#include <algorithm>
#include <map>
#include <utility>

#include "rules/checks/checks.hpp"
#include "rules/checks/hierarchy.hpp"
#include "rules/checks/interval.hpp"
#include "rules/functions/descriptor.hpp"

namespace hearsay::loading {
namespace {

constexpr uint64_t longest_criteria_chain = 32;

/// Of one kind's own criteria, numbered as in `labels`.
Hierarchy criteria_hierarchy(const Kind& kind, const std::vector<LabelId>& labels, const RulesBuilder& builder) {
    Hierarchy hierarchy{
        .members = "criteria",
        .relation = "use",
        .max_depth = longest_criteria_chain,
        .too_deep = "criteria use each other more than " + std::to_string(longest_criteria_chain) + " deep from here",
        .largest = 100'000,
        .too_large = "with the criteria that it uses written out, this one has over 100000 operations"};
    for (const LabelId label : labels) {
        const Expression& condition = kind.criteria[label].condition;
        Hierarchy::Part part{.name = builder.rules.labels[label].name, .size = condition.nodes.size()};
        for (const Node& node : condition.nodes) {
            const LabelId asked = criterion_in(node, builder.rules);
            const auto used = std::ranges::lower_bound(labels, asked);
            if (used == labels.end() || *used != asked) continue;
            part.uses.push_back({static_cast<size_t>(used - labels.begin()),
                                 builder.criteria_at.at({builder.rules.kinds.id_of(kind), label})});
        }
        hierarchy.parts.push_back(std::move(part));
    }
    return hierarchy;
}

/// The kind's criteria in dependency order; empty if they have errors.
std::vector<LabelId> ordered_criteria(const Kind& kind, RulesBuilder& builder) {
    std::vector<LabelId> labels;
    for (const Criterion& criterion : kind.criteria)
        if (!criterion.condition.empty()) labels.push_back(kind.criteria.id_of(criterion));
    Hierarchy hierarchy = criteria_hierarchy(kind, labels, builder);
    if (!check_hierarchy(hierarchy, builder.sink)) return {};

    // Evaluating a criterion recurses into those that it uses, so their heights add up.
    for (size_t index = 0; index < labels.size(); ++index)
        hierarchy.parts[index].depth = height_of(kind.criteria[labels[index]].condition);
    hierarchy.max_depth = max_expression_height;
    hierarchy.too_deep = "with the criteria that it uses written out, this one has too many operations in a row";
    std::vector<LabelId> ordered;
    for (const size_t index : check_hierarchy(hierarchy, builder.sink).value_or(std::vector<size_t>{}))
        ordered.push_back(labels[index]);
    return ordered;
}

void find_possible_kinds(Kind& thinker, std::span<const LabelId> ordered, const Rulebook& rules) {
    std::map<LabelId, Interval> judged;
    KindId candidate{};
    const QueryInterval query_interval = [&](const Node& node) {
        if (node.op != Op::is || node.subject.who != Subject::Who::target) return Interval{};
        const auto label = node.name_as<LabelId>();
        if (const auto own = judged.find(label); own != judged.end())
            return Interval::truth(own->second.may_hold(), own->second.may_fail());
        return Interval::exactly(rules.labels[label].kinds.has(candidate) ? 1 : 0);
    };
    for (const Kind& other : rules.kinds) {
        candidate = rules.kinds.id_of(other);
        for (const LabelId label : ordered) {
            const Interval bounds = interval_of(thinker.criteria[label].condition, query_interval);
            judged[label] = bounds;
            if (bounds.may_hold()) thinker.criteria[label].possible.add(candidate);
        }
    }
}

}  // namespace

LabelId criterion_in(const Node& node, const Rulebook& rules) {
    const bool position_has_label =
        node.position_type == PositionExprType::likely || node.position_type == PositionExprType::lowest ||
        node.position_type == PositionExprType::highest || node.position_type == PositionExprType::home_of;
    const bool has_label = position_has_label || functions::has_argument(node, functions::Arg::label);
    return has_label && rules.labels[node.name_as<LabelId>()].is_criterion ? node.name_as<LabelId>() : none<LabelId>;
}

void check_criteria(RulesBuilder& builder) {
    for (Kind& kind : builder.rules.kinds) {
        const std::vector<LabelId> ordered = ordered_criteria(kind, builder);
        if (!ordered.empty()) find_possible_kinds(kind, ordered, builder.rules);
    }
}

}  // namespace hearsay::loading
