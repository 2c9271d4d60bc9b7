#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/ids.hpp"
#include "model/counters.hpp"
#include "sim/api/profile.hpp"

namespace hearsay::cli {

/// The lowest and highest population of one kind during the run.
struct PopulationRange {
    std::string kind;
    uint32_t lowest = 0, highest = 0;
};

/// The results of `hearsay run`.
struct RunReport {
    Tick ticks = 0;  ///< The world's tick count at the end.
    int tick_rate = 1;
    SimGauges gauges;
    SimCounters counters;
    uint64_t associations = 0;
    uint64_t agent_ticks = 0;  ///< The agents that there were, summed over the ticks of this run.
    uint64_t state_hash = 0;
    double cpu_seconds = 0, wall_seconds = 0;
    std::vector<float> tick_ms;           ///< Duration of each tick of this run, sorted.
    std::vector<PopulationRange> ranges;  ///< By KindId.
    /// Counts by event name, then by the kind of its first value (empty if that is not an entity).
    std::map<std::string, std::map<std::string, uint64_t>> emitted;
    std::optional<Profile> profile;

    /// Before the first tick.
    void note_start(const Simulation& simulation);
    void note_tick(const Simulation& simulation);
};

void print_report_json(const RunReport& report);
void print_report_text(const RunReport& report);

}  // namespace hearsay::cli
