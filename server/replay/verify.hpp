#pragma once

#include "replay/history.hpp"

namespace hearsay::replay {

/// The result of verifying a span of the history.
struct VerifyResult {
    Span ran;  ///< From the starting snapshot to the tick where it stopped.
    uint64_t commands = 0, reloads = 0;
    uint64_t hashes_checked = 0, snapshots_checked = 0;
    uint64_t state_hash = 0;  ///< At `ran.last`.

    std::optional<Tick> first_mismatch;
    Tick last_agreed = 0;
    std::string fault;  ///< Why verification failed, or empty.
};

/// Determinism check (desync detection): replays the span and compares it with each journal hash and snapshot. Stops at
/// the first mismatch.
VerifyResult verify(const History& history, Span span);

}  // namespace hearsay::replay
