#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/counters.hpp"

namespace hearsay::shard {

/// Rate-limited logging of agents' problems: each at most once a minute, and only a few lines per call.
class ProblemLog {
public:
    static constexpr double quiet_s = 60;
    static constexpr size_t max_lines = 3;

    std::vector<std::string> lines_due(const SimCounters& counters, double now_s);

private:
    struct Logged {
        uint64_t count = 0;
        double quiet_until_s = 0;
    };
    std::map<ProblemKey, Logged> logged_;
};

}  // namespace hearsay::shard
