#include "store/recovery.hpp"

#include <ranges>

#include "core/math/float_mode.hpp"
#include "core/text/user_text.hpp"
#include "sim/loading/reload_losses.hpp"
#include "sim/loading/reload_plan.hpp"
#include "sim/sim_state.hpp"
#include "sim/version.hpp"
#include "store/codec/inputs.hpp"
#include "store/compression.hpp"
#include "store/playback.hpp"

namespace hearsay::store {
namespace {

class Recovery {
public:
    explicit Recovery(const StoreOptions& options)
        : options_(options), reader_(options.folder), where_("'" + printable(options.folder) + "'") {}

    Recovered run(const WorldAsset& current_asset, const SimulationOptions& given) {
        check_wal();
        const uint64_t last_batch = number("SELECT max(batch) FROM journal");
        result_.is_new = reader_.snapshots().empty() && last_batch == 0;
        if (result_.is_new) {
            result_.simulation = std::make_unique<Simulation>(current_asset, given);
        } else {
            resume(current_asset, given, last_batch);
        }
        if (!result_.wal.damage.empty())
            result_.repairs.id_lease = result_.wal.id_lease_after(
                std::max(result_.simulation->state().world.last_id, number("SELECT id_lease FROM world")));
        return std::move(result_);
    }

private:
    uint64_t number(const char* sql) const {
        return reader_.store().read([&](const Database& it) { return static_cast<uint64_t>(it.number(sql)); });
    }

    void check_wal() {
        result_.wal = reader_.check_wal();
        if (result_.wal.damage.empty()) return;
        give_up(result_.wal.damage);
        // A truncated WAL may overlay stale pages on a file that a checkpoint has already advanced.
        if (number("SELECT count(*) FROM pragma_quick_check WHERE quick_check != 'ok'") > 0)
            throw StoreError("in " + where_ +
                             ", world.db does not fit what is left of world.db-wal; restore a backup, " +
                             "or see what 'hearsay backup' can still copy");
    }

    void resume(const WorldAsset& current_asset, const SimulationOptions& given, uint64_t last_batch) {
        const auto start = std::chrono::steady_clock::now();
        const SnapshotInfo snapshot = restore_newest_sound(current_asset, runtime_for(given));
        if (const uint64_t seed = result_.simulation->state().seed; given.seed.value_or(seed) != seed)
            throw StoreError("the world in " + where_ + " has the seed " + std::to_string(seed) +
                             ", which cannot change");
        const PlaybackReport report = run_journal(snapshot);
        refuse_another_zone();
        warn_if_inexact(report);
        check_rules(current_asset);
        check_records();
        result_.snapshot_tick = snapshot.tick;
        result_.next_batch = std::max(last_batch + 1, snapshot.first_batch);
        result_.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        options_.log(LogLevel::info, "resumed at tick " + std::to_string(result_.simulation->scene().tick) + " from " +
                                         snapshot.title() + " in " + where_);
    }

    SnapshotInfo restore_newest_sound(const WorldAsset& current_asset, const std::shared_ptr<const Runtime>& runtime) {
        const std::vector<SnapshotInfo> all = reader_.snapshots();
        for (const SnapshotInfo& snapshot : std::views::reverse(all)) {
            try {
                result_.simulation = reader_.restore(snapshot, runtime, &current_asset);
                if (!snapshot.damage.empty()) result_.repairs.snapshot_damage[snapshot.id] = "";
                return snapshot;
            } catch (const CorruptionError& damage) {
                options_.log(LogLevel::error, snapshot.title() + " in " + where_ +
                                                  " is damaged, and is left as it is: " + damage.what());
                result_.repairs.snapshot_damage[snapshot.id] = damage.what();
            }
        }
        throw StoreError(where_ + " has no sound snapshot; restore a backup");
    }

    PlaybackReport run_journal(const SnapshotInfo& snapshot) {
        PlaybackOptions how;
        how.on_damage = [&](const std::string& damage) {
            give_up(damage);
            result_.is_exact = false;
        };
        how.on_lost_transfer = how.on_damage;
        Playback playback(reader_, snapshot, *result_.simulation, how);
        while (playback.step())
            if (options_.should_stop()) throw RecoveryStopped();
        return playback.report();
    }

    void give_up(const std::string& damage) {
        if (!options_.skip_damaged_journal)
            throw StoreError("in " + where_ + ", " + damage +
                             "; restore a backup, or go on without what it held with --skip-damaged-journal");
        options_.log(LogLevel::error, damage + "; what it held is lost");
        result_.repairs.renews_history = true;
    }

