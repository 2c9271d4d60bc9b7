#include "store/backup.hpp"
#include "store/compression.hpp"
#include "store/recorded.hpp"

namespace hearsay::store {
namespace {

class Faults : public Recorded {
protected:
    /// Leaves snapshots at ticks 0, 20 and 40, with a command between the last two. Returns the hash at the end.
    uint64_t make_history() {
        options.snapshot_every_s = 1;
        start();
        run(30);
        recorder->apply(command::Spawn{"well", {5, 1}});
        run(15);
        const uint64_t hash = world().state_hash();
        crash();
        return hash;
    }

    std::string parts_of_snapshot(int64_t id) const {
        const Database open = database();
        Query row = open.query("SELECT group_concat(hex(data)) FROM parts WHERE snapshot = ?", id);
        row.next();
        return std::string(row.bytes(0));
    }
};

TEST(Packing, NoChangedBitGoesUnnoticed) {
    std::string text;
    for (int number = 0; number < 60; ++number) text += std::to_string(number * number % 17) + " wolves, ";
    const std::string frame = compress(text);
    EXPECT_EQ(decompress(frame), text);
    EXPECT_EQ(decompress(compress("")), "");
    EXPECT_EQ(decompress(compress(std::string(1 << 20, 'a'))).size(), 1U << 20U);
    for (size_t bit = 0; bit < 8 * frame.size(); ++bit) {
        std::string changed = frame;
        changed[bit / 8] = static_cast<char>(changed[bit / 8] ^ 1 << bit % 8);
        try {
            EXPECT_EQ(decompress(changed), text) << "bit " << bit;
        } catch (const CorruptionError&) {
            EXPECT_THROW(decompress(frame.substr(0, bit / 8)), CorruptionError);
        }
    }
}

TEST_F(Faults, ADamagedSnapshotIsNamedLeftAloneAndTheOneBeforeIsUsed) {
    for (const char* damage :
         {"UPDATE parts SET data = substr(data, 1, 99) || 'x' || substr(data, 101) WHERE snapshot = 3 AND number = 2",
          "UPDATE parts SET data = substr(data, 1, 20) WHERE snapshot = 3 AND number = 0",
          "DELETE FROM parts WHERE snapshot = 3 AND number = 1", "UPDATE snapshots SET first_batch = 1 WHERE id = 3"}) {
        SCOPED_TRACE(damage);
        options.folder += "x";
        options.keep_history_s = 1e6;
        const uint64_t hash = make_history();
        database().run(damage);
        const std::string damaged = parts_of_snapshot(3);
        options.keep_history_s = 0;
        start();
        EXPECT_EQ(world().state_hash(), hash);
        EXPECT_THAT(log(), AllOf(HasSubstr("snapshot 3 (tick 40) in '" + options.folder + "' is damaged"),
                                 HasSubstr("from snapshot 2 (tick 20) in '" + options.folder + "'")));
        run(70);
        stop();
        EXPECT_THAT(snapshot_ticks(), ElementsAre(40, 106, 115));
        EXPECT_TRUE(parts_of_snapshot(3) == damaged);
    }
}

TEST_F(Faults, WithNoSoundSnapshotNothingStarts) {
    make_history();
    database().run("UPDATE parts SET data = x'00' WHERE number = 1");
    EXPECT_THAT(refusal_to_start(), HasSubstr("no sound snapshot"));
    database().run("DELETE FROM snapshots");
    EXPECT_THAT(refusal_to_start(), HasSubstr("no sound snapshot"));
}

TEST_F(Faults, ASnapshotThatWasCutShortIsIgnoredAndCleared) {
    const uint64_t hash = make_history();
    database().run("UPDATE snapshots SET parts = NULL WHERE id = 3");
    start();
    EXPECT_EQ(world().state_hash(), hash);
    run(1);
    EXPECT_THAT(parts_of_snapshot(3), IsEmpty());
    EXPECT_THAT(log(), Not(HasSubstr("damaged")));
}

TEST_F(Faults, ADamagedJournalIsPassedOverOnlyOnRequest) {
    for (const char* damage :
         {"UPDATE journal SET data = x'0102' WHERE batch = ?", "DELETE FROM journal WHERE batch = ?"}) {
        options.folder += "x";
        options.skip_damaged_journal = false;
        start();
        recorder->apply(command::Remove{world().find("red")});
        const uint64_t batch = recorder->promise();
        run(5);
        const EntityId well = recorder->apply(command::Spawn{"well", {5, 1}}).entity;
        crash();
        database().run(damage, batch);
        EXPECT_THAT(refusal_to_start(), AllOf(HasSubstr("batch " + std::to_string(batch) + " of the journal is"),
                                              HasSubstr("--skip-damaged-journal")));
        options.skip_damaged_journal = true;
        start();
        EXPECT_NE(world().find("red"), invalid_entity);
        EXPECT_NE(world().scene().slot_of(well), no_slot);
        run(1);
        crash();
        options.skip_damaged_journal = false;
        start();
        stop();
    }
}

TEST_F(Faults, AStoreFromANewerFormatIsRefusedUntouched) {
    make_history();
    database().run_all("PRAGMA user_version = " + std::to_string(store_format + 1));
    const std::string before = file_contents();
    EXPECT_THAT(refusal_to_start(), HasSubstr("use the newer Hearsay"));
    EXPECT_THAT([&] { StoreReader{options.folder}; }, ThrowsMessage<StoreError>(HasSubstr("newer")));
    EXPECT_TRUE(file_contents() == before);
}

TEST_F(Faults, AFileThatIsNoStoreIsRefusedUntouched) {
    std::filesystem::create_directory(options.folder);
    database().run("CREATE TABLE accounts (name)");
    EXPECT_THAT(refusal_to_start(), HasSubstr("not a Hearsay store"));
    std::ofstream(database_path(options.folder)) << std::string(5000, 'n');
    EXPECT_THAT(refusal_to_start(), AllOf(HasSubstr("world.db"), HasSubstr("not a database")));
    EXPECT_EQ(file_contents(), std::string(5000, 'n'));
}

TEST_F(Faults, AFileThatWasCutShortIsRefused) {
    make_history();
    std::filesystem::resize_file(database_path(options.folder), file_contents().size() / 2);
    EXPECT_THAT(refusal_to_start(), AllOf(HasSubstr("world.db"), HasSubstr("malformed")));
}

TEST_F(Faults, AReadIsMadeAgainIfAServerWroteMeanwhile) {
    make_history();
    const ReadOnlyStore store(options.folder);
    const auto newest_tick = [](const Database& database) { return list_snapshots(database).back().tick; };
    int attempts = 0;
    const Tick newest = store.read([&](const Database& database) {
        const Tick found = newest_tick(database);
        if (++attempts > 1) return found;
        options.keep_history_s = 0;
        start();
        run(100);
        stop();
        return found;
    });
    EXPECT_EQ(newest, 145);
    EXPECT_EQ(attempts, 2);

    start();
    run(21);
    EXPECT_EQ(store.read(newest_tick), 165) << "it joins a server that is still running";
    run(20);
    EXPECT_EQ(store.read(newest_tick), 185);
}

TEST_F(Faults, AFolderHasOneWriter) {
    start();
    EXPECT_THAT(refusal_to_start(), HasSubstr("another process is using it"));
    stop();
    start();
}

TEST_F(Faults, WhatWasDurableSurvivesWhereverTheDiskFails) {
    for (int64_t room = 0; room < 120'000; room += 9'001) {
        options.folder = scratch / std::to_string(room);
        options.snapshot_every_s = 0.1;
        start();
        FaultyDisk::fail_with(room % 2 == 0 ? ENOSPC : EIO, room);
        std::map<uint64_t, EntityId> promised;
        while (recorder->fault().empty()) {
            const EntityId well = recorder->apply(command::Spawn{"well", {5, 1}}).entity;
            const uint64_t batch = recorder->promise();
            promised[batch] = well;
            step(world());
            recorder->update();
            wait_until([&] { return recorder->durable() >= batch || !recorder->fault().empty(); });
        }
        EXPECT_NE(recorder->fault(), "");
        const uint64_t durable = recorder->durable();
        recorder.reset();
        FaultyDisk::mend();
        start();
        for (const auto& [batch, well] : promised)
            EXPECT_TRUE(batch > durable || world().scene().slot_of(well) != no_slot) << room << " bytes";
        recorder.reset();
    }
    EXPECT_THAT(log(), AllOf(HasSubstr("disk is full"), HasSubstr("disk I/O error"), Not(HasSubstr("damaged"))));
}

TEST_F(Faults, AFailedSnapshotIsTriedAgain) {
    options.snapshot_every_s = 1;
    start();
    run(19);
    step(world());
    recorder->update();
    recorder->make_durable();
    FaultyDisk::fail_with(ENOSPC);
    wait_until([&] { return !recorder->metrics().is_taking_snapshot; });
    EXPECT_NE(recorder->metrics().snapshots.fault, "");
    FaultyDisk::mend();
    run(20);
    EXPECT_EQ(recorder->metrics().snapshots.fault, "");
    EXPECT_THAT(snapshot_ticks(), ElementsAre(0, 40));
}

TEST_F(Faults, ADeletedStoreIsAFailedWrite) {
    start();
    std::filesystem::remove_all(options.folder);
    recorder->promise();
    wait_until([&] { return !recorder->fault().empty(); });
    EXPECT_THAT(recorder->fault(), HasSubstr("deleted"));
}

TEST_F(Faults, AFailedBackupLeavesNoCopy) {
    make_history();
    FaultyDisk::fail_with(ENOSPC, 20'000);
    EXPECT_THAT([&] { back_up(options.folder, scratch / "copy"); }, ThrowsMessage<StoreError>(HasSubstr("full")));
    EXPECT_TRUE(std::filesystem::is_empty(scratch / "copy"));
}

}  // namespace
}  // namespace hearsay::store
