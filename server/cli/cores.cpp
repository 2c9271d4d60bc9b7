#include "cli/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <thread>

namespace hearsay::cli {
namespace {

/// Rounded down: a thread that the quota cannot feed stalls the whole tick.
std::optional<int> quota_of_group(const std::filesystem::path& group) {
    int64_t quota_us = 0;
    int64_t period_us = 0;
    if (std::ifstream version_2{group / "cpu.max"}) {
        version_2 >> quota_us >> period_us;
    } else {
        std::ifstream{group / "cpu.cfs_quota_us"} >> quota_us;
        std::ifstream{group / "cpu.cfs_period_us"} >> period_us;
    }
    if (quota_us <= 0 || period_us <= 0) return std::nullopt;
    return static_cast<int>(std::clamp<int64_t>(quota_us / period_us, 1, CPU_SETSIZE));
}

}  // namespace

std::optional<int> quota_cores(const std::string& root) {
    const std::filesystem::path top(root);
    std::optional<int> tightest;
    std::ifstream memberships(top / "proc/self/cgroup");
    // Each line is ID:CONTROLLERS:PATH. Version 2 has one line, with no controllers.
    for (std::string id, controllers, path; std::getline(memberships, id, ':') &&
                                            std::getline(memberships, controllers, ':') &&
                                            std::getline(memberships, path);) {
        if (!controllers.empty() && ("," + controllers + ",").find(",cpu,") == std::string::npos) continue;
        const std::filesystem::path mount = top / "sys/fs/cgroup" / controllers;
        for (auto group = std::filesystem::path(path).relative_path();; group = group.parent_path()) {
            if (const auto cores = quota_of_group(mount / group))
                tightest = std::min(*cores, tightest.value_or(*cores));
            if (group.empty()) break;
        }
    }
    return tightest;
}

int usable_cores() {
    cpu_set_t allowed;
    const int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                          ? CPU_COUNT(&allowed)
                          : std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
    return std::min(cores, quota_cores().value_or(cores));
}

}  // namespace hearsay::cli
