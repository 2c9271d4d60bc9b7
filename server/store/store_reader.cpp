#include "store/store_reader.hpp"

#include <algorithm>

#include "store/codec/inputs.hpp"
#include "store/compression.hpp"
#include "store/snapshot.hpp"

namespace hearsay::store {
namespace {

WallTime wall_time_of(int64_t ms) { return WallTime(std::chrono::milliseconds(ms)); }

std::string decompress_named(std::string_view frame, const std::string& name) {
    try {
        return decompress(frame);
    } catch (const CorruptionError& damage) {
        throw CorruptionError(name + ": " + damage.what());
    }
}

std::string decompress_part(const std::vector<std::string>& parts, size_t number) {
    return decompress_named(parts[number], "part " + std::to_string(number));
}

std::vector<std::string> read_parts(const Database& database, const SnapshotInfo& snapshot) {
    std::vector<std::string> parts;
    database.transaction([&] {
        if (database.number("SELECT count(parts) FROM snapshots WHERE id = ?", snapshot.id) == 0)
            throw StoreError(snapshot.title() + " has just been pruned");
        Query row = database.query("SELECT number, data FROM parts WHERE snapshot = ? ORDER BY number", snapshot.id);
        while (row.next() && row.count(0) == parts.size()) parts.emplace_back(row.bytes(1));
    });
    return parts;
}

/// The first column of the first row, if there is one.
std::optional<int64_t> first_number(const ReadOnlyStore& store, const char* sql, int64_t value) {
    return store.read([&](const Database& database) {
        Query row = database.query(sql, value);
        return row.next() ? std::optional(row.number(0)) : std::nullopt;
    });
}

void note_if_damaged(std::vector<std::string>& found, const std::string& name, const std::function<void()>& read_it) {
    try {
        read_it();
    } catch (const CorruptionError& damage) {
        found.push_back(name + " is damaged: " + damage.what());
    }
}

std::vector<std::string> find_damaged_rows(const Database& database) {
    std::vector<std::string> found;
    for (Query row = database.query("SELECT 'batch ' || batch || ' of the journal', data FROM journal UNION ALL "
                                    "SELECT 'record ' || number || ' of the ' || list, data FROM records");
         row.next();)
        note_if_damaged(found, std::string(row.bytes(0)), [&] { decompress(row.bytes(1)); });
    return found;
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

std::map<uint64_t, std::string> read_records(const Database& database, const std::string& list) {
    std::map<uint64_t, std::string> all;
    for (Query row = database.query("SELECT number, data FROM records WHERE list = ?", list); row.next();)
        all[row.count(0)] = decompress_named(
            row.bytes(1), "record " + std::to_string(row.count(0)) + " of the " + list + " is damaged");
    return all;
}

WalCheck StoreReader::check_wal() const {
    return store_.read([&](const Database& database) { return store::check_wal(database, folder_); });
}

StoreReader::Span StoreReader::span() const {
    std::vector<SnapshotInfo> sound = snapshots();
    std::erase_if(sound, [](const SnapshotInfo& snapshot) { return !snapshot.damage.empty(); });
    if (sound.empty()) throw StoreError("the store has no sound snapshot");
    const Tick journal_end = store_.read([](const Database& database) {
        return database.number("SELECT tick FROM journal ORDER BY batch DESC LIMIT 1");
    });
    return {sound.front().tick, std::max(sound.back().tick, journal_end)};
}

std::optional<SnapshotInfo> StoreReader::snapshot_at_or_before(Tick tick) const {
    std::optional<SnapshotInfo> latest;
    for (const SnapshotInfo& snapshot : snapshots())
        if (snapshot.tick <= tick && snapshot.damage.empty()) latest = snapshot;
    return latest;
}

std::vector<std::string> StoreReader::compressed_parts(const SnapshotInfo& snapshot) const {
    std::vector<std::string> parts =
        store_.read([&](const Database& database) { return read_parts(database, snapshot); });
    if (parts.size() < std::max<size_t>(snapshot.parts, 2))
        throw CorruptionError("part " + std::to_string(parts.size()) + " is missing");
    return parts;
}

std::unique_ptr<Simulation> StoreReader::restore(const SnapshotInfo& snapshot, std::shared_ptr<const Runtime> runtime,
                                                 const WorldAsset* likely) const {
    const std::vector<std::string> parts = compressed_parts(snapshot);
    saved::Manifest manifest;
    if (!manifest.ParseFromString(decompress_part(parts, 0)) || manifest.tick() != snapshot.tick ||
        manifest.first_batch() != snapshot.first_batch || manifest.parts() != parts.size())
        throw CorruptionError("its manifest does not match its row");
    return store::restore(
        read_rules(manifest.rules(), likely), parts.size() - 1,
        [&](size_t number) { return decompress_part(parts, number + 1); }, std::move(runtime));
}

std::vector<CompressedBatch> StoreReader::batches_from(uint64_t number) const {
    // A few at a time, since a long read would keep the server's write-ahead log from being reused.
    return store_.read([&](const Database& database) {
        std::vector<CompressedBatch> batches;
        for (Query row =
                 database.query("SELECT batch, data FROM journal WHERE batch >= ? ORDER BY batch LIMIT 256", number);
             row.next();)
            batches.push_back({row.count(0), std::string(row.bytes(1))});
        return batches;
    });
}

std::optional<WallTime> StoreReader::wall_time_at(Tick tick) const {
    const auto ms = first_number(store_, "SELECT wall_ms FROM journal WHERE tick >= ? ORDER BY batch LIMIT 1", tick);
    return ms ? std::optional(wall_time_of(*ms)) : std::nullopt;
}

std::optional<Tick> StoreReader::tick_at(WallTime time) const {
    return first_number(store_, "SELECT tick FROM journal WHERE wall_ms >= ? ORDER BY batch LIMIT 1",
                        time.time_since_epoch().count());
}

std::vector<std::string> StoreReader::find_damage() const {
    std::vector<std::string> found;
    for (const SnapshotInfo& snapshot : snapshots()) {
        note_if_damaged(found, snapshot.title(), [&] {
            const std::vector<std::string> parts = compressed_parts(snapshot);
            for (size_t number = 0; number < parts.size(); ++number) decompress_part(parts, number);
        });
    }
    std::ranges::move(store_.read(find_damaged_rows), std::back_inserter(found));
    return found;
}

}  // namespace hearsay::store
