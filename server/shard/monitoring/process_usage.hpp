#pragma once

#include <cstdint>

namespace hearsay::shard {

/// What this process has taken from the machine.
struct ProcessUsage {
    double cpu_seconds = 0;
    uint64_t resident_bytes = 0;
};

ProcessUsage read_process_usage();

}  // namespace hearsay::shard
