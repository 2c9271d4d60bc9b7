#include "sim/test_world.hpp"

namespace hearsay {
namespace {

const std::string gossips = R"(
map: {size: [60, 20]}
stats: {life: {visible: true}, gold: {}}
concepts:
  thief: {half_life: 10s, spreads: 0.5}
  odd: {half_life: forever}
actions: {steal: {range: 2}}
kinds:
  folk:
    sight: {range: 6, angle: 360, forget: 1h}
    memory: {sightings: 64, associations: 64}
    synthesis: {steal: [{remember: thief}]}
  rogue: {speed: 1, stats: {life: 9, gold: 4}}
  well: {known: common, stats: {life: 70}}
  stone: {known: on_sight}
spawn:
  - {kind: folk, name: baker, at: [3, 5]}
  - {kind: rogue, name: sly, at: [4, 5], stats: {life: 7, gold: 5}}
  - {kind: folk, name: smith, at: [30, 5]}
  - {kind: well, name: spring, at: [55, 5], stats: {life: 60}}
  - {kind: stone, name: flint, at: [55, 15]}
script:
  - {at: 1s, as: sly, do: steal, target: baker}
  - {at: 2s, effects: ['teleport(baker, 29.2, 5)']}
  - {at: 3s, as: baker, do: tell, target: smith}
)";

std::optional<why::Belief> belief_about(const TestWorld& world, const std::string& agent, const std::string& about) {
    const why::MindPicture picture = world.debug_view(world.find(agent)).value();
    for (const why::Belief& belief : picture.beliefs)
        if (belief.who.id == world.find(about)) return belief;
    return std::nullopt;
}

float believed_stat(const TestWorld& world, const std::string& agent, const std::string& about, const char* stat) {
    const Mind& mind = world.mind(agent);
    WorkerScratch scratch;
    const ThinkContext context = world.state().think_context(scratch);
    return mind.memory.recall(world.find(about), memory_context_of(mind, world.body(agent).kind, context))
        .stat(world.rules().stats[world.rules().stats.find(stat)].visible_index);
}

TEST(ReloadedMinds, ANewHalfLifeKeepsThePresentStrengthTheAgeAndTheInformant) {
    for (const auto& [half_life, after_ten_s] : {std::pair{"5s", 0.25F}, {"20s", 0.7071F}, {"forever", 1.F}}) {
        TestWorld world(gossips);
        world.run(5);
        const why::Memory before = world.debug_view(world.find("smith"))->memories.at(0);
        world.edit({{"half_life: 10s", std::string("half_life: ") + half_life}});
        const why::Memory kept = world.debug_view(world.find("smith"))->memories.at(0);
        EXPECT_NEAR(kept.strength, before.strength, 1e-5);
        EXPECT_EQ(kept.age_s, before.age_s);
        EXPECT_EQ(kept.tellers.at(0).teller.name, "baker");
        world.run(10);
        EXPECT_NEAR(world.value("remembers(thief, sly)", "smith"), before.strength * after_ten_s, 0.002) << half_life;
    }
}

TEST(ReloadedMinds, AnOldLastingMemoryCanBeMadeToFadeFast) {
    TestWorld world(gossips);
    world.apply(command::PlantMemory{world.find("smith"), "odd"});
    world.run(200);
    world.edit({{"half_life: forever", "half_life: 1s"}});
    EXPECT_NEAR(world.value("remembers(odd)", "smith"), 1, 1e-4);
    world.run(1.05);
    EXPECT_NEAR(world.value("remembers(odd)", "smith"), 0.5, 1e-3);
}

TEST(ReloadedMinds, ARemovedConceptIsForgottenAndARemovedKindIsStillRemembered) {
    TestWorld world(gossips);
    world.apply(command::PlantMemory{world.find("baker"), "odd"});
    world.run(2);
    const EntityId sly = world.find("sly");
    world.edit({{"odd:", "even:"}, {"rogue", "scamp"}});
    const why::MindPicture picture = world.debug_view(world.find("baker")).value();
    ASSERT_EQ(picture.memories.size(), 1);
    EXPECT_EQ(picture.memories[0].actor.id, sly);
    for (const why::Belief& belief : picture.beliefs) EXPECT_NE(belief.who.id, sly);
}

TEST(ReloadedMinds, FewerSlotsKeepTheStrongestAndTheFreshest) {
    TestWorld world(gossips);
    std::vector<EntityId> passers;
    for (int i = 1; i <= 6; ++i) {
        passers.push_back(world.apply(command::Spawn{"rogue", {30, 8}}).entity);
        world.apply(command::PlantMemory{
            world.find("smith"), "thief", passers.back(), invalid_entity, {}, static_cast<float>(4 - i % 3)});
        world.run(0.3);
        world.apply(command::ApplyEffects{{"teleport(me, 50, 18)"}, passers.back()});
    }
    world.edit({{"sightings: 64, associations: 64", "sightings: 2, associations: 2"}});
    const ConceptId thief = world.rules().concepts.find("thief");
    const Memory& memory = world.mind("smith").memory;
    for (size_t i = 0; i < passers.size(); ++i) {
        EXPECT_EQ(memory.sightings().find(passers[i]) != Sightings::absent, i >= 4) << i;
        EXPECT_EQ(memory.associations().find(thief, passers[i], invalid_entity) != nullptr, i % 3 == 2) << i;
    }
    world.edit({{"associations: 2", "associations: 3"}});
    world.apply(command::PlantMemory{world.find("smith"), "thief", passers[0], invalid_entity, {}, 0.1F});
    EXPECT_TRUE(memory.associations().find(thief, passers[0], invalid_entity) != nullptr);
}

TEST(ReloadedMinds, BelievedStatsFollowTheirNamesAndRevealNothingNew) {
    TestWorld world(gossips);
    world.run(3);
    world.edit({{"{life: {visible: true}, gold: {}}", "{gold: {visible: true}, life: {visible: true, max: 50}}"}});
    EXPECT_EQ(believed_stat(world, "baker", "sly", "life"), 7);
    EXPECT_EQ(believed_stat(world, "baker", "sly", "gold"), 4);
    EXPECT_EQ(believed_stat(world, "baker", "spring", "life"), 50);
    EXPECT_EQ(believed_stat(world, "baker", "spring", "gold"), 0);
}

TEST(ReloadedMinds, HowAKindIsKnownCanChange) {
    TestWorld world(gossips);
    world.run(1);
    world.edit(
        {{"well: {known: common", "well: {known: on_sight"}, {"stone: {known: on_sight", "stone: {known: common"}});
    EXPECT_TRUE(world.holds("knows(flint) and not knows(spring)", "smith"));
    world.edit({{"stone: {known: common", "stone: {known: at_start"}, {"forget: 1h", "forget: 1s"}});
    world.run(3);
    EXPECT_FALSE(belief_about(world, "smith", "flint").value().shared);
    world.edit({{"stone: {known: at_start", "stone: {known: on_sight"}});
    world.run(1);
    EXPECT_FALSE(world.holds("knows(flint)", "smith"));
}

const std::string digger = R"(
map: {size: [20, 20]}
stats: {holes: {}}
actions:
  dig: {duration: 4s, effects: [me.holes += 1]}
  bark: {cooldown: 1h}
  howl: {}
behaviors:
  life:
    labour: {do: chores}
    yap: {do: bark, weight: 5}
    sing: {do: howl, weight: 4, cooldown: 2h}
  chores:
    burrow: {do: dig, consider: [{input: 1 - me.holes / 100, cache: 9min}]}
  leisure:
    nap: {do: sleep}
kinds:
  dog: {stats: {holes: 0}, think_rate: 1, behavior: life}
spawn:
  - {kind: dog, name: rex, at: [5, 5]}
)";

