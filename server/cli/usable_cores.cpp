#include "cli/usable_cores.hpp"

#include <sched.h>

#include <algorithm>
#include <thread>

#include "cli/control_groups.hpp"

namespace hearsay::cli {

int usable_cores() {
    cpu_set_t allowed;
    const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                          ? CPU_COUNT(&allowed)
                          : std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    return std::min(cores, quota_cores().value_or(cores));
}

}  // namespace hearsay::cli
