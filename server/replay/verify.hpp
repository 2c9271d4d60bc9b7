#pragma once

#include "replay/history.hpp"

namespace hearsay::replay {

/// What running a stretch again showed.
struct VerifyResult {
    Span ran;  ///< From the snapshot that it had to start at, to where it stopped.
    uint64_t commands = 0, reloads = 0;
    uint64_t hashes_checked = 0, snapshots_checked = 0;
    uint64_t state_hash = 0;  ///< Where it stopped.

    std::optional<Tick> first_mismatch;
    Tick last_agreed = 0;
    std::string fault;  ///< Why the stretch is not shown to be as it was recorded, or empty.
};

/// Holds the replay to each of the journal's hashes and to each snapshot that it passes, and stops at the first fault.
VerifyResult verify(const History& history, Span span);

}  // namespace hearsay::replay