/// Runs until a dig is one second old.
void start_digging(TestWorld& world) {
    while (!world.holds("doing(dig)", "rex")) world.run(0.25);
    world.run(0.8);
}

TEST(ReloadedMinds, TheActionInHandGoesOnAndCooldownsStillRun) {
    TestWorld world(digger);
    start_digging(world);
    const Tick pushed_at = world.mind("rex").stack.at(1).pushed_at;
    world.edit({{"actions:\n", "actions:\n  new: {}\n"},
                {"behaviors:\n", "behaviors:\n  other: {burrow: {do: idle}}\n"},
                {"holes += 1", "holes += 10"}});
    world.run(3.3);
    EXPECT_EQ(world.stat("rex", "holes"), 10);
    EXPECT_EQ(world.mind("rex").stack.at(1).pushed_at, pushed_at);
    EXPECT_EQ(world.done("bark") + world.done("howl"), 2);
}

TEST(ReloadedMinds, ShorterTimesApplyToWhatIsRunning) {
    TestWorld world(digger);
    start_digging(world);
    world.edit({{"duration: 4s", "duration: 500ms"}, {"1h", "1s"}, {"2h", "1s"}});
    world.run(0.6);
    EXPECT_EQ(world.stat("rex", "holes"), 1);
    world.edit({{"bark: {cooldown: 1s", "bark: {cooldown: 3s"}});
    world.run(3);
    EXPECT_EQ(world.done("bark"), 2);
    EXPECT_GE(world.done("howl"), 2);
}

