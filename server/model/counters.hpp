#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace hearsay {

/// Runtime symptoms of faulty rules, counted for reports.
enum class Problem : uint8_t {
    dithering,
    stuck,
    failing,
    nothing_to_do,
    nan_input,
    spawn_over_limit,
    broken_chain,
    unreachable_task,
    effects_cut_short,
    jitter,
    jammed
};
constexpr std::array<std::string_view, 11> problem_names = {"dithering",
                                                            "stuck",
                                                            "failing",
                                                            "nothing_to_do",
                                                            "not_a_number",
                                                            "spawn_over_limit",
                                                            "broken_chain",
                                                            "unreachable_task",
                                                            "effects_cut_short",
                                                            "jitter",
                                                            "jammed"};

struct ProblemKey {
    Problem problem{};
    std::string kind;    ///< For a problem with a task, its role.
    std::string option;  ///< `behavior.option`, or the task, or empty.

    auto operator<=>(const ProblemKey&) const = default;
};

struct ProblemCount {
    uint64_t count = 0;
    uint64_t last_agent = 0;  ///< The id of one to ask `why` about.
};

enum class Phase : uint8_t { think, route, move, resolve, publish, witness };
constexpr std::array<std::string_view, 6> phase_names = {"think", "route", "move", "resolve", "publish", "witness"};

/// Running totals since the simulation was made. They only grow, also across a reload.
struct SimCounters {
    uint64_t thinks = 0;
    uint64_t far_thinks = 0;       ///< Those of `thinks` that far agents did.
    uint64_t far_agent_ticks = 0;  ///< The far agents, summed over ticks.
    uint64_t updates = 0;          ///< Visits of the move phase to one entity.
    uint64_t sightings = 0;
    uint64_t routes = 0;
    uint64_t path_work = 0;
    std::map<std::string, uint64_t> actions;
    std::map<ProblemKey, ProblemCount> problems;
    std::array<double, phase_names.size()> phase_seconds{};  ///< Measured for reports; nothing is decided by it.
    double shared_seconds = 0;                               ///< The part of that time that runs in parallel.
};

/// Current values, for metrics.
struct SimGauges {
    uint64_t entities = 0;
    uint64_t agents = 0;
    uint64_t far_agents = 0;
    uint64_t routes_waiting = 0;
    std::map<std::string, uint64_t> population;  ///< By exact kind.
};

}  // namespace hearsay
