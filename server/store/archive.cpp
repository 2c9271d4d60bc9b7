#include "store/archive.hpp"

#include <algorithm>

#include "store/codec/inputs.hpp"
#include "store/packing.hpp"
#include "store/snapshot.hpp"

namespace hearsay::store {
namespace {

WallTime wall_time_of(int64_t ms) { return WallTime(std::chrono::milliseconds(ms)); }

std::string unpack_named(std::string_view frame, const std::string& name) {
    try {
        return unpack(frame);
    } catch (const Damaged& damage) {
        throw Damaged(name + ": " + damage.what());
    }
}

std::string unpack_part(const std::vector<std::string>& parts, size_t number) {
    return unpack_named(parts[number], "part " + std::to_string(number));
}

}  // namespace

std::string SnapshotInfo::title() const {
    return "snapshot " + std::to_string(id) + " (tick " + std::to_string(tick) + ")";
}

std::vector<SnapshotInfo> list_snapshots(const Database& database) {
    std::vector<SnapshotInfo> all;
    for (Query row =
             database.query("SELECT id, tick, first_batch, simulation_version, wall_ms, parts, reason "
                            "FROM snapshots LEFT JOIN damage ON snapshot = id WHERE parts NOT NULL ORDER BY id");
         row.next();)
        all.push_back({row.number(0), row.number(1), row.count(2), static_cast<uint32_t>(row.number(3)),
                       wall_time_of(row.number(4)), row.count(5), std::string(row.bytes(6))});
    return all;
}

Archive::Span Archive::span() const {
    std::vector<SnapshotInfo> sound = snapshots();
    std::erase_if(sound, [](const SnapshotInfo& snapshot) { return !snapshot.damage.empty(); });
    if (sound.empty()) throw StoreError("the store has no sound snapshot");
    return {sound.front().tick,
            std::max(sound.back().tick, database_->number("SELECT tick FROM journal ORDER BY batch DESC LIMIT 1"))};
}

std::optional<SnapshotInfo> Archive::snapshot_at_or_before(Tick tick) const {
    std::optional<SnapshotInfo> latest;
    for (const SnapshotInfo& snapshot : snapshots())
        if (snapshot.tick <= tick && snapshot.damage.empty()) latest = snapshot;
    return latest;
}

std::vector<std::string> Archive::packed_parts(const SnapshotInfo& snapshot) const {
    std::vector<std::string> parts;
    database_->transaction([&] {
        if (database_->number("SELECT count(parts) FROM snapshots WHERE id = ?", snapshot.id) == 0)
            throw StoreError(snapshot.title() + " has just been pruned");
        Query row = database_->query("SELECT number, data FROM parts WHERE snapshot = ? ORDER BY number", snapshot.id);
        while (row.next() && row.count(0) == parts.size()) parts.emplace_back(row.bytes(1));
    });
    if (parts.size() < std::max<size_t>(snapshot.parts, 2))
        throw Damaged("part " + std::to_string(parts.size()) + " is missing");
    return parts;
}

std::unique_ptr<Simulation> Archive::restore(const SnapshotInfo& snapshot, int threads, const Blueprint* likely) const {
    const std::vector<std::string> parts = packed_parts(snapshot);
    saved::Manifest manifest;
    if (!manifest.ParseFromString(unpack_part(parts, 0)) || manifest.tick() != snapshot.tick ||
        manifest.first_batch() != snapshot.first_batch || manifest.parts() != parts.size())
        throw Damaged("its manifest does not match its row");
    return store::restore(
        read_rules(manifest.rules(), likely), parts.size() - 1,
        [&](size_t number) { return unpack_part(parts, number + 1); }, threads);
}

std::vector<PackedBatch> Archive::batches_from(uint64_t number) const {
    // A few at a time, since a long read would keep the server's write-ahead log from being reused.
    std::vector<PackedBatch> batches;
    for (Query row =
             database_->query("SELECT batch, data FROM journal WHERE batch >= ? ORDER BY batch LIMIT 256", number);
         row.next();)
        batches.push_back({row.count(0), std::string(row.bytes(1))});
    return batches;
}

std::optional<WallTime> Archive::wall_time_at(Tick tick) const {
    Query row = database_->query("SELECT wall_ms FROM journal WHERE tick >= ? ORDER BY batch LIMIT 1", tick);
    return row.next() ? std::optional(wall_time_of(row.number(0))) : std::nullopt;
}

std::optional<Tick> Archive::tick_at(WallTime time) const {
    const int64_t ms = time.time_since_epoch().count();
    Query row = database_->query("SELECT tick FROM journal WHERE wall_ms >= ? ORDER BY batch LIMIT 1", ms);
    return row.next() ? std::optional(row.number(0)) : std::nullopt;
}

std::map<uint64_t, std::string> Archive::records(const std::string& list) const {
    std::map<uint64_t, std::string> all;
    for (Query row = database_->query("SELECT number, data FROM records WHERE list = ?", list); row.next();)
        all[row.count(0)] =
            unpack_named(row.bytes(1), "record " + std::to_string(row.count(0)) + " of the " + list + " is damaged");
    return all;
}

std::vector<std::string> Archive::find_damage() const {
    std::vector<std::string> found;
    const auto test = [&](const std::string& name, const auto& read_it) {
        try {
            read_it();
        } catch (const Damaged& damage) {
            found.push_back(name + " is damaged: " + damage.what());
        }
    };
    for (const SnapshotInfo& snapshot : snapshots()) {
        test(snapshot.title(), [&] {
            const std::vector<std::string> parts = packed_parts(snapshot);
            for (size_t number = 0; number < parts.size(); ++number) unpack_part(parts, number);
        });
    }
    for (Query row = database_->query("SELECT 'batch ' || batch || ' of the journal', data FROM journal UNION ALL "
                                      "SELECT 'record ' || number || ' of the ' || list, data FROM records");
         row.next();)
        test(std::string(row.bytes(0)), [&] { unpack(row.bytes(1)); });
    return found;
}

}  // namespace hearsay::store
