#include "sim/workers.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <optional>

namespace hearsay {

struct Workers::Arena {
    explicit Arena(int threads) : arena(threads) {
        // Unless told, oneTBB starts no more threads than there are cores.
        if (threads > tbb::info::default_concurrency())
            allowance.emplace(tbb::global_control::max_allowed_parallelism, static_cast<size_t>(threads));
    }

    std::optional<tbb::global_control> allowance;
    tbb::task_arena arena;
};

Workers::Workers(int threads)
    : count_(static_cast<size_t>(std::max(threads, 1))), arena_(std::make_unique<Arena>(std::max(threads, 1))) {}

Workers::~Workers() = default;

void Workers::for_ranges(size_t size, size_t grain, const RangeTask& task) const {
    if (count_ == 1 || size <= grain) {
        if (size > 0) task(0, size, 0);
        return;
    }
    arena_->arena.execute([&] {
        tbb::parallel_for(tbb::blocked_range<size_t>(0, size, grain), [&](const tbb::blocked_range<size_t>& range) {
            task(range.begin(), range.end(), static_cast<size_t>(tbb::this_task_arena::current_thread_index()));
        });
    });
}

void Workers::run(const std::function<void()>& work) const { arena_->arena.execute(work); }

}  // namespace hearsay
