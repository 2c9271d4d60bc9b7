#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/simulation.hpp"
#include "store/commit_mark.hpp"
#include "store/errors.hpp"
#include "store/folder.hpp"
#include "store/read_only_store.hpp"

namespace hearsay::store {

struct SnapshotInfo {
    int64_t id = 0;
    Tick tick = 0;
    uint64_t first_batch = 0;  ///< The first journal batch after it.
    uint32_t simulation_version = 0;
    WallTime taken_at;
    size_t parts = 0;
    std::string damage;  ///< The corruption that recovery or pruning found, or empty.

    /// "snapshot 3 (tick 2400)".
    std::string title() const;
};

/// The complete snapshots, oldest first.
std::vector<SnapshotInfo> list_snapshots(const Database& database);

/// One list of the records written by Recorder::put, by number.
std::map<uint64_t, std::string> read_records(const Database& database, const std::string& list);

/// A journal row: a compressed `saved::Batch`.
struct CompressedBatch {
    uint64_t number = 0;
    std::string data;
};

/// Read access to a store's snapshots and journal. It blocks no writer, so a live server may be using the store.
/// Every call may throw StoreError.
class StoreReader {
public:
    explicit StoreReader(const std::string& folder) : folder_(folder), store_(folder) {}

    const ReadOnlyStore& store() const { return store_; }

    /// Whether the end of the journal was lost with SQLite's write-ahead log.
    WalCheck check_wal() const;

    std::vector<SnapshotInfo> snapshots() const { return store_.read(list_snapshots); }

    /// The ticks that can be replayed, both ends included.
    struct Span {
        Tick first = 0, last = 0;
    };
    Span span() const;

    /// The latest that is not known to be damaged.
    std::optional<SnapshotInfo> snapshot_at_or_before(Tick tick) const;

    /// Restores under the saved rules, reusing `likely` if it has the same sources. Throws CorruptionError.
    std::unique_ptr<Simulation> restore(const SnapshotInfo& snapshot, std::shared_ptr<const Runtime> runtime,
                                        const WorldAsset* likely = nullptr) const;

    /// The next few journal batches, starting at `number`. Empty at the journal's end.
    std::vector<CompressedBatch> batches_from(uint64_t number) const;

    // Accurate to about half a second, by the recording machine's clock. Each returns nullopt past the journal's end.
    std::optional<WallTime> wall_time_at(Tick tick) const;
    std::optional<Tick> tick_at(WallTime time) const;

    /// Verifies every checksum, and describes each failure.
    std::vector<std::string> find_damage() const;

private:
    std::vector<std::string> compressed_parts(const SnapshotInfo& snapshot) const;

    std::string folder_;
    ReadOnlyStore store_;
};

}  // namespace hearsay::store
