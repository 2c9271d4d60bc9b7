#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace hearsay::store {

class FolderLock;

enum class LogLevel : uint8_t { info, warning, error };

/// Times are simulation time, so a server that is stopped or paused loses no history.
struct StoreOptions {
    std::string folder;  ///< Empty for a world that is not saved.
    double snapshot_every_s = 60;
    double keep_history_s = 24 * 60 * 60;
    uint32_t keep_snapshots = 24;  ///< Spread over the kept history, in addition to the newest two.
    bool allow_drop = false;
    bool skip_damaged_journal = false;

    // If set, a store that belongs to another zone is refused.
    std::string zone_name;
    std::optional<uint32_t> zone_number;

    std::shared_ptr<const FolderLock> lock;  ///< The lock on `folder`, if the caller already holds it.

    bool shows_ids = false;  ///< Ids reach clients before they are saved, so lease a range of them ahead.
    uint64_t max_unsaved_bytes = uint64_t{256} << 20U;

    /// Called from several threads.
    std::function<void(LogLevel, const std::string&)> log = [](LogLevel, const std::string&) {};
    /// Polled at each tick of a recovery.
    std::function<bool()> should_stop = [] { return false; };
};

}  // namespace hearsay::store
