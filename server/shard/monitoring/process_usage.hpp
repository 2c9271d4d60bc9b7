#pragma once

#include <cstdint>

namespace hearsay::shard {

/// This process's CPU time and resident memory.
struct ProcessUsage {
    double cpu_seconds = 0;
    uint64_t resident_bytes = 0;
};

ProcessUsage read_process_usage();

}  // namespace hearsay::shard
