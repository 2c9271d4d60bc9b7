#include "sim/runtime.hpp"

#include "sim/scheduling/worker_scratch.hpp"

namespace hearsay {

Runtime::Runtime(int threads, std::pmr::memory_resource& allocator)
    : jobs_(threads), allocator_(allocator), scratch_(std::make_unique<ScratchPool<WorkerScratch>>()) {}

Runtime::~Runtime() = default;

void Runtime::trim() const { scratch_->trim(); }

}  // namespace hearsay
