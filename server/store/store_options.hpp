#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace hearsay::store {

class FolderLock;

enum class LogLevel : uint8_t { info, warning, error };

/// Times are the world's own, so a server that is stopped or paused loses no history.
struct StoreOptions {
    std::string folder;  ///< Empty for a world that is not saved.
    double snapshot_every_s = 60;
    double keep_history_s = 24 * 60 * 60;
    uint32_t keep_snapshots = 24;  ///< Spread over the kept history, beside the newest two.
    bool allow_drop = false;
    bool skip_damaged_journal = false;

    // Where given, a saved world that is another zone is refused.
    std::string zone_name;
    std::optional<uint32_t> zone_number;

    std::shared_ptr<const FolderLock> lock;  ///< On `folder`, if the caller has taken that already.

    bool shows_ids = false;  ///< Ids reach clients before they are saved, so a range of them is leased ahead.
    uint64_t max_unsaved_bytes = uint64_t{256} << 20U;

    /// Called from several threads.
    std::function<void(LogLevel, const std::string&)> log = [](LogLevel, const std::string&) {};
    /// Asked at each tick of a recovery.
    std::function<bool()> should_stop = [] { return false; };
};

}  // namespace hearsay::store
