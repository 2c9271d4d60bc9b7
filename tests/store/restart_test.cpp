// When one of these fails after a change to the simulation, some new state is not in server/store/codec, or a mind is
// written without SimState::will_write_mind.
#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "examples/examples.hpp"
#include "rules/loader.hpp"
#include "sim/busy_world.hpp"
#include "sim/crowded_world.hpp"
#include "space/sample_mazes.hpp"
#include "store/copies.hpp"

namespace hearsay::store {
namespace {

/// Runs the world straight through, beside a twin that is saved and restored every `period` ticks. Each snapshot is
/// also taken as a server takes it, with the minds copied only as the next ticks write them.
void expect_restarts_change_nothing(
    const WorldAsset& asset, Tick ticks, Tick period,
    const std::function<void(Simulation&)>& meddle = [](Simulation&) {}) {
    Simulation straight(asset, {.path_budget = 2000});
    auto twin = std::make_unique<Simulation>(asset, SimulationOptions{.path_budget = 2000});
    for (Tick done = 0; done < ticks; done += period) {
        const Parts saved = encode_now(*twin);
        twin = restore_all(twin->state().asset, saved, done / period % 4 == 0 ? 2 : 1);
        ASSERT_EQ(twin->state_hash(), straight.state_hash()) << "just after the restart at tick " << done;

        SnapshotCopy gradual(straight);
        for (Tick tick = 0; tick < period; ++tick) {
            for (Simulation* simulation : {&straight, twin.get()}) {
                meddle(*simulation);
                step(*simulation);
            }
        }
        gradual.copy_minds(1);
        ASSERT_TRUE(encode_all(gradual) == saved) << "the two snapshots of tick " << done << " differ";
        ASSERT_EQ(twin->state_hash(), straight.state_hash()) << period << " ticks after the restart at tick " << done;
    }
}

TEST(Restart, ChangesNothingWhileALargeReloadIsStillBeingSpreadOverTicks) {
    TestWorld straight(crowded_world);
    straight.run(2);
    straight.edit({edits_to_memories[0], edits_to_memories[2], {"count: 1000", "count: 6000"}});
    straight.step();
    ASSERT_TRUE(straight.is_migrating());
    ASSERT_LT(straight.population("stone"), 6000);

    SnapshotCopy gradual(straight);
    straight.run(0.5);
    gradual.copy_minds(1);
    const std::unique_ptr<Simulation> twin = restore_all(straight.asset(), encode_all(gradual));
    while (twin->scene().tick < straight.scene().tick) step(*twin);
    EXPECT_EQ(twin->gauges().population.at("stone"), 6000);
    EXPECT_EQ(twin->state_hash(), straight.state_hash());
}

TEST(Restart, ChangesNothingWhilePathsAreSearchedAndGatesMove) {
    TestRandom rng(1);
    const WorldAsset asset = asset_of(maze(rng, 128).yaml() + R"(
stats: {open: {}}
actions: {shoot: {range: 30}}
behaviors: {run: {go: {do: move, to: 'point(127.5, 127.5)'}}, hunt: {aim: {do: shoot, target: hare}}}
kinds:
  gate: {stats: {open: 1}, blocks: not me.open}
  hare: {known: common}
  runner: {speed: 3, behavior: run}
  archer: {speed: 3, radius: 0.2, behavior: hunt}
spawn:
  - {kind: gate, name: bar, at: [65.5, 65.5]}
  - {kind: hare, at: [101.5, 101.5]}
  - {kind: runner, area: [0, 0, 30, 30], count: 10}
  - {kind: archer, area: [0, 0, 30, 30], count: 2}
)");
    std::set<HierarchicalSearch::Stage> stages;
    expect_restarts_change_nothing(asset, 600, 3, [&](Simulation& simulation) {
        for (const RunningSearch& running : simulation.state().long_paths.running) stages.insert(running.search.stage);
        if (simulation.scene().tick % 100 == 60) simulation.apply(command::ApplyEffects{{"bar.open = 0"}});
        if (simulation.scene().tick % 100 == 64) simulation.apply(command::ApplyEffects{{"bar.open = 1"}});
    });
    EXPECT_EQ(stages.size(), 4);
}

TEST(Restart, ChangesNothingInAnyExample) {
    for (const std::string& name : example_names()) {
        SCOPED_TRACE(name);
        Files files(example_contents());
        const WorldAsset asset = load_asset(example_root(name), files);
        const bool is_large = Simulation(asset, {}).gauges().agents > 200;
        expect_restarts_change_nothing(asset, is_large ? 120 : 900, is_large ? 41 : 97);
    }
}

TEST(Restart, ChangesNothingInAnyExampleWithLevelOfDetail) {
    for (const std::string& name : example_names()) {
        SCOPED_TRACE(name);
        FileContents contents = example_contents();
        std::string& root = contents.at(example_root(name));
        if (root.find("\ndetail:") == std::string::npos) root += "\ndetail: {near: 8}\n";
        Files files(contents);
        const WorldAsset asset = load_asset(example_root(name), files);
        const bool is_large = Simulation(asset, {}).gauges().agents > 200;
        expect_restarts_change_nothing(asset, is_large ? 160 : 900, is_large ? 41 : 37, [](Simulation& world) {
            if (world.scene().tick == 50) world.apply(command::Join{"ann"});
            world.apply(command::Step{world.find("ann"), {1, 0.1F}});
        });
    }
}

TEST(Restart, ChangesNothingInAnyScenario) {
    size_t scenarios = 0;
    for (const char* folder : {"tests/scenarios", "server/examples"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            Files files;
            if (entry.path().extension() != ".yaml" || !is_scenario_file(entry.path(), files)) continue;
            SCOPED_TRACE(entry.path());
            const WorldAsset asset = load_asset(entry.path(), files);
            Tick ticks = 1;
            for (const Expectation& expectation : asset.rules->expectations)
                ticks = std::max(ticks, expectation.to + 1);
            const bool is_large = Simulation(asset, {}).gauges().entities > 100;
            ticks = std::min<Tick>(ticks, is_large ? 100 : 1200);
            expect_restarts_change_nothing(asset, ticks, is_large ? 37 : 1 + ticks / 40);
            ++scenarios;
        }
    }
    EXPECT_GT(scenarios, 80U);
}

void expect_restarts_change_nothing_under_commands(const std::string& before, const std::string& after) {
    const WorldAsset first = asset_of(before + busy_world);
    const WorldAsset second =
        asset_of(after + replaced(replaced(busy_world, "count: 270", "count: 200"), "half_life: 4s", "half_life: 3s"));
    expect_restarts_change_nothing(first, 150, 7, [&](Simulation& world) {
        const Tick tick = world.scene().tick;
        const EntityId entity_ref{static_cast<uint64_t>(1 + tick * 7 % 300)};
        if (tick % 30 == 0) world.apply(command::Join{tick % 60 == 0 ? "ann" : "bo\xff"});
        if (tick % 50 == 20) world.apply(command::Leave{"ann"});
        if (tick == 100) world.apply(command::Remove{world.find("bo\xff")});
        if (tick == 71) world.reload(second);
        world.apply(command::Step{world.find("ann"), {1, 0.2F}});
        world.apply(command::PlantMemory{entity_ref, "mourned", world.find("red")});
        if (tick % 5 == 0)
            world.apply(command::Order{.entity = entity_ref, .action = "move", .target = world.find("red")});
        if (tick % 9 == 0) world.apply(command::EraseMemory{entity_ref, "biter"});
        if (tick % 11 == 0) world.apply(command::Spawn{.kind = "fox", .at = {1, 1}, .puppet = tick % 2 == 0});
        if (tick % 13 == 0) world.apply(command::Remove{EntityId{static_cast<uint64_t>(362 + tick / 13)}});
    });
}

TEST(Restart, ChangesNothingUnderCommandsAndReloads) { expect_restarts_change_nothing_under_commands("", ""); }

TEST(Restart, ChangesNothingAsLevelOfDetailIsAddedChangedOrRemoved) {
    const std::string detail = "detail: {near: 4}";
    expect_restarts_change_nothing_under_commands("", detail);
    expect_restarts_change_nothing_under_commands(detail, "detail: {near: 2, far_rate: 1}");
    expect_restarts_change_nothing_under_commands(detail, "");
}

}  // namespace
}  // namespace hearsay::store
