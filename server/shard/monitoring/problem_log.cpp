#include "shard/monitoring/problem_log.hpp"

#include <fmt/core.h>

#include "core/ids.hpp"
#include "core/text/user_text.hpp"

namespace hearsay::shard {

std::vector<std::string> ProblemLog::lines_due(const SimCounters& counters, double now_s) {
    std::vector<std::string> lines;
    for (const auto& [problem_key, seen] : counters.problems) {
        Logged& logged = logged_[problem_key];
        if (seen.count == logged.count || now_s < logged.quiet_until_s) continue;
        const std::string advice = seen.last_agent == 0 ? "" : fmt::format("; try `hearsay why {}`", seen.last_agent);
        lines.push_back(fmt::format("{}: {}{}, {} new{}", problem_names[raw(problem_key.problem)],
                                    printable(problem_key.kind),
                                    problem_key.option.empty() ? "" : " in " + printable(problem_key.option),
                                    seen.count - logged.count, advice));
        logged = {seen.count, now_s + quiet_s};
        if (lines.size() == max_lines) break;
    }
    return lines;
}

}  // namespace hearsay::shard
