#include <cfenv>
#include <set>

#include "store/backup.hpp"
#include "store/codec/inputs.hpp"
#include "store/compression.hpp"
#include "store/playback.hpp"
#include "store/recorded.hpp"

namespace hearsay::store {
namespace {

class Recovery : public Recorded {
protected:
    /// Commands of many types, each so that it is accepted and shows in the hash.
    void meddle() {
        const auto apply = [&](const Command& command) {
            const CommandResult result = recorder->apply(command);
            EXPECT_TRUE(result.ok()) << result.message;
            return result.entity;
        };
        const EntityId red = world().find("red");
        const EntityId ann = apply(command::Join{"ann", "hero", Position{6, 1}, {{"life", 33}}});
        apply(command::Join{"bo\xff"});
        apply(command::Leave{"bo\xff"});
        apply(command::Join{"cy"});
        apply(command::Leave{"cy"});
        apply(command::Forget{"cy"});
        apply(command::Step{ann, {0.5F, -0.25F}});
        const EntityId puppet = apply(command::Spawn{"hero", {3.5F, 1.25F}, 30, {{"life", 7}}, true});
        apply(command::MovePuppet{puppet, {4, 1}, {1, 0.5F}, 45});
        apply(command::PuppetAct{puppet, "bite", ann});
        apply(command::Order{command::Order::By::host, red, "move", invalid_entity, Position{30, 2}});
        apply(command::SetStats{red, {{"hunger", 0.9F}}});
        apply(command::ApplyEffects{{"me.life += 2", "target.life -= 1"}, red, ann});
        apply(command::PlantMemory{red, "mourned", ann, puppet, Position{1, 2}, 0.5F});
        apply(command::PlantMemory{red, "mourned", puppet});
        apply(command::EraseMemory{red, "mourned", puppet});
        apply(command::Remove{apply(command::Spawn{"well", {5, 1}})});
    }

