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
    uint64_t first_batch = 0;  ///< Where the journal goes on from it.
    uint32_t simulation_version = 0;
    WallTime taken_at;
    size_t parts = 0;
    std::string damage;  ///< What a recovery or pruning found wrong with it, if either did.

    /// "snapshot 3 (tick 2400)".
    std::string title() const;
};

/// The whole ones, oldest first.
std::vector<SnapshotInfo> list_snapshots(const Database& database);

/// One list of what Recorder::put was given, by number.
std::map<uint64_t, std::string> read_records(const Database& database, const std::string& list);

/// A row of the journal: a packed `saved::Batch`.
struct CompressedBatch {
    uint64_t number = 0;
    std::string data;
};

/// A store, to be read. It changes nothing and holds up nobody, so a server may be using the store meanwhile.
/// Everything throws StoreError.
class StoreReader {
public:
    explicit StoreReader(const std::string& folder) : folder_(folder), store_(folder) {}

    const ReadOnlyStore& store() const { return store_; }

    /// Whether the end of the journal was lost with SQLite's write-ahead log.
    WalCheck check_wal() const;

    std::vector<SnapshotInfo> snapshots() const { return store_.read(list_snapshots); }

    /// The ticks that can be run again, both ends included.
    struct Span {
        Tick first = 0, last = 0;
    };
    Span span() const;

    /// The latest that is not known to be damaged.
    std::optional<SnapshotInfo> snapshot_at_or_before(Tick tick) const;

    /// Under the rules that it was saved with, which are not loaded again if they are `likely`. Throws CorruptionError.
    std::unique_ptr<Simulation> restore(const SnapshotInfo& snapshot, std::shared_ptr<const Runtime> runtime,
                                        const WorldAsset* likely = nullptr) const;

    /// Some of the journal, from that batch on. Empty at its end.
    std::vector<CompressedBatch> batches_from(uint64_t number) const;

    // To within about half a second, by the clock of the machine that served. Each is empty past the journal's end.
    std::optional<WallTime> wall_time_at(Tick tick) const;
    std::optional<Tick> tick_at(WallTime time) const;

    /// Tests every checksum, and names what fails.
    std::vector<std::string> find_damage() const;

private:
    std::vector<std::string> compressed_parts(const SnapshotInfo& snapshot) const;

    std::string folder_;
    ReadOnlyStore store_;
};

}  // namespace hearsay::store
