// A kind's speed, starting stats and drift, each of which is a constant or an expression.
#include <cmath>

#include "rules/sections/sections.hpp"

namespace hearsay::loading {
namespace {

/// Evaluates against a kind's constant starting stats. Any other query returns 0.
class InitialStatsEvalContext final : public EvalContext {
public:
    explicit InitialStatsEvalContext(const Kind& kind) : kind_(kind) {}

    EntityId entity(Subject /*subject*/) override { return invalid_entity; }
    double answer(const Node& query, Vec3 /*operands*/) override {
        return query.op == Op::stat ? kind_.stats[query.name_as<StatId>()].value_or(0) : 0;
    }

private:
    const Kind& kind_;
};

void read_speed(const Value& value, Kind& kind, RulesBuilder& builder) {
    constexpr float fastest = 10'000;
    NumberOrExpression speed = builder.amount(value, {0, fastest}, 0, scopes::own("'speed'"));
    kind.speed = static_cast<float>(speed.constant);
    kind.speed_rule = std::move(speed.rule);
    if (kind.speed_rule.empty()) return;
    builder.rules.uses.varying_speed = true;
    kind.speed = std::min(estimate_of(kind.speed_rule, kind), fastest);
}

void read_starts(const Value& stats, Kind& kind, RulesBuilder& builder) {
    for (const Definition& entry : stats.definitions()) {
        NumberOrExpression start = builder.amount(entry.value, any_amount, 0, scopes::start);
        const auto stat = builder.id<StatId>(SymbolKind::stat, entry.key);
        if (stat == none<StatId>) continue;
        kind.stats[stat] = start.constant;
        if (!start.rule.empty()) kind.start_rules.push_back({stat, std::move(start.rule)});
    }
}

void read_drifts(const Value& drifts, Kind& kind, RulesBuilder& builder) {
    for (const Definition& entry : drifts.definitions()) {
        const auto stat = builder.id<StatId>(SymbolKind::stat, entry.key);
        NumberOrExpression drift = builder.amount(entry.value, any_amount, 0, scopes::own("'drift'"));
        if (stat == none<StatId>) continue;
        kind.stats[stat] = kind.stats[stat].value_or(0);
        if (drift.rule.empty()) {
            kind.drift.push_back({stat, drift.constant});
        } else {
            kind.drift_rules.push_back({stat, std::move(drift.rule)});
        }
    }
}

/// The kind's stats whose bounds vary, each after those that its bounds read.
std::vector<StatId> bounded_in_order(const Kind& kind, const Rulebook& rules) {
    std::vector<StatId> order;
    std::vector<bool> met(rules.stats.size());
    const auto add = [&](const auto& add_first, StatId id) -> void {
        const Stat& stat = rules.stats[id];
        if (met[raw(id)] || !kind.stats[id] || (stat.min_rule.empty() && stat.max_rule.empty())) return;
        met[raw(id)] = true;
        for (const Expression* bound : {&stat.min_rule, &stat.max_rule})
            for (const Node& node : bound->nodes)
                if (node.op == Op::stat) add_first(add_first, node.name_as<StatId>());
        order.push_back(id);
    };
    // In reverse, so that of two stats which bound each other, the one declared first is adjusted.
    for (size_t at = met.size(); at-- > 0;) add(add, static_cast<StatId>(at));
    return order;
}

}  // namespace

float estimate_of(const Expression& rule, const Kind& kind) {
    InitialStatsEvalContext initial_context(kind);
    const float value = evaluate_float(rule, initial_context);
    return value > 0 ? value : 1;
}

void read_kind_numbers(const Fields& fields, Kind& kind, RulesBuilder& builder) {
    const auto& stats = builder.rules.stats;
    kind.stats.rows.resize(stats.size());
    read_starts(fields["stats"], kind, builder);
    read_drifts(fields["drift"], kind, builder);
    kind.visible_stats.clear();
    for (const StatId stat : builder.rules.visible_stats)
        if (kind.stats[stat]) kind.visible_stats.push_back({stat, stats[stat].visible_index});
    kind.bounded = bounded_in_order(kind, builder.rules);
    kind.stats_vary = !kind.drift_rules.empty() || !kind.bounded.empty();
    read_speed(fields["speed"], kind, builder);
}

}  // namespace hearsay::loading
