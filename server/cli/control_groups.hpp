#pragma once

#include <cstdint>
#include <optional>
#include <string>

/// Container resource limits, from cgroups v1 or v2. Each uses the tightest limit of this process's cgroup and its
/// ancestors. `root` is the folder that holds proc/ and sys/.
namespace hearsay::cli {

/// The CPU quota, in whole cores and at least 1.
std::optional<int> quota_cores(const std::string& root = "/");

/// A third of the memory limit, capped at the default limit on minds. The rest is for a snapshot's copy of the minds,
/// and for bodies, the map and clients.
uint64_t default_mind_bytes(const std::string& root = "/");

}  // namespace hearsay::cli
