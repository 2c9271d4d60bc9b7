#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "core/parallel_for.hpp"

namespace hearsay {

/// The job system: a handle to a thread pool. Copies share the threads, and may be used at the same time; one copy
/// serves one caller at a time. It keeps oneTBB's headers, which are slow to compile, out of other files.
class JobSystem {
public:
    using RangeTask = std::function<void(size_t first, size_t last, size_t worker)>;

    explicit JobSystem(int threads);

    size_t count() const { return count_; }

    /// Covers [0, size) in ranges of about `grain`. Tasks of one call that overlap in time have different `worker`
    /// numbers, below `count`.
    /// A task that runs on another thread has the default floating-point mode.
    void for_ranges(size_t size, size_t grain, const RangeTask& task) const;

    ParallelFor as_parallel_for() const;

    /// The time that this copy has spent in parallel work, or in work that more threads would make parallel.
    double shared_seconds() const { return shared_seconds_; }

    void run(const std::function<void()>& work) const;

private:
    struct Arena;
    size_t count_;
    std::shared_ptr<Arena> arena_;
    mutable double shared_seconds_ = 0;
};

}  // namespace hearsay
