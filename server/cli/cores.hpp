#pragma once

#include <optional>
#include <string>

namespace hearsay::cli {

/// The lesser of this process's CPU affinity and its container's quota. oneTBB knows only the first.
int usable_cores();

/// The tightest CPU quota on this process's control group or one above it, in whole cores and at least 1.
/// `root` is the folder that holds proc/ and sys/.
std::optional<int> quota_cores(const std::string& root = "/");

}  // namespace hearsay::cli
