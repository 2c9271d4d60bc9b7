#include "cli/output/run_report.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/output/output.hpp"
#include "cli/output/profile_report.hpp"
#include "core/text/user_text.hpp"
#include "sim/api/entities.hpp"
#include "sim/simulation.hpp"

namespace hearsay::cli {
namespace {

/// As text, since JavaScript's numbers would round it.
std::string hash_digits(uint64_t hash) { return fmt::format("{:016x}", hash); }

double to_millionths(double value) { return std::round(value * 1e6) / 1e6; }

double tick_ms_at(const RunReport& report, double share) {
    if (report.tick_ms.empty()) return 0;
    const auto rank = static_cast<size_t>(std::ceil(share * static_cast<double>(report.tick_ms.size())));
    return to_millionths(report.tick_ms[rank - 1]);
}

double mean_phase_ms(const RunReport& report, size_t phase) {
    const auto ticks = static_cast<double>(std::max<size_t>(report.tick_ms.size(), 1));
    return to_millionths(report.counters.phase_seconds[phase] * 1000 / ticks);
}

double serial_share(const RunReport& report) {
    return report.wall_seconds > 0 ? to_millionths(1 - report.counters.shared_seconds / report.wall_seconds) : 0;
}

std::string name_of_problem(Problem problem) { return std::string(problem_names[raw(problem)]); }

std::vector<std::pair<ProblemKey, ProblemCount>> commonest_problems_first(const SimCounters& counters) {
    std::vector<std::pair<ProblemKey, ProblemCount>> sites(counters.problems.begin(), counters.problems.end());
    std::ranges::stable_sort(sites, std::greater{}, [](const auto& problem_key) { return problem_key.second.count; });
    return sites;
}

/// The first column of a table's row.
std::string count_column(uint64_t count) { return fmt::format("{:>12}  ", grouped(count)); }

void print_counts(const char* heading, const std::map<std::string, uint64_t>& counts) {
    if (std::ranges::all_of(counts, [](const auto& row) { return row.second == 0; })) return;
    std::cout << '\n' << heading << '\n';
    for (const auto& [name, count] : counts)
        if (count > 0) std::cout << count_column(count) << printable(name) << '\n';
}

void print_population(const RunReport& report) {
    std::map<std::string, PopulationRange> by_name;
    for (const PopulationRange& range : report.ranges)
        if (range.highest > 0) by_name[range.kind] = range;
    if (!by_name.empty()) std::cout << "\nPopulation\n";
    for (const auto& [kind, range] : by_name) {
        std::cout << count_column(report.gauges.population.at(kind)) << printable(kind);
        if (range.lowest != range.highest)
            std::cout << " (lowest " << grouped(range.lowest) << ", highest " << grouped(range.highest) << ")";
        std::cout << '\n';
    }
}

void print_emitted(const RunReport& report) {
    std::map<std::string, uint64_t> rows;
    for (const auto& [event, by_kind] : report.emitted)
        for (const auto& [kind, count] : by_kind) rows[event + (kind.empty() ? "" : ": " + kind)] = count;
    print_counts("Events emitted", rows);
}

void print_problems(const SimCounters& counters) {
    std::cout << (counters.problems.empty() ? "\nNo problems.\n" : "\nProblems\n");
    for (const auto& [problem_key, seen] : commonest_problems_first(counters)) {
        std::cout << count_column(seen.count) << name_of_problem(problem_key.problem) << ": "
                  << printable(problem_key.kind)
                  << (problem_key.option.empty() ? "" : " in " + printable(problem_key.option)) << ", last by entity "
                  << seen.last_agent << '\n';
    }
}

}  // namespace

void RunReport::note_start(const Simulation& simulation) {
    for (const Kind& kind : simulation.rules().kinds) {
        const uint32_t count = population_of(simulation, simulation.rules().kinds.id_of(kind));
        ranges.push_back({kind.name, count, count});
    }
}

void RunReport::note_tick(const Simulation& simulation) {
    for (size_t kind = 0; kind < ranges.size(); ++kind) {
        const uint32_t count = population_of(simulation, static_cast<KindId>(kind));
        ranges[kind].lowest = std::min(ranges[kind].lowest, count);
        ranges[kind].highest = std::max(ranges[kind].highest, count);
        if (simulation.rules().kinds.rows[kind].is_agent) agent_ticks += count;
    }
    for (const Emission& emission : simulation.scene().emissions)
        ++emitted[emission.name][emission.values.empty() ? "" : emission.values[0].kind];
}

void print_report_json(const RunReport& report) {
    Json phases = Json::object();
    for (size_t phase = 0; phase < phase_names.size(); ++phase)
        phases[std::string(phase_names[phase])] = mean_phase_ms(report, phase);

    std::map<std::string, uint64_t> problems;
    for (const std::string_view name : problem_names) problems.emplace(name, 0);
    Json sites = Json::array();
    for (const auto& [problem_key, seen] : commonest_problems_first(report.counters)) {
        problems[name_of_problem(problem_key.problem)] += seen.count;
        sites.push_back({{"problem", name_of_problem(problem_key.problem)},
                         {"kind", problem_key.kind},
                         {"option", problem_key.option},
                         {"count", seen.count},
                         {"last_agent", seen.last_agent}});
    }

    Json ranges = Json::object();
    for (const PopulationRange& range : report.ranges)
        ranges[range.kind] = {{"lowest", range.lowest}, {"highest", range.highest}};

    Json json = {
        {"ticks", report.ticks},
        {"entities", report.gauges.entities},
        {"agents", report.gauges.agents},
        {"agent_ticks", report.agent_ticks},
        {"far_agents", report.gauges.far_agents},
        {"state_hash", hash_digits(report.state_hash)},
        {"cpu_seconds", to_millionths(report.cpu_seconds)},
        {"wall_seconds", to_millionths(report.wall_seconds)},
        {"tick_ms",
         {{"p50", tick_ms_at(report, 0.5)}, {"p99", tick_ms_at(report, 0.99)}, {"max", tick_ms_at(report, 1)}}},
        {"phases_ms", phases},
        {"serial_share", serial_share(report)},
        {"routes", report.counters.routes},
        {"routes_waiting", report.gauges.routes_waiting},
        {"thinks", report.counters.thinks},
        {"far_agent_ticks", report.counters.far_agent_ticks},
        {"far_thinks", report.counters.far_thinks},
        {"updates", report.counters.updates},
        {"sightings", report.counters.sightings},
        {"associations", report.associations},
        {"actions", report.counters.actions},
        {"population", report.gauges.population},
        {"population_range", ranges},
        {"emitted", report.emitted},
        {"problems", problems},
        {"problem_sites", sites},
    };
    if (report.profile) json["profile"] = profile_json(*report.profile);
    print_json(json);
}

void print_report_text(const RunReport& report) {
    std::cout << fmt::format("Simulated {} ({:.2f} s of the world's time) in {:.2f} s, with {:.2f} s of CPU.\n\n",
                             counted(report.tick_ms.size(), "tick"),
                             static_cast<double>(report.tick_ms.size()) / report.tick_rate, report.wall_seconds,
                             report.cpu_seconds)
              << fmt::format("World   {}, {}, state hash {}\n", counted(report.gauges.entities, "entity", "entities"),
                             counted(report.gauges.agents, "agent"), hash_digits(report.state_hash))
              << fmt::format("Minds   {}, {}, {} held\n", counted(report.counters.thinks, "think"),
                             counted(report.counters.sightings, "sighting"),
                             counted(report.associations, "association"));
    if (report.counters.far_thinks > 0)
        std::cout << fmt::format("Far     {} at the end, {}\n", counted(report.gauges.far_agents, "agent"),
                                 counted(report.counters.far_thinks, "think"));
    std::cout << fmt::format("Tick    median {:.3f} ms, p99 {:.3f} ms, longest {:.3f} ms\nPhases  ",
                             tick_ms_at(report, 0.5), tick_ms_at(report, 0.99), tick_ms_at(report, 1));
    for (size_t phase = 0; phase < phase_names.size(); ++phase)
        std::cout << fmt::format("{}{} {:.3f}", phase == 0 ? "" : ", ", phase_names[phase],
                                 mean_phase_ms(report, phase));
    std::cout << " ms a tick\n";
    print_population(report);
    print_counts("Actions that took effect", report.counters.actions);
    print_emitted(report);
    print_problems(report.counters);
    if (report.profile) print_profile(*report.profile);
}

}  // namespace hearsay::cli
