#include "sim/api/profile.hpp"

#include <algorithm>
#include <numeric>

#include "sim/sim_state.hpp"

namespace hearsay {
namespace {

void add_cost(Cost& total, const Cost& part) {
    total.count += part.count;
    // Taking off the clock's overhead can leave a very cheap site below zero.
    total.nanoseconds += std::max<int64_t>(part.nanoseconds, 0);
}

/// A group's place is that of its `each`, or else of its `if`.
std::string key_of(const Effect& effect) {
    if (effect.type != Effect::Type::group) return "";
    return effect.each != none<LabelId> ? "each: " : effect.value.empty() ? "" : "if: ";
}

template <class Key, class Row, class Time>
std::vector<Row> costliest_first(const std::map<Key, Row>& by_key, Time time_of) {
    std::vector<Row> rows;
    rows.reserve(by_key.size());
    for (const auto& entry : by_key) rows.push_back(entry.second);
    std::ranges::stable_sort(rows, std::greater{}, time_of);
    return rows;
}

}  // namespace

int64_t KindCost::nanoseconds() const {
    return std::transform_reduce(parts.begin(), parts.end(), int64_t{0}, std::plus{},
                                 [](const Cost& part) { return part.nanoseconds; });
}

void start_profile(Simulation& simulation, CostClock clock) {
    for (WorkerOutput& output : simulation.state().worker_outputs)
        output.cost_meter = std::make_unique<CostMeter>(clock);
}

Profile profile_of(const Simulation& simulation) {
    const Rulebook& rules = simulation.rules();
    std::map<KindId, KindCost> kinds;
    // By place in the file, since kinds that inherit a rule each have a copy of it.
    std::map<std::tuple<std::string, int, int>, RuleCost> options;
    std::map<std::tuple<std::string, int, int>, RuleCost> effects;
    const auto add_rule = [](auto& rows, const std::string& name, const Location& where, const Cost& cost) {
        const auto row = rows.try_emplace({where.file, where.line, where.column}, RuleCost{name, where}).first;
        add_cost(row->second.cost, cost);
    };
    for (const WorkerOutput& output : simulation.state().worker_outputs) {
        if (output.cost_meter == nullptr) continue;
        for (const auto& [site, cost] : output.cost_meter->costs()) {
            if (site.kind != none<KindId>) {
                KindCost& row = kinds.try_emplace(site.kind, KindCost{rules.kinds[site.kind].name}).first->second;
                add_cost(row.parts[raw(site.type)], cost);
            }
            if (site.type == CostType::effect) add_rule(effects, key_of(*site.effect), site.effect->where, cost);
            if (site.type != CostType::option) continue;
            const Option& option = rules.options[site.option];
            add_rule(options, rules.behaviors[option.owner].name + "." + option.name, option.where, cost);
        }
    }
    const auto time_of = [](const RuleCost& row) { return row.cost.nanoseconds; };
    return {costliest_first(kinds, &KindCost::nanoseconds), costliest_first(options, time_of),
            costliest_first(effects, time_of)};
}

}  // namespace hearsay
