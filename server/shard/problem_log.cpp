#include "shard/problem_log.hpp"

#include <fmt/core.h>

#include "core/ids.hpp"
#include "core/spelling.hpp"

namespace hearsay::shard {

std::vector<std::string> ProblemLog::lines_due(const Tally& tally, double now_s) {
    std::vector<std::string> lines;
    for (const auto& [site, seen] : tally.problems) {
        Logged& logged = logged_[site];
        if (seen.count == logged.count || now_s < logged.quiet_until_s) continue;
        lines.push_back(fmt::format("{}: {}{}, {} new; try `hearsay why {}`", problem_names[raw(site.problem)],
                                    printable(site.kind), site.option.empty() ? "" : " in " + printable(site.option),
                                    seen.count - logged.count, seen.last_agent));
        logged = {seen.count, now_s + quiet_s};
        if (lines.size() == most_lines) break;
    }
    return lines;
}

}  // namespace hearsay::shard
