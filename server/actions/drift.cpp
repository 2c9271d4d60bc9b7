#include "actions/drift.hpp"

#include <algorithm>

#include "actions/world_eval_context.hpp"
#include "world/detail.hpp"
#include "world/stat_rules.hpp"

namespace hearsay {
namespace {

void add_to_stat(World& world, Slot slot, StatId stat, double per_second, Tick ticks) {
    const double change = per_second / world.rules->tick_rate * static_cast<double>(ticks);
    world.set_stat(slot, stat,
                   add_drift(world.scene.stats(slot)[raw(stat)], change, world.remainders(slot)[raw(stat)]));
}

bool has_rate_from_stats(const Kind& kind) {
    return std::ranges::any_of(kind.drift_rules, [](const StatRule& drift) {
        return std::ranges::count(drift.value.nodes, Op::stat, &Node::op) > 0;
    });
}

}  // namespace

double own_number(const World& world, const MindReader& minds, Slot slot, const Expression& rule,
                  ProblemReports& problem_reports) {
    WorldEvalContext world_context(world, minds, bindings_for(world, slot));
    const double value = evaluate(rule, world_context);
    if (!std::isnan(value)) return value;
    const EntityRef me = world.ref_at(slot);
    problem_reports.push_back({Problem::nan_input, me.kind, none<OptionId>, me.id});
    return 0;
}

void drift_by_rules(World& world, const MindReader& minds, Slot slot, Tick ticks, ProblemReports& problem_reports) {
    for (const StatRule& drift : world.kind_at(slot).drift_rules)
        add_to_stat(world, slot, drift.stat, own_number(world, minds, slot, drift.value, problem_reports), ticks);
    clamp_stats(world, slot);
}

double stat_after(const World& world, const MindReader& minds, Slot slot, StatId stat, Tick ticks) {
    const Kind& kind = world.kind_at(slot);
    WorldEvalContext stored(world, minds, bindings_for(world, slot), WorldEvalContext::Stats::stored);
    double per_second = 0;
    if (const auto drift = std::ranges::find(kind.drift, stat, &StatValue::stat); drift != kind.drift.end())
        per_second = drift->value;
    if (const auto rule = std::ranges::find(kind.drift_rules, stat, &StatRule::stat); rule != kind.drift_rules.end())
        per_second = evaluate(rule->value, stored);
    double value = world.scene.stats(slot)[raw(stat)];
    if (!is_true(per_second)) return value;

    double remainder = world.remainders(slot)[raw(stat)];
    const Stat& bounds = world.rules->stats[stat];
    value = add_drift(value, per_second / world.rules->tick_rate * static_cast<double>(ticks), remainder);
    if (!bounds.max_rule.empty()) value = std::min(value, evaluate(bounds.max_rule, stored));
    if (!bounds.min_rule.empty()) value = std::max(value, evaluate(bounds.min_rule, stored));
    return std::clamp(value, bounds.min, bounds.max);
}

void catch_up_stats(World& world, const MindReader& minds, Slot slot, ProblemReports& problem_reports) {
    const Tick lag = world.scene.drift_lag(slot);
    if (lag == 0) return;
    world.scene.far_states[slot].drifted_to = world.scene.moves_done();
    const Kind& kind = world.kind_at(slot);
    // A rate that feeds back on the stats could overshoot in one long step.
    const Tick step = has_rate_from_stats(kind) ? 1 : lag;
    for (Tick done = 0; done < lag; done += step) {
        for (const auto& [stat, per_second] : kind.drift) add_to_stat(world, slot, stat, per_second, step);
        if (kind.stats_vary) drift_by_rules(world, minds, slot, step, problem_reports);
    }
}

void prepare_to_write_stats(World& world, const MindReader& minds, Slot slot) {
    if (!world.entity_flags[slot].is_far) return;
    catch_up_stats(world, minds, slot, world.problem_reports);
    const Kind& kind = world.kind_at(slot);
    if (!kind.drift.empty() || kind.stats_vary || !kind.speed_rule.empty() || !kind.blocks.empty()) wake(world, slot);
}

}  // namespace hearsay
