#pragma once

namespace hearsay::cli {

/// The lesser of this process's CPU affinity and its container's quota. oneTBB knows only the first.
int usable_cores();

}  // namespace hearsay::cli
