#include "store/recovery.hpp"

#include <ranges>

#include "core/spelling.hpp"
#include "sim/state.hpp"
#include "sim/version.hpp"
#include "store/packing.hpp"
#include "store/playback.hpp"
#include "world/migration.hpp"

namespace hearsay::store {
namespace {

class Recovery {
public:
    Recovery(const Database& database, const StoreOptions& options)
        : database_(database),
          options_(options),
          archive_(options.folder),
          where_("'" + printable(options.folder) + "'") {}

    Recovered run(const Blueprint& today, const SimulationOptions& given) {
        const auto start = std::chrono::steady_clock::now();
        const auto last_batch = static_cast<uint64_t>(database_.number("SELECT max(batch) FROM journal"));
        if (archive_.snapshots().empty() && last_batch == 0)
            return {.simulation = std::make_unique<Simulation>(today, given), .is_new = true};

        const SnapshotInfo snapshot = restore_newest_sound(today, given.threads);
        if (const uint64_t seed = result_.simulation->state().seed; given.seed.value_or(seed) != seed)
            throw StoreError("the world in " + where_ + " has the seed " + std::to_string(seed) +
                             ", which cannot change");
        const PlaybackReport report = run_journal(snapshot);
        refuse_another_zone();
        warn_if_inexact(report);
        if (!options_.allow_drop) refuse_to_drop(today);
        check_records();
        if (has_lost_) renew_history();
        result_.snapshot_tick = snapshot.tick;
        result_.next_batch = std::max(last_batch + 1, snapshot.first_batch);
        result_.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        options_.log(Level::info, "resumed at tick " + std::to_string(result_.simulation->scene().tick) + " from " +
                                      snapshot.title() + " in " + where_);
        return std::move(result_);
    }

private:
    SnapshotInfo restore_newest_sound(const Blueprint& today, int threads) {
        const std::vector<SnapshotInfo> all = archive_.snapshots();
        for (const SnapshotInfo& snapshot : std::views::reverse(all)) {
            try {
                result_.simulation = archive_.restore(snapshot, threads, &today);
                if (!snapshot.damage.empty()) database_.run("DELETE FROM damage WHERE snapshot = ?", snapshot.id);
                return snapshot;
            } catch (const Damaged& damage) {
                options_.log(Level::error, snapshot.title() + " in " + where_ +
                                               " is damaged, and is left as it is: " + damage.what());
                database_.run("REPLACE INTO damage VALUES (?, ?)", snapshot.id, std::string_view(damage.what()));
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
        how.on_lost_traveller = how.on_damage;
        Playback playback(archive_, snapshot, *result_.simulation, how);
        while (playback.step())
            if (options_.should_stop()) throw RecoveryStopped();
        return playback.report();
    }

    void give_up(const std::string& damage) {
        if (!options_.skip_damaged_journal)
            throw StoreError("in " + where_ + ", " + damage +
                             "; restore a backup, or go on without what it held with --skip-damaged-journal");
        options_.log(Level::error, damage + "; what it held is lost");
        has_lost_ = true;
    }

    void check_records() {
        for (Query row = database_.query("SELECT list, number, data FROM records"); row.next();) {
            try {
                unpack(row.bytes(2));
            } catch (const Damaged& damage) {
                give_up("record " + std::to_string(row.number(1)) + " of the " + printable(row.bytes(0)) +
                        " is damaged: " + damage.what());
                damaged_records_.emplace_back(row.bytes(0), row.number(1));
            }
        }
    }

    /// What hosts were told may no longer hold, and a saved key would go on saying that it does.
    void renew_history() const {
        database_.transaction([&] {
            for (const auto& [list, number] : damaged_records_)
                database_.run("DELETE FROM records WHERE list = ? AND number = ?", std::string_view(list), number);
            database_.run("DELETE FROM records WHERE list = ?", std::string_view(saved_keys));
            database_.run("UPDATE world SET history = ?", new_history());
        });
        options_.log(Level::warning, "the world has a new history, and hosts' keys are forgotten");
    }

    /// After the journal, which may be where the world became a zone.
    void refuse_another_zone() const {
        const State& state = result_.simulation->state();
        const ZoneIdentity& self = state.border.self;
        if (state.border.is_zone() && !options_.zone_name.empty() && options_.zone_name != self.name)
            throw StoreError("in " + where_ + ", the saved world is the zone '" + printable(self.name) +
                             "', and cannot become '" + options_.zone_name + "'");
        const uint32_t number = state.border.is_zone() ? self.number : zone_number_of(EntityId{state.world.last_id});
        if (options_.zone_number.value_or(number) != number)
            throw StoreError("in " + where_ + ", the saved world's ids have the zone number " + std::to_string(number) +
                             ", which cannot change");
    }

    void warn_if_inexact(const PlaybackReport& report) {
        if (report.other_version) {
            options_.log(Level::warning, "the journal is from version " + std::to_string(*report.other_version) +
                                             " of the simulation, and this is " + std::to_string(simulation_version) +
                                             ": its commands were applied, but agents may have acted otherwise");
        } else if (report.first_mismatch) {
            options_.log(Level::error, "by tick " + std::to_string(*report.first_mismatch) +
                                           " the world differed from the journal's hash: its commands were applied, "
                                           "but agents may have acted otherwise");
        }
        if (report.other_version || report.first_mismatch) result_.is_exact = false;
    }

    void refuse_to_drop(const Blueprint& today) const {
        const World& world = result_.simulation->state().world;
        const Renaming renaming(*world.rules, *today.rules);
        std::map<std::string, uint64_t> dropped;
        for (Slot slot = 0; slot < world.traits.size(); ++slot)
            if (world.scene.bodies[slot].id != nobody && next_kind(world, slot, renaming) == none<KindId>)
                ++dropped[world.kind_at(slot).name];
        if (!today.rules->players)
            for (const auto& [name, player] : world.players)
                if (player.parked && world.rules->players) ++dropped["the players' avatars"];
        if (dropped.empty()) return;
        std::string list;
        for (const auto& [kind, count] : dropped)
            list += (list.empty() ? "" : ", ") + std::to_string(count) + " of " + printable(kind);
        throw StoreError("these rules would end entities that are saved in " + where_ + ": " + list +
                         ". If that is meant, add --allow-drop");
    }

    const Database& database_;
    const StoreOptions& options_;
    Archive archive_;
    std::string where_;
    Recovered result_;
    bool has_lost_ = false;
    std::vector<std::pair<std::string, int64_t>> damaged_records_;  ///< By list and number.
};

}  // namespace

Recovered recover(const Database& database, const Blueprint& today, const SimulationOptions& given,
                  const StoreOptions& options) {
    try {
        return Recovery(database, options).run(today, given);
    } catch (const Damaged& damage) {
        throw StoreError("'" + printable(database_path(options.folder)) + "' is damaged (" + damage.what() +
                         "); restore a backup");
    }
}

}  // namespace hearsay::store
