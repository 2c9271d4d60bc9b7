#include "store/pruning.hpp"

#include <algorithm>
#include <thread>

namespace hearsay::store {
namespace {

/// Repeats `sql`, one transaction each time, until it deletes no rows.
template <class... Values>
void delete_in_batches(const Database& database, const char* sql, const Values&... values) {
    for (bool has_more = true; has_more; std::this_thread::yield()) {
        database.transaction([&] {
            database.run(sql, values...);
            has_more = database.number("SELECT changes()") > 0;
        });
    }
}

}  // namespace

std::vector<int64_t> surplus_snapshots(std::vector<SnapshotInfo> all, Retention retention) {
    std::erase_if(all, [](const SnapshotInfo& snapshot) { return !snapshot.damage.empty(); });
    std::vector<int64_t> surplus;
    const SnapshotInfo* last_kept = nullptr;
    for (size_t at = 0; at + 2 < all.size(); ++at) {
        const SnapshotInfo& one = all[at];
        const SnapshotInfo& next = all[at + 1];
        const bool is_too_old = next.tick <= all.back().tick - retention.window;
        // Keep snapshots at version changes: a replay is exact only within one simulation version.
        const bool is_too_close = last_kept != nullptr && one.tick - last_kept->tick < retention.spacing &&
                                  last_kept->simulation_version == next.simulation_version;
        if (is_too_old || is_too_close) {
            surplus.push_back(one.id);
        } else {
            last_kept = &one;
        }
    }
    return surplus;
}

void prune(const Database& database, Retention retention, const OnBadPage& on_bad_page) {
    int64_t first_needed = 0;
    database.transaction([&] {
        for (const int64_t id : surplus_snapshots(list_snapshots(database), retention))
            database.run("UPDATE snapshots SET parts = NULL WHERE id = ?", id);
        first_needed = database.number(
            "SELECT min(first_batch) FROM snapshots WHERE parts NOT NULL AND id NOT IN (SELECT snapshot FROM damage)");
    });
    clear_unfinished(database, on_bad_page);
    try {
        // Newest first, so that a corrupt page blocks only the deletion of nearby and older rows.
        delete_in_batches(database,
                          "DELETE FROM journal WHERE batch IN "
                          "(SELECT batch FROM journal WHERE batch < ? ORDER BY batch DESC LIMIT 512)",
                          first_needed);
    } catch (const CorruptionError& damage) {
        on_bad_page(std::string("some old journal is damaged, and is left as it is: ") + damage.what());
    }
}

void clear_unfinished(const Database& database, const OnBadPage& on_bad_page) {
    std::vector<SnapshotInfo> unfinished;
    database.transaction([&] {
        for (Query row = database.query("SELECT id, tick FROM snapshots WHERE parts IS NULL"); row.next();)
            unfinished.push_back({.id = row.number(0), .tick = row.number(1)});
    });
    for (const SnapshotInfo& snapshot : unfinished) {
        try {
            delete_in_batches(database,
                              "DELETE FROM parts WHERE rowid IN (SELECT rowid FROM parts WHERE snapshot = ? LIMIT 16)",
                              snapshot.id);
            database.transaction([&] {
                database.run("DELETE FROM snapshots WHERE id = ?", snapshot.id);
                database.run("DELETE FROM damage WHERE snapshot = ?", snapshot.id);
            });
        } catch (const CorruptionError& damage) {
            database.transaction([&] {
                database.run("UPDATE snapshots SET parts = 0 WHERE id = ?", snapshot.id);
                database.run("REPLACE INTO damage VALUES (?, ?)", snapshot.id, std::string_view(damage.what()));
            });
            on_bad_page(snapshot.title() + " is damaged, and is left as it is: " + damage.what());
        }
    }
}

}  // namespace hearsay::store
