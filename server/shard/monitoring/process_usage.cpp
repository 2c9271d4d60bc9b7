#include "shard/monitoring/process_usage.hpp"

#include <unistd.h>
#include <ctime>
#include <fstream>

namespace hearsay::shard {

ProcessUsage read_process_usage() {
    uint64_t mapped_pages = 0;
    uint64_t resident_pages = 0;
    std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
    return {static_cast<double>(std::clock()) / CLOCKS_PER_SEC,
            resident_pages * static_cast<uint64_t>(sysconf(_SC_PAGESIZE))};
}

}  // namespace hearsay::shard
