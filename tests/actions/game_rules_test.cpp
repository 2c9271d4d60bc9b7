// What the scenarios in tests/scenarios/game cannot show: the scene, commands, reloads, explanations and bounds on
// work.
#include "actions/effects.hpp"
#include "rules/loader.hpp"
#include "sim/test_world.hpp"

namespace hearsay {
namespace {

const std::string lair = R"(
map:
  rows: |
    ..........#.........
    ....................
    ..........#.........
stats: {life: {max: me.most}, most: {}, open: {}, gold: {visible: owner}}
concepts: {threat: {adds: true, half_life: forever}}
actions:
  strike: {range: 3, external: true, cooldown: 1s}
  envenom: {range: 30, effects: ['spawn(poison, at: target, owner: me)']}
behaviors:
  duty:
    fight: {do: strike, target: hero, weight: 'remembers(threat, target)'}
    patrol: {do: move, to: route, pace: 0.5, weight: 0.1}
kinds:
  door: {stats: {open: 0}, blocks: not me.open, use_time: 1s, on_use: [target.open = 1]}
  poison: {attached: true, every: {time: 1s, effects: [target.life -= 1]}}
  hero:
    speed: 4
    stats: {life: 10, most: 10, gold: 0}
    dies_when: me.life <= 0
    on_death: ['emit(slain, me, actor, me.most * 2, actor == me)']
  mage: {extends: hero}
  ogre: {speed: 2 + me.most / 5, stats: {life: 10, most: 10}, sight: {range: 5, attention: {hero: 2}}, behavior: duty}
players: {kind: hero, at: [18.5, 1.5], can: [strike], respawn: 1s}
spawn:
  - {kind: door, name: gate, at: [10.5, 1.5]}
  - {kind: ogre, name: grok, at: [7.5, 1.5], route: [[8.5, 1.5], [13.5, 1.5], [13.5, 0.5]]}
  - {kind: hero, name: knight, at: [5.5, 0.5]}
)";

void apply_lines(TestWorld& world, std::vector<std::string> effects, const std::string& me = "") {
    ASSERT_EQ(world.apply(command::ApplyEffects{std::move(effects), world.find(me)}).message, "");
}

DueIntent next_intent(TestWorld& world) {
    for (int tick = 0; tick < 40; ++tick) {
        world.step();
        if (!world.scene().due_intents.empty()) return world.scene().due_intents.front();
    }
    throw std::logic_error("no intent came due");
}

std::string why_of(const TestWorld& world, const std::string& name) {
    return why::describe(world.explain(world.find(name)).value());
}

TEST(Emit, ListsEntitiesAndNumbersForOneTick) {
    TestWorld world(lair);
    const EntityId knight = world.find("knight");
    apply_lines(world, {"knight.life = 0"}, "grok");
    world.step();
    ASSERT_EQ(world.scene().emissions.size(), 1U);
    const Emission& slain = world.scene().emissions[0];
    EXPECT_EQ(slain.name, "slain");
    std::vector<std::tuple<std::string, bool, EntityId, std::string, float>> values;
    values.reserve(slain.values.size());
    for (const Emission::Value& it : slain.values)
        values.emplace_back(it.text, it.is_entity, it.entity, it.kind, it.number);
    EXPECT_EQ(values, (decltype(values){{"me", true, knight, "hero", 0},
                                        {"actor", true, world.find("grok"), "ogre", 0},
                                        {"me.most * 2", false, invalid_entity, "", 20},
                                        {"actor == me", false, invalid_entity, "", 0}}));
    world.step();
    EXPECT_TRUE(world.scene().emissions.empty());
}

TEST(ExternalActions, AreAskedOnceAndWitnessedOnlyOnSuccess) {
    TestWorld world(lair);
    apply_lines(world, {"remember(grok, threat, knight)"});
    const DueIntent first = next_intent(world);
    EXPECT_EQ(std::tie(first.action, first.actor, first.target),
              std::tuple("strike", world.find("grok"), world.find("knight")));
    for (int tick = 0; tick < 20; ++tick) {
        world.step();
        ASSERT_TRUE(world.scene().due_intents.empty() && world.scene().events.empty());
    }
    EXPECT_THAT(why_of(world, "grok"), testing::HasSubstr("waits for a host: intent 1, strike, fails in 1 s"));
    EXPECT_TRUE(world.apply(command::Answer{first.number, false}).ok());
    EXPECT_THAT(world.apply(command::Answer{first.number, true}).message, testing::HasSubstr("answered already"));
    EXPECT_THAT(world.apply(command::Answer{99, true}).message, testing::HasSubstr("no intent has the number 99"));

    const DueIntent second = next_intent(world);
    EXPECT_EQ(second.number, 2U);
    EXPECT_EQ(world.done("strike"), 0U);
    world.apply(command::Answer{second.number, true});
    world.step();
    ASSERT_EQ(world.scene().events.size(), 1U);
    EXPECT_EQ(world.scene().events[0].target, world.find("knight"));
    EXPECT_EQ(world.done("strike"), 1U);
    EXPECT_THAT(why_of(world, "grok"), testing::HasSubstr("strike is on cooldown"));
}

TEST(ExternalActions, AnOrderHasExactlyOneEnd) {
    enum class Then : uint8_t { answer, silence, step, reload };
    for (const auto& [then, result] : {std::pair{Then::answer, Result::done},
                                       {Then::silence, Result::refused},
                                       {Then::step, Result::interrupted},
                                       {Then::reload, Result::done}}) {
        TestWorld world(lair);
        const EntityId ann = world.apply(command::Join{.player = "ann", .at = Position{4.5, 0.5}}).entity;
        const command::Order remove{command::Order::By::player, ann, "strike", world.find("knight")};
        ASSERT_TRUE(world.apply(remove).ok());
        const DueIntent intent = next_intent(world);
        EXPECT_TRUE(world.scene().ordered_outcomes.empty());
        EXPECT_EQ(world.apply(remove).refusal, Refusal::cooling_down);
        if (then == Then::step) world.apply(command::Step{ann, {1, 0}});
        if (then == Then::reload) world.edit({{"actions:\n", "actions:\n  first: {}\n"}});
        std::vector<Result> ends;
        for (int tick = 0; tick < 60; ++tick) {
            if (tick == 5 && then != Then::silence) world.apply(command::Answer{intent.number, true});
            world.step();
            for (const Outcome& outcome : world.scene().ordered_outcomes) ends.push_back(outcome.result);
        }
        EXPECT_THAT(ends, testing::ElementsAre(result));
        EXPECT_FALSE(world.apply(command::Answer{intent.number, true}).ok());
    }
}

TEST(JoinClaims, ShapeOnlyANewAvatarAndOutlastDeathAndReloads) {
    TestWorld world(lair);
    const auto kind_of_ann = [&] { return world.rules().kinds[world.body("ann").kind].name; };
    EXPECT_THAT(world.apply(command::Join{"ann", "mgae"}).message, testing::HasSubstr("did you mean 'mage'"));
    EXPECT_EQ(world.apply(command::Join{"ann", "", Position{10.5, 0.5}}).refusal, Refusal::invalid);
    EXPECT_EQ(world.apply(command::Join{"ann", "", {}, {{"open", 1}}}).refusal, Refusal::invalid);
    EXPECT_EQ(world.find("ann"), invalid_entity);

    world.apply(command::Join{"ann", "mage", Position{2.5, 2.5}, {{"life", 40}, {"most", 30}}});
    EXPECT_EQ(world.body("ann").position, (Position{2.5, 2.5}));
    EXPECT_EQ(world.stat("ann", "life"), 30);
    world.apply(command::Leave{"ann"});
    EXPECT_TRUE(world.apply(command::Join{"ann", "ogre", Position{1, 1}}).ok());
    EXPECT_EQ(world.body("ann").position, (Position{2.5, 2.5}));

    world.edit({{"kinds:\n", "kinds:\n  first: {}\n"}});
    apply_lines(world, {"me.life = 0"}, "ann");
    world.run(1.5);
    EXPECT_EQ(kind_of_ann(), "mage");
    EXPECT_EQ(world.stat("ann", "life"), 30);
    EXPECT_EQ(world.body("ann").position, (Position{18.5, 1.5}));
    world.edit({{"  mage: {extends: hero}\n", ""}});
    EXPECT_EQ(kind_of_ann(), "hero");
}

TEST(Doors, OpenForAPlayerOnlyIfPlayersCanUse) {
    for (const bool can_use : {false, true}) {
        TestWorld world(
            replaced(replaced(lair, "    patrol:", "#"), "can: [strike]", can_use ? "can: [use]" : "can: []"));
        const EntityId ann = world.apply(command::Join{"ann"}).entity;
        world.apply(command::Order{command::Order::By::player, ann, "move", invalid_entity, Position{2.5, 2.5}});
        world.run(7);
        EXPECT_EQ(world.body("ann").position.x < 3, can_use);
    }
}

TEST(Doors, ShutNothingInAnotherSimulationOfTheSameAsset) {
    const WorldAsset asset = asset_of(lair);
    const Simulation simulation(asset, {});
    EXPECT_FALSE(simulation.state().world.terrain->is_walkable({10.5, 1.5}));
    EXPECT_TRUE(asset.level->terrain.is_walkable({10.5, 1.5}));
}

TEST(GameReload, TheSameRulesInAnotherOrderChangeNoOutcome) {
    TestWorld straight(lair);
    TestWorld same(lair);
    TestWorld reordered(lair);
    for (TestWorld* world : {&straight, &same, &reordered})
        world->apply(command::Order{command::Order::By::script, world->find("knight"), "envenom", world->find("grok")});
    for (int tick = 0; tick < 140; ++tick) {
        for (TestWorld* world : {&straight, &same, &reordered})
            if (tick == 130) apply_lines(*world, {"remember(grok, threat, knight, 3)"});
        if (tick % 10 == 0) {
            ASSERT_THAT(same.load(lair), testing::IsEmpty());
            const std::string shifted =
                replaced(replaced(lair, "kinds:\n", "kinds:\n  first: {}\n"), "concepts: {", "concepts: {a: , ");
            reordered.load(tick % 20 == 0 ? lair : shifted);
        }
        for (TestWorld* world : {&straight, &same, &reordered}) world->step();
        ASSERT_EQ(same.state_hash(), straight.state_hash()) << tick;
    }
    for (const TestWorld* world : {&straight, &reordered}) {
        EXPECT_EQ(world->stat("grok", "life"), 4);
        EXPECT_EQ(world->done("use"), 1U);
        EXPECT_EQ(world->value("remembers(threat, knight)", "grok"), 3);
    }
}

TEST(GameReload, EditsTakeHoldOfThoseNowLiving) {
    TestWorld world(lair);
    apply_lines(world, {"spawn(poison, at: knight)"});
    world.run(1.2);
    world.edit({{"time: 1s", "time: 250ms"},
                {"blocks: not me.open, ", ""},
                {"[13.5, 1.5], [13.5, 0.5]]", "[12.5, 1.5]]"},
                {"stats: {life: 10, most: 10},", "stats: {life: 10, most: 10, gold: me.most * 3},"}});
    EXPECT_EQ(world.stat("grok", "gold"), 30);
    world.run(1);
    EXPECT_EQ(world.stat("knight", "life"), 5);
    EXPECT_GT(world.body("grok").position.x, 11);

    world.edit({{"attached: true, every: {time: 250ms, effects: [target.life -= 1]}", ""},
                {"use_time", "blocks: true, use_time"}});
    apply_lines(world, {"remove(knight)"});
    EXPECT_EQ(world.population("poison"), 1U);
    EXPECT_FALSE(world.state().world.terrain->is_walkable({10.5, 1.5}));
}

TEST(GameWhy, TellsWhatBearsOnTheAgent) {
    TestWorld world(lair);
    apply_lines(world, {"spawn(poison, at: grok, owner: knight)", "remember(grok, threat, knight, 0.06)"});
    world.run(1.7);
    const std::string text = why_of(world, "grok");
    for (const char* line :
         {"bears: poison 4, owned by knight (hero 3)", "speed: 4, from `2 + me.most / 5` (me.most = 10)", "pace: 0.5",
          "max of life: 10, from `me.most`", "route: next is point 2 of 3, at [13.5, 1.5]", "attention: 2 for hero",
          "in its way: gate (door 1)", "weight 0.06, from `remembers(threat, target)`", "had it planted"})
        EXPECT_THAT(text, testing::HasSubstr(line));
}

TEST(GameWhy, AnExplanationOutlastsAReloadOfAWorldWithDoors) {
    TestWorld world(lair);
    world.run(1);
    const Terrain* const map = &world.terrain();
    const why::Explanation explanation = world.explain(world.find("grok")).value();
    const std::string text = why::describe(explanation);
    world.load(lair);
    ASSERT_EQ(explanation.terrain.get(), map);
    EXPECT_EQ(why::describe(explanation), text);
}

TEST(GameHash, CoversTies) {
    std::set<uint64_t> hashes;
    for (const char* spawn :
         {"spawn(poison, at: knight)", "spawn(poison, at: knight, owner: grok)", "spawn(poison, at: hero2)"}) {
        TestWorld world(lair + "  - {kind: hero, name: hero2, at: [5.5, 0.5]}\n");
        apply_lines(world, {spawn});
        hashes.insert(world.state_hash());
    }
    EXPECT_EQ(hashes.size(), 3U);
}

TEST(BoundedEffects, ACallForHelpAmongFiveHundredAlliesCostsOnePass) {
    TestWorld world(R"(
map: {size: [40, 40]}
stats: {turns: {}}
concepts: {threat: {adds: true, half_life: forever}}
actions:
  shout: {range: 60, effects: [{each: bandit, within: 60, effects: ['remember(other, threat, target)', me.turns += 1]}]}
kinds:
  bandit: {stats: {turns: 0}, sight: {range: 0.1}, think_rate: 0.1}
  hero: {}
spawn: [{kind: bandit, count: 499}, {kind: bandit, name: scout, at: [1, 1]}, {kind: hero, name: archer, at: [2, 1]}]
script: [{at: 0s, as: scout, do: shout, target: archer}]
)");
    world.step();
    EXPECT_EQ(world.scene().events.size(), 1U);
    world.run(0.2);
    EXPECT_EQ(world.stat("scout", "turns"), 500);
    EXPECT_THAT(world.holders(ConceptId{0}),
                testing::AllOf(testing::SizeIs(500), testing::Each(testing::Field(&why::Holder::strength, 1))));
}

TEST(BoundedEffects, DeathsThatSpawnAndKillGoOneGenerationATick) {
    TestWorld world(R"(
map: {size: [9, 9]}
stats: {life: {}}
kinds:
  phoenix:
    stats: {life: 1}
    dies_when: me.life <= 0
    on_death: [spawn(phoenix), {each: phoenix, within: 1, effects: [other.life = 0]}]
spawn: [{kind: phoenix, at: [1, 1], stats: {life: 0}}]
)");
    for (int tick = 0; tick < 5; ++tick) {
        world.step();
        EXPECT_EQ(world.scene().despawns.size(), 1U);
    }
}

TEST(BoundedEffects, NestedEachStopsAtAMillionTurnsAndIsAProblem) {
    TestWorld world(R"(
map: {size: [9, 9]}
stats: {turns: {}}
kinds: {ant: {stats: {turns: 0}}}
spawn: [{kind: ant, count: 199}, {kind: ant, name: queen}]
script:
  - {at: 0s, effects: [{each: ant, effects: [{each: ant, effects: [{each: ant, effects: [{each: ant, effects: [queen.turns += 1]}]}]}]}]}
)");
    world.step();
    EXPECT_THAT(world.stat("queen", "turns"), testing::AllOf(testing::Gt(900'000), testing::Le(1'000'000)));
    EXPECT_EQ(world.problems(Problem::effects_cut_short), 1U);
}

TEST(BoundedEffects, ALongChainOfAttachedEntitiesFollowsAndEndsAsOne) {
    TestWorld world(
        "map: {size: [9, 9]}\nkinds: {post: , link: {attached: true}}\nspawn: [{kind: post, name: root, at: [1, 1]}]");
    const Effects add_link = compile_effects(std::array<std::string, 1>{"spawn(link)"}, world.rules(), {});
    World& truth = world.state().world;
    for (int link = 0; link < 30'000; ++link)
        apply_effects(truth, world.state(), add_link, {truth.ref_of(EntityId{truth.last_id})});
    apply_lines(world, {"teleport(root, 7, 7)"});
    world.step();
    EXPECT_EQ(world.scene().bodies.back().position, (Position{7, 7}));
    apply_lines(world, {"remove(root)"});
    EXPECT_EQ(world.gauges().entities, 0U);
}

TEST(GameDeterminism, ThreadsChangeNothing) {
    const std::string crowded =
        replaced(lair, ".\n", std::string(300, '.') + "\n") +
        "  - {kind: ogre, count: 1100, route: [[3, 1], [15, 1]]}\n  - {kind: hero, count: 40}\n";
    TestWorld one(crowded);
    TestWorld three(crowded, {.threads = 3});
    for (TestWorld* world : {&one, &three}) {
        apply_lines(*world, {"remember(grok, threat, knight)", "spawn(poison, at: grok)"});
        world->run(2);
    }
    EXPECT_EQ(one.state_hash(), three.state_hash());
}

}  // namespace
}  // namespace hearsay
