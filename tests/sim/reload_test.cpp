// A reload as a whole. What it does to minds and to bodies is in the two files beside this one.
#include <set>

#include "rules/mind_bytes.hpp"
#include "sim/busy_world.hpp"
#include "world/lifecycle.hpp"

namespace hearsay {
namespace {

using testing::HasSubstr;

TEST(Reload, FilesThatSayTheSameLeaveTheFutureAsItWas) {
    TestWorld reloaded(busy_world, {.threads = 2});
    TestWorld untouched(busy_world);
    for (int tick = 0; tick < 80; ++tick) {
        for (TestWorld* world : {&reloaded, &untouched}) {
            if (tick % 20 == 5) world->apply(command::Join{"ann"});
            if (tick % 20 == 15) world->apply(command::Leave{"ann"});
            if (tick % 10 == 0) world->apply(command::Remove{EntityId{static_cast<uint64_t>(tick + 1)}});
        }
        if (tick % 5 == 0) {
            EXPECT_THAT(reloaded.load("# A comment.\n" + reloaded.yaml()), testing::IsEmpty());
        }
        reloaded.tick();
        untouched.tick();
        ASSERT_EQ(reloaded.state_hash(), untouched.state_hash()) << tick;
    }
    EXPECT_EQ(reloaded.counters().actions, untouched.counters().actions);
    EXPECT_EQ(reloaded.problems(Problem::dithering), untouched.problems(Problem::dithering));
}

TEST(Reload, RenumberingEveryTableChangesNothingThatGoesByName) {
    TestWorld shifted(busy_world);
    TestWorld plain(busy_world);
    shifted.run(2);
    plain.run(2);
    shifted.edit({{"\nstats:\n", "\nstats:\n  first: {visible: true}\n"},
                  {"concepts:\n", "concepts:\n  first: {}\n"},
                  {"actions:\n", "actions:\n  first: {}\n"},
                  {"kinds:\n", "kinds:\n  first: {}\n"},
                  {"spawn:\n", "spawn:\n  - {kind: first, count: 0}\n"}});
    plain.edit({{"\nkinds:", "\n  last: {rest: {do: idle}}\nkinds:"}});
    for (const Body& body : plain.living()) {
        if (const auto expected = plain.explain(body.id)) {
            ASSERT_EQ(why::describe(*shifted.explain(body.id)), why::describe(*expected));
        }
    }
    shifted.run(2);
    plain.run(2);
    for (const Body& body : plain.living())
        ASSERT_EQ(shifted.body(std::to_string(raw(body.id))).position, body.position);
    EXPECT_EQ(shifted.done("bite"), plain.done("bite"));
}

TEST(Reload, SaysWhatChanged) {
    TestWorld world(busy_world);
    EXPECT_THAT(world.edit({{"cooldown: 2s", "cooldown: 3s"},
                            {"  well: {known: at_start, stats: {size: 3}}", "  pond: {}"},
                            {"kind: well, count: 2", "kind: pond, count: 3"}}),
                testing::UnorderedElementsAre("changed action sigh", "added kind pond", "removed kind well",
                                              "changed spawn", "ended 2 of well", "spawned 3 of pond"));
}

TEST(Reload, TellsOfEditsToTheScriptAndToTheMapsObjectsAndDisturbsNobody) {
    const auto coop = [](const std::string& respawn, const std::string& script) {
        Files files({{"w.yaml", R"(format: 1
map: yard.tmx
behaviors: {roam: {stroll: {do: wander}}}
kinds: {hen: {speed: 1, think_rate: 0.5, behavior: roam}}
script: )" + script},
                     {"yard.tmx", R"(<map orientation="orthogonal" width="9" height="9" tilewidth="1" tileheight="1">
<objectgroup><object type="hen" x="4" y="4"><properties><property name="respawn" value=")" +
                                      respawn + R"("/></properties></object></objectgroup></map>)"}});
        return load_asset("w.yaml", files);
    };
    Simulation simulation(coop("5s", "[]"), {});
    for (int tick = 0; tick < 5; ++tick) simulation.tick();
    const uint64_t before = simulation.state_hash();
    EXPECT_THAT(simulation.reload(coop("5s", "[]")), testing::IsEmpty());
    EXPECT_THAT(simulation.reload(coop("9s", "[]")), testing::ElementsAre("changed objects in the map"));
    EXPECT_THAT(simulation.reload(coop("9s", "[{at: 1h, effects: [emit(dawn)]}]")),
                testing::ElementsAre("changed script"));
    EXPECT_EQ(simulation.state_hash(), before);
}

std::string refusal_of(TestWorld& world, const std::string& from, const std::string& to) {
    const uint64_t before = world.state_hash();
    const Rulebook* rules = &world.rules();
    try {
        world.edit({{from, to}});
    } catch (const InputError& error) {
        EXPECT_EQ(world.state_hash(), before);
        EXPECT_EQ(&world.rules(), rules);
        return error.what();
    }
    return "accepted";
}

TEST(Reload, WhatTheWorldCannotTakeIsRefusedAndChangesNothing) {
    TestWorld world(R"(map: {size: [9, 9]}
kinds:
  owl: {sight: {range: 3}, memory: {sightings: 1, associations: 10}}
spawn: [{kind: owl, count: 2}])",
                    {}, {.entities = 6, .mind_bytes = 5000});
    for (int i = 0; i < 3; ++i) ASSERT_TRUE(world.apply(command::Spawn{"owl", {1, 1}}).ok());
    world.run(1);
    EXPECT_THAT(refusal_of(world, "map:", "tick_rate: 10\nmap:"), HasSubstr("world.yaml: error: tick_rate cannot"));
    EXPECT_THAT(refusal_of(world, "count: 2", "count: 4"),
                testing::AllOf(HasSubstr("world.yaml:5:"), HasSubstr("--max-entities")));
    EXPECT_THAT(refusal_of(world, "associations: 10", "associations: 20"),
                testing::AllOf(HasSubstr("world.yaml:4:"), HasSubstr("--max-mind-bytes")));
    EXPECT_EQ(refusal_of(world, "count: 2", "count: 3"), "accepted");
}

TEST(Reload, PropsCountTowardTheLimitOnEntities) {
    TestWorld world(R"(map: {size: [9, 9]}
kinds: {chair: {}, mouse: {}, table: {spots: [{role: mouse, prop: chair}]}}
spawn: [{kind: table, count: 2}])",
                    {}, {.entities = 8});
    for (int i = 0; i < 3; ++i) ASSERT_TRUE(world.apply(command::Spawn{"mouse", {1, 1}}).ok());
    EXPECT_THAT(refusal_of(world, "count: 2", "count: 3"), HasSubstr("--max-entities"));
    EXPECT_THAT(refusal_of(world, "spots: [", "spots: [{role: mouse, prop: chair}, "), HasSubstr("--max-entities"));
    EXPECT_EQ(refusal_of(world, "prop: chair", "prop: chair, at: [1, 0]"), "accepted");
    EXPECT_EQ(world.population("chair"), 2);
}

TEST(Reload, TalliesOnlyGrowAndWatchesOutlastIt) {
    TestWorld world(busy_world);
    world.watch(world.find("red"));
    world.run(2);
    const SimCounters before = world.counters();
    world.edit({{"sigh:", "gasp:"}, {"do: sigh", "do: gasp"}});
    EXPECT_EQ(world.done("sigh"), before.actions.at("sigh"));
    EXPECT_EQ(world.done("bite"), before.actions.at("bite"));
    EXPECT_EQ(world.counters().problems.size(), before.problems.size());
    EXPECT_FALSE(world.has_trace(world.find("red")));
    world.tick();
    EXPECT_TRUE(world.has_trace(world.find("red")));
}

/// The busy world with a random few of many edits.
std::string varied_world(TestRandom& rng) {
    static const std::vector<std::pair<std::string, std::string>> edits = {
        {"\nstats:\n", "\nstats:\n  aura: {visible: true}\n"},
        {"size: {visible: true}", "size: {max: 2}"},
        {"concepts:\n", "concepts:\n  awe: {}\n"},
        {"half_life: forever", "half_life: 1h"},
        {"kinds:\n", "kinds:\n  ghost: {}\n"},
        {"bite", "nip"},
        {"fox", "dog"},
        {"stick", "twig"},
        {"hero", "knight"},
        {"prowl", "stalk"},
        {"do: hunt,", "do: idle,"},
        {"portable: true, known: common", "known: at_start"},
        {"{known: on_sight}", "{known: common}"},
        {"{lifetime: 2s}", "{speed: 1, behavior: hunter}"},
        {"    behavior: hunter\n", "    lifetime: 3s\n"},
        {"    speed: 3\n", ""},
        {"sightings: 100", "sightings: 3"},
        {"associations: 4", "associations: 40"},
        {"    secondary: habits\n", ""},
        {"count: 270", "count: 250"},
        {"    ....~~~....", "    ###########"},
        {"\nplayers:", "\n#"}};
    std::string yaml = busy_world;
    for (const auto& [from, to] : edits)
        if (rng.below(4) == 0) yaml = replaced(yaml, from, to);
    return yaml;
}

void check_consistent(const TestWorld& test) {
    const World& world = test.state().world;
    std::vector<uint32_t> population(test.rules().kinds.size());
    uint64_t mind_bytes = 0;
    std::multiset<Slot> listed;
    world.scene.for_each_in({{}, test.terrain().size_m()}, [&](Slot slot, Vec2) { listed.insert(slot); });
    for (const Body& body : test.living()) {
        const Slot slot = world.scene.slot_of(body.id);
        ++population.at(raw(body.kind));
        ASSERT_TRUE(test.terrain().is_walkable(body.position));
        ASSERT_EQ(listed.count(slot), 1);
        ASSERT_EQ(test.state().mind_at(slot) != nullptr, world.kind_at(slot).is_agent);
        mind_bytes += mind_bytes_of(world.kind_at(slot), test.rules());
        if (slot % 16 == 0) test.debug_view(body.id);
    }
    EXPECT_EQ(population, world.population.rows);
    EXPECT_EQ(mind_bytes, world.mind_bytes);
}

std::set<std::pair<EntityId, EntityId>> mourning(const TestWorld& world) {
    std::set<std::pair<EntityId, EntityId>> pairs;
    for (const Body& body : world.living())
        if (const Mind* mind = world.state().mind_at(world.scene().slot_of(body.id)))
            mind->memory.associations().for_each(world.scene().tick, world.rules().concepts, [&](auto held, float) {
                if (world.rules().concepts[held.concept_id].name == "mourned") pairs.emplace(body.id, held.actor);
            });
    return pairs;
}

TEST(Reload, ManyVariedEditsLeaveASoundWorldAndLoseNoMemory) {
    TestWorld world(busy_world, {.threads = 2});
    TestRandom rng(1);
    size_t memories = 0;
    for (int round = 0; round < 40; ++round) {
        world.run(0.3);
        const std::string player = pick(rng, {"ann", "bob"});
        rng.below(3) == 0 ? world.apply(command::Leave{player}) : world.apply(command::Join{player});
        world.apply(command::Order{command::Order::By::script, world.find(player), "bite", world.find("red")});
        world.apply(command::SetStats{world.living()[static_cast<size_t>(rng.below(200))].id, {{"life", 0}}});
        const bool was_crowded = world.yaml().find("associations: 40") != std::string::npos;
        const auto before = mourning(world);
        const EntityId avatar = world.find(player);

        const std::string yaml = varied_world(rng);
        if (world.load(yaml).empty()) world.tick();
        check_consistent(world);
        EXPECT_TRUE(was_crowded || std::ranges::includes(mourning(world), before)) << round;
        EXPECT_TRUE(!world.rules().players || world.find(player) == avatar) << round;
        memories += before.size();
    }
    EXPECT_GT(memories, 1000);
}

}  // namespace
}  // namespace hearsay
