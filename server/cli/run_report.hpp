#pragma once

#include <vector>

#include "core/ids.hpp"
#include "model/tally.hpp"

namespace hearsay::cli {

/// What `hearsay run` found.
struct RunReport {
    Tick ticks = 0;  ///< The world's count at the end.
    int tick_rate = 1;
    Census census;
    Tally tally;
    uint64_t associations = 0;
    uint64_t state_hash = 0;
    double cpu_seconds = 0, wall_seconds = 0;
    std::vector<float> tick_ms;  ///< Of each tick that this run made, sorted.
};

void print_report_json(const RunReport& report);
void print_report_text(const RunReport& report);

}  // namespace hearsay::cli
