#include "cli/bake_hooks.hpp"

#include <fmt/core.h>

#include <chrono>
#include <optional>

#include "cli/output/logging.hpp"
#include "sim/scheduling/job_system.hpp"

namespace hearsay::cli {

BakeHooks bake_hooks_for(int threads) {
    using Clock = std::chrono::steady_clock;
    const auto in_parallel = [threads](size_t parts, const std::function<void(size_t)>& work) {
        const JobSystem jobs(threads);
        jobs.as_parallel_for()(parts, work);
    };
    const auto report = [due = std::optional<Clock::time_point>()](const BakeProgress& progress) mutable {
        constexpr std::chrono::seconds interval{5};
        if (progress.is_finished || (due && Clock::now() < *due)) return;
        if (due) print_progress(fmt::format("baking the level: {} of {} tiles", progress.baked, progress.to_bake));
        due = Clock::now() + interval;
    };
    return {in_parallel, report};
}

}  // namespace hearsay::cli