    void rewrite_journal(const std::function<void(saved::Batch&)>& change) const {
        for (const CompressedBatch& packed : StoreReader(options.folder).batches_from(1)) {
            auto batch = decompress_message<saved::Batch>(packed.data);
            change(batch);
            database().run("UPDATE journal SET data = ? WHERE batch = ?", Blob{compress(batch.SerializeAsString())},
                           packed.number);
        }
    }
};

TEST_F(Recovery, ACrashLosesNoCommandAndNoReload) {
    start();
    run(25);
    meddle();
    run(7);
    yaml = replaced(yaml, "speed: 3", "speed: 2");
    recorder->reload(asset_of(yaml));
    run(30);
    meddle();
    const uint64_t hash = world().state_hash();
    crash();

    start({.threads = 2});
    EXPECT_EQ(tick(), 62);
    EXPECT_EQ(world().state_hash(), hash);
    EXPECT_EQ(log(), "began a new world in '" + options.folder + "'\nresumed at tick 62 from snapshot 1 (tick 0) in '" +
                         options.folder + "'\n");
}

TEST_F(Recovery, AResumedWorldRunsOnTheCallersRuntime) {
    start();
    run(5);
    crash();
    const auto runtime = std::make_shared<const Runtime>(2);
    start({.runtime = runtime});
    EXPECT_EQ(tick(), 5);
    EXPECT_EQ(world().state().runtime, runtime);
}

TEST_F(Recovery, ItRunsInTheDefaultFloatModeAndRestoresTheCallers) {
    start();
    run(5);
    crash();
    const WorldAsset today = asset_of(yaml);
    std::set<int> modes_inside;
    options.should_stop = [&] {
        modes_inside.insert(std::fegetround());
        return false;
    };
    std::fesetround(FE_UPWARD);
    recover(today, {}, options);
    const int mode_after = std::fegetround();
    std::fesetround(FE_TONEAREST);
    EXPECT_THAT(modes_inside, ElementsAre(FE_TONEAREST));
    EXPECT_EQ(mode_after, FE_UPWARD);
}

TEST_F(Recovery, ACleanStopLeavesNothingToRunAgain) {
    start();
    run(33);
    const uint64_t history = recorder->history();
    stop();
    EXPECT_THAT(snapshot_ticks(), ElementsAre(0, 33));
    start();
    EXPECT_THAT(log(), HasSubstr("resumed at tick 33 from snapshot 2 (tick 33)"));
    EXPECT_EQ(recorder->history(), history);
}

TEST_F(Recovery, CommandsThatWaitForTheirTickSurviveACleanStop) {
    start();
    run(5);
    meddle();
    stop();
    start();
    run(20);
    const uint64_t hash = world().state_hash();
    stop();

    options.folder = scratch / "straight";
    start();
    run(5);
    meddle();
    run(20);
    EXPECT_EQ(world().state_hash(), hash);
}

TEST_F(Recovery, AnIdThatWasShownButNotSavedIsNeverGivenAgain) {
    options.shows_ids = true;
    start();
    const EntityId shown = recorder->apply(command::Spawn{"well", {5, 1}}).entity;
    recorder.reset();
    start();
    EXPECT_EQ(world().scene().slot_of(shown), no_slot);
    const EntityId next = recorder->apply(command::Spawn{"well", {5, 1}}).entity;
    EXPECT_GT(next, shown);
    run(1);
    stop();
    start();
    EXPECT_LT(raw(recorder->apply(command::Spawn{"well", {5, 1}}).entity), raw(next) + 10)
        << "a clean stop wastes none";
}

TEST_F(Recovery, EditedRulesComeInAsAReload) {
    const std::string edited =
        replaced(replaced(yaml, "stats:\n", "stats:\n  mana: {}\n"), "kinds:\n", "kinds:\n  owl: {}\n");
    TestWorld straight(yaml);
    straight.run(2);
    straight.load(edited);
    straight.run(2);

    start();
    run(40);
    crash();
    yaml = edited;
    start();
    run(40);
    EXPECT_EQ(world().state_hash(), straight.state_hash());
    EXPECT_THAT(log(), HasSubstr("added kind owl"));
}

TEST_F(Recovery, RulesThatWouldEndEntitiesNeedAFlag) {
    start();
    run(3);
    stop();
    const std::string before = file_contents();
    yaml = replaced(yaml, "well", "pond");
    EXPECT_THAT(refusal_to_start(), AllOf(HasSubstr("2 of well"), HasSubstr("--allow-drop")));
    EXPECT_TRUE(file_contents() == before);
    options.allow_drop = true;
    start();
    EXPECT_EQ(world().gauges().population["pond"], 2U);
}

TEST_F(Recovery, TheSeedIsTheStoresOwn) {
    start({.seed = 7});
    stop();
    EXPECT_THAT(refusal_to_start({.seed = 8}), HasSubstr("has the seed 7"));
    start();
    EXPECT_EQ(world().state().seed, 7U);
}

TEST_F(Recovery, AJournalFromAnotherVersionIsAppliedAndSaidSo) {
    start();
    run(30);
    const EntityId well = recorder->apply(command::Spawn{"well", {5, 1}}).entity;
    run(1);
    crash();
    rewrite_journal([](saved::Batch& batch) { batch.set_simulation_version(0); });
    start();
    EXPECT_THAT(log(), HasSubstr("from version 0 of the simulation"));
    EXPECT_NE(world().scene().slot_of(well), no_slot);
    run(1);
    EXPECT_THAT(snapshot_ticks(), ElementsAre(0, 32)) << "what follows can be replayed";
}

TEST_F(Recovery, AHashThatDiffersIsNamed) {
    start();
    run(10);
    world().apply(command::Remove{world().find("red")});
    run(35);
    crash();
    start();
    EXPECT_THAT(log(), HasSubstr("by tick 20 the world differed from the journal's hash"));
}

TEST_F(Recovery, CanBeStopped) {
    start();
    run(10);
    crash();
    options.should_stop = [] { return true; };
    EXPECT_THROW(start(), RecoveryStopped);
}

TEST_F(Recovery, RecordsAreCommittedWithTheirBatch) {
    start();
    for (const uint64_t number : {1, 2, 3}) recorder->put("letters", number, std::string(number, '\0'));
    recorder->drop_before("letters", 2);
    recorder->make_durable();
    recorder->put("letters", 4, "lost");
    recorder.reset();
    start();
    EXPECT_EQ(recorder->records("letters"), (std::map<uint64_t, std::string>{{2, {0, 0}}, {3, {0, 0, 0}}}));
}

TEST_F(Recovery, ALiveStoreCanBePlayedBackFromAnySnapshot) {
    options.snapshot_every_s = 1;
    options.keep_snapshots = 1'000'000;
    start();
    std::map<Tick, uint64_t> hashes;
    for (int round = 0; round < 70; ++round) {
        if (round % 25 == 0) meddle();
        run(1);
        hashes[tick()] = world().state_hash();
    }
    recorder->make_durable();

    const StoreReader reader(options.folder);
    EXPECT_EQ(reader.span().last, 70);
    const SnapshotInfo from = reader.snapshot_at_or_before(39).value();
    EXPECT_EQ(from.tick, 20);
    const std::unique_ptr<Simulation> again = reader.restore(from, std::make_shared<const Runtime>());
    Playback playback(reader, from, *again);
    while (playback.step()) ASSERT_EQ(again->state_hash(), hashes[again->scene().tick]);
    EXPECT_EQ(again->scene().tick, 70);
    EXPECT_EQ(playback.report().hashes_checked, 2U);
    EXPECT_FALSE(playback.report().first_mismatch);
    EXPECT_LE(reader.tick_at(reader.wall_time_at(70).value()), 70);
    EXPECT_FALSE(reader.wall_time_at(71));

    run(1);
    recorder->make_durable();
    EXPECT_TRUE(playback.step());
}

TEST_F(Recovery, ABackupOfALiveStoreResumesWithAHistoryOfItsOwn) {
    start();
    meddle();
    run(30);
    recorder->make_durable();
    const uint64_t hash = world().state_hash();
    const uint64_t history = recorder->history();
    back_up(options.folder, scratch / "copy");
    EXPECT_THAT([&] { back_up(options.folder, scratch / "copy"); }, ThrowsMessage<StoreError>(HasSubstr("already")));
    run(5);
    stop();

    options.folder = scratch / "copy";
    start();
    EXPECT_EQ(world().state_hash(), hash);
    EXPECT_NE(recorder->history(), history);
}

TEST_F(Recovery, OldSnapshotsAndJournalArePrunedToTheWindow) {
    options.snapshot_every_s = 0.5;
    options.keep_history_s = 4;
    options.keep_snapshots = 2;
    start();
    run(205);
    EXPECT_THAT(snapshot_ticks(), ElementsAre(120, 160, 190, 200));
    const SnapshotInfo oldest = StoreReader(options.folder).snapshots().front();
    EXPECT_EQ(database().number("SELECT min(batch) FROM journal"), static_cast<int64_t>(oldest.first_batch));
    EXPECT_EQ(database().number("SELECT count(DISTINCT snapshot) FROM parts"), 4);
}

TEST(Pruning, KeepsTheSnapshotThatANewVersionWentOnFrom) {
    std::vector<SnapshotInfo> all;
    all.reserve(8);
    for (int64_t id = 0; id < 8; ++id) all.push_back({.id = id, .tick = id, .simulation_version = id < 4 ? 1U : 2U});
    EXPECT_THAT(surplus_snapshots(all, {100, 100}), ElementsAre(1, 2, 5));
}

}  // namespace
}  // namespace hearsay::store