TEST(ReloadedMinds, AStackIsCutWhereItNoLongerHoldsAndTheAgentChoosesOnTheNextTick) {
    using Edit = std::pair<std::string, std::string>;
    for (const Edit& edit : {Edit{"do: chores", "do: leisure"}, Edit{"do: chores", "do: sleep"},
                             Edit{"behavior: life", "behavior: life, replace: {chores: leisure}"},
                             Edit{"behavior: life", "behavior: leisure"}, Edit{"burrow: {do: dig", "doze: {do: sleep"},
                             Edit{"do: dig", "do: sleep"},
                             Edit{"1 - me.holes / 100, cache: 9min}]}", "0, cache: 9min}]}\n    doze: {do: sleep}"}}) {
        TestWorld world(digger);
        start_digging(world);
        world.edit({edit});
        world.tick();
        EXPECT_EQ(world.body("rex").action, builtin::sleep) << edit.second;
        world.run(5);
        EXPECT_EQ(world.stat("rex", "holes"), 0) << edit.second;
    }
}

TEST(ReloadedMinds, AKindCanGainAndLoseItsMind) {
    TestWorld world(digger);
    start_digging(world);
    world.edit({{", behavior: life", ", speed: 0"}});
    world.run(5);
    EXPECT_EQ(world.gauges().agents, 0);
    EXPECT_EQ(world.stat("rex", "holes"), 0);
    EXPECT_EQ(world.body("rex").action, builtin::idle);
    world.edit({{", speed: 0", ", behavior: chores"}});
    world.run(4.2);
    EXPECT_EQ(world.stat("rex", "holes"), 1);
}

TEST(ReloadedMinds, NewSightIsUsedAtOnce) {
    TestWorld world(gossips);
    world.run(0.5);
    world.edit({{"range: 6,", "range: 30, notices: [stone],"}});
    world.tick();
    EXPECT_TRUE(world.holds("sees(flint) and not knows(baker)", "smith"));
}

const std::string watched_avatar = R"(map: {size: [9, 9]}
kinds:
  hero: {speed: 2}
  knight: {speed: 2}
  owl: {sight: {range: 9, angle: 360}}
players: {kind: hero, at: [1, 1]}
spawn: [{kind: owl, name: hoot, at: [5, 5]}])";

TEST(ReloadedMinds, AnAvatarInSightIsSeenAsItsNewKind) {
    for (const bool logs_out : {false, true}) {
        TestWorld world(watched_avatar);
        world.apply(command::Join{"ann"});
        world.run(1);
        ASSERT_EQ(world.value("count(hero)", "hoot"), 1);
        if (logs_out) world.apply(command::Leave{"ann"});
        world.edit({{"kind: hero", "kind: knight"}});
        world.apply(command::Join{"ann"});
        world.run(1);
        EXPECT_EQ(world.value("count(hero)", "hoot"), 0) << logs_out;
        EXPECT_EQ(world.value("count(knight)", "hoot"), 1) << logs_out;
    }
}

TEST(ReloadedMinds, ACommonlyKnownAvatarIsKnownAsItsNewKind) {
    for (const bool logs_out : {false, true}) {
        TestWorld world(replaced(replaced(watched_avatar, "speed: 2", "known: common"), "range: 9", "range: 1"));
        world.apply(command::Join{"ann"});
        if (logs_out) world.apply(command::Leave{"ann"});
        world.run(1);
        world.edit({{"kind: hero", "kind: knight"}});
        world.apply(command::Join{"ann"});
        world.run(1);
        EXPECT_EQ(world.value("count(hero)", "hoot"), 0) << logs_out;
        EXPECT_EQ(world.value("count(knight)", "hoot"), 1) << logs_out;
    }
}

}  // namespace
}  // namespace hearsay
