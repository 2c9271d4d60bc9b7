#include "replay/totals.hpp"

namespace hearsay::replay {
namespace {

void add_counters(const SimCounters& counters, double sign, Totals& totals) {
    for (const auto& [action, count] : counters.actions)
        totals[{"actions", action}] += sign * static_cast<double>(count);
    for (const auto& [problem_key, seen] : counters.problems)
        totals[{"problems", std::string(problem_names[raw(problem_key.problem)])}] +=
            sign * static_cast<double>(seen.count);
}

void add_kinds(const Simulation& simulation, Totals& totals) {
    const Rulebook& rules = simulation.rules();
    const Scene& scene = simulation.scene();
    std::vector<std::vector<double>> sums(rules.kinds.size(), std::vector<double>(rules.stats.size()));
    for (Slot slot = 0; slot < scene.bodies.size(); ++slot)
        if (const Body& body = scene.bodies[slot]; body.id != invalid_entity)
            for (size_t stat = 0; stat < rules.stats.size(); ++stat)
                sums[raw(body.kind)][stat] += scene.stat_now(slot, static_cast<StatId>(stat), rules);

    const SimGauges gauges = simulation.gauges();
    for (const Kind& kind : rules.kinds) {
        const auto count = static_cast<double>(gauges.population.at(kind.name));
        totals[{"population", kind.name}] = count;
        for (const Stat& stat : rules.stats)
            if (const StatId id = rules.stats.id_of(stat); count > 0 && kind.stats[id])
                totals[{"mean_stats", kind.name + "." + stat.name}] =
                    sums[raw(rules.kinds.id_of(kind))][raw(id)] / count;
    }
}

}  // namespace

TotalsCollector::TotalsCollector(const Simulation& simulation) : simulation_(simulation) {
    add_counters(simulation.counters(), -1, counted_);
}

void TotalsCollector::note_tick() {
    for (const Event& event : simulation_.scene().events)
        if (simulation_.rules().traits_of(event.action).is_death() && event.actor_kind != none<KindId>)
            ++counted_[{"deaths", simulation_.rules().kinds[event.actor_kind].name}];
    for (const Emission& emission : simulation_.scene().emissions) ++counted_[{"emitted", emission.name}];
}

Totals TotalsCollector::totals() const {
    Totals totals = counted_;
    add_counters(simulation_.counters(), 1, totals);
    add_kinds(simulation_, totals);
    return totals;
}

}  // namespace hearsay::replay
