#include "sim/scheduling/job_system.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <chrono>
#include <optional>

#include "core/math/float_mode.hpp"

namespace hearsay {

struct JobSystem::Arena {
    explicit Arena(int threads) : arena(threads) {
        // Unless told, oneTBB starts no more threads than there are cores.
        if (threads > tbb::info::default_concurrency())
            allowance.emplace(tbb::global_control::max_allowed_parallelism, static_cast<size_t>(threads));
    }

    std::optional<tbb::global_control> allowance;
    tbb::task_arena arena;
};

JobSystem::JobSystem(int threads)
    : count_(static_cast<size_t>(std::max(threads, 1))), arena_(std::make_shared<Arena>(std::max(threads, 1))) {}

void JobSystem::for_ranges(size_t size, size_t grain, const RangeTask& task) const {
    if (size <= grain) {
        if (size > 0) task(0, size, 0);
        return;
    }
    const auto started = std::chrono::steady_clock::now();
    if (count_ == 1) {
        task(0, size, 0);
    } else {
        run([&] {
            tbb::parallel_for(tbb::blocked_range<size_t>(0, size, grain), [&](const tbb::blocked_range<size_t>& range) {
                const FloatModeGuard float_mode;
                task(range.begin(), range.end(), static_cast<size_t>(tbb::this_task_arena::current_thread_index()));
            });
        });
    }
    shared_seconds_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
}

ParallelFor JobSystem::as_parallel_for() const {
    return [this](size_t parts, const std::function<void(size_t)>& work) {
        for_ranges(parts, 1, [&](size_t first, size_t last, size_t /*worker*/) {
            for (size_t part = first; part < last; ++part) work(part);
        });
    };
}

void JobSystem::run(const std::function<void()>& work) const {
    const FloatModeGuard float_mode;  // An arena gives its workers the mode of the thread that first used it.
    // Without isolation, a thread that waits for this work could steal another world's tick, or a second task with the
    // worker number of one that it has not finished.
    arena_->arena.execute([&] { tbb::this_task_arena::isolate(work); });
}

}  // namespace hearsay