    void check_records() {
        const auto find_damaged = [](const Database& database) {
            std::vector<std::tuple<std::string, int64_t, std::string>> found;
            for (Query row = database.query("SELECT list, number, data FROM records"); row.next();) {
                try {
                    decompress(row.bytes(2));
                } catch (const CorruptionError& damage) {
                    found.emplace_back(row.bytes(0), row.number(1), damage.what());
                }
            }
            return found;
        };
        for (const auto& [list, record, damage] : reader_.store().read(find_damaged)) {
            give_up("record " + std::to_string(record) + " of the " + printable(list) + " is damaged: " + damage);
            result_.repairs.damaged_records.emplace_back(list, record);
        }
    }

    /// Call after replaying the journal, which may be where the world became a zone.
    void refuse_another_zone() const {
        const SimState& state = result_.simulation->state();
        const ZoneIdentity& self = state.transfer_state.self;
        if (state.transfer_state.is_zone() && !options_.zone_name.empty() && options_.zone_name != self.name)
            throw StoreError("in " + where_ + ", the saved world is the zone '" + printable(self.name) +
                             "', and cannot become '" + options_.zone_name + "'");
        const uint32_t number =
            state.transfer_state.is_zone() ? self.number : zone_number_of(EntityId{state.world.last_id});
        if (options_.zone_number.value_or(number) != number)
            throw StoreError("in " + where_ + ", the saved world's ids have the zone number " + std::to_string(number) +
                             ", which cannot change");
    }

    void warn_if_inexact(const PlaybackReport& report) {
        if (report.other_version) {
            options_.log(LogLevel::warning, "the journal is from version " + std::to_string(*report.other_version) +
                                                " of the simulation, and this is " +
                                                std::to_string(simulation_version) +
                                                ": its commands were applied, but agents may have acted otherwise");
        } else if (report.first_mismatch) {
            options_.log(LogLevel::error, "by tick " + std::to_string(*report.first_mismatch) +
                                              " the world differed from the journal's hash: its commands were applied, "
                                              "but agents may have acted otherwise");
        }
        if (report.other_version || report.first_mismatch) result_.is_exact = false;
    }

    /// Checks the reload in advance: a refusal must come before the first write, which upgrades the store's format.
    void check_rules(const WorldAsset& current_asset) const {
        const SimState& state = result_.simulation->state();
        if (has_same_sources(current_asset, state.asset)) return;
        const PreparedReload reload(state.asset, current_asset);
        plan_reload(state, reload.parts());
        if (const std::string refusal = refusal_to_drop(state, reload, options_); !refusal.empty())
            throw StoreError(refusal);
    }

    const StoreOptions& options_;
    StoreReader reader_;
    std::string where_;
    Recovered result_;
};

}  // namespace

void Repairs::write(const Database& database) const {
    for (const auto& [snapshot, damage] : snapshot_damage) {
        database.run("DELETE FROM damage WHERE snapshot = ?", snapshot);
        if (!damage.empty()) database.run("INSERT INTO damage VALUES (?, ?)", snapshot, std::string_view(damage));
    }
    for (const auto& [list, number] : damaged_records)
        database.run("DELETE FROM records WHERE list = ? AND number = ?", std::string_view(list), number);
    database.run("UPDATE world SET id_lease = max(id_lease, ?)", id_lease);
    if (!renews_history) return;
    // Cached responses may describe changes that were lost, so drop the idempotency keys.
    database.run("DELETE FROM records WHERE list = ?", std::string_view(saved_keys));
    database.run("UPDATE world SET history = ?", new_history());
}

std::string refusal_to_drop(const SimState& state, const PreparedReload& reload, const StoreOptions& options) {
    const FloatModeGuard float_mode;
    const std::string losses = options.allow_drop ? "" : describe_losses(state, reload);
    if (losses.empty()) return {};
    return "in the world saved in '" + printable(options.folder) + "', these rules would " + losses +
           ". Mark a rename with 'was: OLD_NAME', or if the loss is meant, start with --allow-drop";
}

Recovered recover(const WorldAsset& current_asset, const SimulationOptions& given, const StoreOptions& options) {
    const FloatModeGuard float_mode;
    try {
        return Recovery(options).run(current_asset, given);
    } catch (const CorruptionError& damage) {
        throw StoreError("'" + printable(database_path(options.folder)) + "' is damaged (" + damage.what() +
                         "); restore a backup");
    }
}

}  // namespace hearsay::store
