#include "store/salvage.hpp"

#include <algorithm>

#include "store/store_reader.hpp"

namespace hearsay::store {
namespace {

constexpr Blob lost_data{"lost"};

void salvage_snapshot(const Database& source, const Database& copy, const SnapshotInfo& snapshot) {
    for (Query row = source.query("SELECT number, data FROM parts WHERE snapshot = ?", snapshot.id); row.next();)
        copy.run("INSERT INTO parts VALUES (?, ?, ?)", snapshot.id, row.number(0), Blob{row.bytes(1)});
    copy.run("INSERT INTO snapshots VALUES (?, ?, ?, ?, ?, ?)", snapshot.id, snapshot.tick, snapshot.first_batch,
             snapshot.simulation_version, int64_t{snapshot.taken_at.time_since_epoch().count()}, snapshot.parts);
    if (!snapshot.damage.empty())
        copy.run("INSERT INTO damage VALUES (?, ?)", snapshot.id, std::string_view(snapshot.damage));
}

void salvage_journal(const Database& source, const Database& copy) {
    const int64_t first =
        copy.number("SELECT min(first_batch) FROM snapshots WHERE id NOT IN (SELECT snapshot FROM damage)");
    if (first == 0) throw StoreError("it has no sound snapshot");
    const int64_t last = source.number("SELECT max(batch) FROM journal");
    int64_t tick = 0, wall_ms = 0;
    // Look up each batch by key, since a scan would stop at the first corrupt page.
    for (int64_t batch = first; batch <= last; ++batch) {
        const auto insert = [&](Blob data) {
            copy.run("INSERT INTO journal VALUES (?, ?, ?, ?)", batch, tick, wall_ms, data);
        };
        try {
            Query row = source.query("SELECT tick, wall_ms, data FROM journal WHERE batch = ?", batch);
            if (!row.next()) throw CorruptionError("it is missing");
            tick = row.number(0);
            wall_ms = row.number(1);
            insert(row.bytes(2).empty() ? lost_data : Blob{row.bytes(2)});
        } catch (const CorruptionError&) {
            insert(lost_data);
        }
    }
}

void salvage_records(const Database& source, const Database& copy) {
    constexpr const char* insert = "REPLACE INTO records VALUES (?, ?, ?)";
    try {
        for (Query row = source.query("SELECT list, number, data FROM records"); row.next();)
            copy.run(insert, row.bytes(0), row.number(1), row.bytes(2).empty() ? lost_data : Blob{row.bytes(2)});
    } catch (const CorruptionError&) {
        copy.run(insert, std::string_view(saved_keys), int64_t{0}, lost_data);
    }
}

}  // namespace

void append_lost_batch(const Database& copy) {
    const int64_t batch = std::max(copy.number("SELECT max(batch) FROM journal") + 1,
                                   copy.number("SELECT max(first_batch) FROM snapshots WHERE parts NOT NULL"));
    copy.run("INSERT INTO journal VALUES (?, ?, ?, ?)", batch, copy.number("SELECT max(tick) FROM journal"),
             copy.number("SELECT max(wall_ms) FROM journal"), lost_data);
}

std::vector<std::string> salvage(const Database& source, const Database& copy) {
    std::vector<std::string> left_out;
    create_schema(copy, format_of(source));
    source.run("BEGIN");
    copy.run("UPDATE world SET id_lease = ?", source.number("SELECT id_lease FROM world"));
    for (const SnapshotInfo& snapshot : list_snapshots(source)) {
        try {
            copy.transaction([&] { salvage_snapshot(source, copy, snapshot); });
        } catch (const CorruptionError& damage) {
            left_out.push_back(snapshot.title() + " is damaged: " + damage.what());
        }
    }
    copy.transaction([&] {
        salvage_journal(source, copy);
        salvage_records(source, copy);
    });
    source.run("ROLLBACK");  // SQLite will not commit after meeting a corrupt page, even if it only read.
    return left_out;
}

}  // namespace hearsay::store
