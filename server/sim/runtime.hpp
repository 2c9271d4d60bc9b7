#pragma once

#include <memory>
#include <memory_resource>

#include "sim/scheduling/job_system.hpp"

namespace hearsay {

template <class Scratch>
class ScratchPool;
struct WorkerScratch;

/// What any number of worlds share: threads, scratch space and an allocator. Any thread may call it.
class Runtime {
public:
    /// `threads` counts the caller's. With 1, each world runs on the thread that calls it.
    /// Minds take their memory from `allocator`, which must be thread-safe and outlive every world and snapshot.
    explicit Runtime(int threads = 1, std::pmr::memory_resource& allocator = *std::pmr::new_delete_resource());
    ~Runtime();

    /// A handle to the threads. A host may also step its worlds on them.
    JobSystem jobs() const { return jobs_; }
    std::pmr::memory_resource& allocator() const { return allocator_; }
    ScratchPool<WorkerScratch>& scratch() const { return *scratch_; }

    /// Frees the scratch space that is not in use. It otherwise stays as large as the largest world has needed.
    void trim() const;

private:
    JobSystem jobs_;
    std::pmr::memory_resource& allocator_;
    std::unique_ptr<ScratchPool<WorkerScratch>> scratch_;
};

}  // namespace hearsay
