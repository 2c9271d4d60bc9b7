#include "cli/control_groups.hpp"

#include <sched.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "core/limits.hpp"

namespace hearsay::cli {
namespace {

/// Rounded down, since one throttled thread stalls the whole tick.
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

/// Version 2 writes "max" for no limit, and version 1 a huge number.
std::optional<uint64_t> memory_of_group(const std::filesystem::path& group) {
    for (const char* file : {"memory.max", "memory.limit_in_bytes"})
        if (uint64_t bytes = 0; std::ifstream{group / file} >> bytes) return bytes;
    return std::nullopt;
}

/// The minimum of `limit_of` over this process's cgroup and its ancestors.
template <class Number>
std::optional<Number> tightest_limit(const std::string& root, const std::string& controller,
                                     std::optional<Number> (*limit_of)(const std::filesystem::path&)) {
    const std::filesystem::path top(root);
    std::optional<Number> tightest;
    std::ifstream memberships(top / "proc/self/cgroup");
    // Each line is ID:CONTROLLERS:PATH. Version 2 has one line, with no controllers.
    for (std::string id, controllers, path; std::getline(memberships, id, ':') &&
                                            std::getline(memberships, controllers, ':') &&
                                            std::getline(memberships, path);) {
        if (!controllers.empty() && ("," + controllers + ",").find("," + controller + ",") == std::string::npos)
            continue;
        const std::filesystem::path mount = top / "sys/fs/cgroup" / controllers;
        for (auto group = std::filesystem::path(path).relative_path();; group = group.parent_path()) {
            if (const auto limit = limit_of(mount / group)) tightest = std::min(*limit, tightest.value_or(*limit));
            if (group.empty()) break;
        }
    }
    return tightest;
}

}  // namespace

std::optional<int> quota_cores(const std::string& root) { return tightest_limit(root, "cpu", quota_of_group); }

uint64_t default_mind_bytes(const std::string& root) {
    constexpr uint64_t memory_per_mind_byte = 3;
    const uint64_t memory_bytes = tightest_limit(root, "memory", memory_of_group).value_or(UINT64_MAX);
    return std::min(Limits{}.mind_bytes, memory_bytes / memory_per_mind_byte);
}

}  // namespace hearsay::cli
