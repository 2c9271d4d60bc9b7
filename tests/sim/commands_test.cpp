#include "sim/test_world.hpp"

namespace hearsay {
namespace {

using command::Order;
using By = Order::By;

const std::string yard = R"(
map:
  rows: |
    ....................
    ....................
    ....#...............
    ....................
stats: {life: {min: 0, max: 20}, mana: {}}
concepts: {foe: {strength: 0.7, half_life: forever}}
actions:
  hit: {range: 2, effects: [target.life -= 1]}
  blast: {range: 5, duration: 1s, cooldown: 5s, if: me.mana > 0, effects: [target.life -= 5]}
  cheat: {}
behaviors: {wait: {doze: {do: sleep}}}
kinds:
  hero: {speed: 2, stats: {life: 10, mana: 1}, dies_when: me.life <= 0}
  orc:
    speed: 2
    stats: {life: 10}
    dies_when: me.life <= 0
    synthesis: {hit: [{remember: foe}]}
    behavior: wait
  rock: {}
players: {kind: hero, at: [3.5, 2.5], can: [hit, blast], respawn: 2s}
spawn:
  - {kind: orc, name: near, at: [2.5, 2.5]}
  - {kind: orc, name: walled, at: [5.4, 2.5]}
  - {kind: orc, name: far, at: [15.5, 0.5]}
  - {kind: rock, name: flint, at: [9, 3]}
)";

class Commands : public testing::Test {
public:
    /// Also checks that a refusal gives a reason and changes nothing.
    Refusal refusal(const Command& command) {
        const uint64_t before = world.state_hash();
        const CommandResult result = world.apply(command);
        EXPECT_TRUE(result.ok() || (world.state_hash() == before && !result.message.empty()));
        return result.refusal;
    }

    /// Runs for that long, and lists how the orders ended.
    std::vector<Result> results_within(double seconds) {
        std::vector<Result> results;
        for (Ticks left = world.rules().ticks(seconds); left > 0; --left) {
            world.tick();
            for (const Outcome& outcome : world.scene().ordered_outcomes) results.push_back(outcome.result);
        }
        return results;
    }

    TestWorld world{yard, {}, {.entities = 7}};
    EntityId ann = world.apply(command::Join{"ann"}).entity;
    EntityId near = world.find("near"), far = world.find("far"), flint = world.find("flint");
    EntityId stranger{999};
};

TEST_F(Commands, APlayerHasOneAvatarAndGetsItBackAsItWasLeft) {
    EXPECT_EQ(world.apply(command::Join{"ann"}).entity, ann);
    EXPECT_EQ(world.population("hero"), 1);
    world.apply(Order{By::player, ann, "blast", near});
    world.run(1.1);
    world.apply(command::ApplyEffects{{"me.life = 4", "teleport(me, 3, 1)"}, ann});
    world.apply(command::Leave{"ann"});
    world.tick();
    EXPECT_EQ(world.find("ann"), invalid_entity);
    EXPECT_EQ(world.scene().despawns.at(0).cause, DespawnEvent::Cause::logged_out);

    EXPECT_EQ(world.apply(command::Join{"ann"}).entity, ann);
    EXPECT_EQ(world.stat("ann", "life"), 4);
    EXPECT_EQ(world.body("ann").position, (Position{3, 1}));
    EXPECT_EQ(refusal(Order{By::player, ann, "blast", near}), Refusal::cooling_down);
    EXPECT_NE(world.apply(command::Join{"bob"}).entity, ann);
}

TEST_F(Commands, ADeadAvatarReturnsInItsOwnTimeWithItsIdWhateverItsPlayerDoes) {
    world.apply(command::SetStats{ann, {{"life", 0}}});
    world.apply(command::Leave{"ann"});
    EXPECT_EQ(world.apply(command::Join{"ann"}).entity, ann);
    world.run(1.9);
    EXPECT_EQ(world.find("ann"), invalid_entity);
    world.run(0.2);
    EXPECT_EQ(world.find("ann"), ann);
    EXPECT_EQ(world.stat("ann", "life"), 10);

    world.apply(command::Remove{ann});
    world.apply(command::Leave{"ann"});
    world.run(3);
    EXPECT_EQ(world.population("hero"), 0);
    world.apply(command::Join{"ann"});
    EXPECT_EQ(world.find("ann"), ann);
}

TEST_F(Commands, JoiningAndSpawningNeedRoomAndPlayers) {
    EXPECT_EQ(refusal(command::Join{"bob"}), Refusal::none);
    EXPECT_EQ(refusal(command::Spawn{"rock", {1, 1}}), Refusal::none);
    EXPECT_EQ(refusal(command::Join{"cy"}), Refusal::over_limit);
    EXPECT_EQ(refusal(command::Spawn{"rock", {1, 1}}), Refusal::over_limit);
    EXPECT_EQ(refusal(command::Leave{"nobody of that name"}), Refusal::none);
    world.edit({{"players:", "#"}});
    EXPECT_EQ(refusal(command::Join{"cy"}), Refusal::not_allowed);
}

TEST_F(Commands, AStepLastsOneTickIsCutToTheKindsSpeedAndStopsAtAWall) {
    world.apply(command::Step{ann, {1, 0}});
    world.apply(command::Step{ann, {0, -50}});
    world.run(1);
    EXPECT_LT(distance(world.body("ann").position.flat(), {3.5F, 2.4F}), 1e-4);
    for (int tick = 0; tick < 20; ++tick) {
        world.apply(command::Step{ann, {1, 0}});
        world.tick();
    }
    EXPECT_NEAR(world.body("ann").position.x, 3.7, 0.01);
    EXPECT_EQ(refusal(command::Step{ann, {not_a_number, 0}}), Refusal::invalid);
    EXPECT_EQ(refusal(command::Step{stranger, {1, 0}}), Refusal::no_such_entity);
}

TEST_F(Commands, APlayersOrderIsJudgedAtOnce) {
    for (const EntityId target : {far, world.find("walled"), stranger})
        EXPECT_EQ(refusal(Order{By::player, ann, "hit", target}), Refusal::out_of_range);
    EXPECT_EQ(refusal(Order{By::player, ann, "cheat"}), Refusal::not_allowed);
    EXPECT_EQ(refusal(Order{By::player, ann, "move", far}), Refusal::invalid);
    EXPECT_EQ(refusal(Order{By::player, ann, "hit", near}), Refusal::none);
    EXPECT_EQ(refusal(Order{By::player, ann, "hit", near}), Refusal::cooling_down);
    EXPECT_EQ(results_within(0.05), std::vector{Result::done});
    EXPECT_EQ(world.stat("near", "life"), 9);
    world.apply(command::SetStats{ann, {{"mana", 0}}});
    EXPECT_EQ(refusal(Order{By::player, ann, "blast", near}), Refusal::not_allowed);
}

TEST_F(Commands, AnOrderThatMakesNoSenseIsRefused) {
    EXPECT_EQ(refusal(Order{By::host, stranger, "hit", near}), Refusal::no_such_entity);
    EXPECT_EQ(refusal(Order{By::host, far, "hit", stranger}), Refusal::no_such_entity);
    EXPECT_THAT(world.apply(Order{By::host, far, "hitt", near}).message, testing::HasSubstr("did you mean 'hit'"));
    EXPECT_EQ(refusal(Order{By::host, far, "death"}), Refusal::not_allowed);
    EXPECT_EQ(refusal(Order{By::host, far, "move"}), Refusal::invalid);
    EXPECT_EQ(refusal(Order{By::host, far, "tell"}), Refusal::invalid);
    EXPECT_EQ(refusal(Order{By::host, far, "move", invalid_entity, Position{infinity, 0}}), Refusal::invalid);
}

TEST_F(Commands, AHostsOrderWalksIntoRangeAndAScriptsDoesNotAndThenTheAgentChoosesAgain) {
    world.apply(Order{By::script, far, "hit", near});
    EXPECT_EQ(results_within(1).size(), 1);
    EXPECT_TRUE(world.holds("near.life == 10 and far.x == 15.5"));
    world.apply(Order{By::host, far, "hit", near});
    EXPECT_EQ(results_within(8), std::vector{Result::done});
    EXPECT_TRUE(world.holds("near.life == 9 and doing(sleep)", "far"));
}

TEST_F(Commands, EveryOrderEndsExactlyOnceEvenWhenCutShortOnItsFirstTick) {
    const Order walk{By::host, far, "move", invalid_entity, Position{10, 1}};
    for (const Command& cut :
         {Command{command::Step{far, {1, 0}}}, Command{Order{By::host, far, "idle"}}, Command{command::Remove{far}}}) {
        world.apply(command::Step{far, {}});
        world.tick();
        world.apply(walk);
        world.apply(cut);
        EXPECT_EQ(results_within(1), std::vector{Result::interrupted});
    }
    world.apply(Order{By::host, near, "hit", flint});
    world.apply(command::Remove{flint});
    EXPECT_EQ(results_within(1), std::vector{Result::absent});
    for (const Position off_the_map : {Position{500, 500}, Position{-3e38F, 3e38F}}) {
        world.apply(Order{By::player, ann, "move", invalid_entity, off_the_map});
        EXPECT_EQ(results_within(1), std::vector{Result::unreachable});
    }
    world.apply(Order{By::player, ann, "idle"});
    EXPECT_EQ(results_within(1), std::vector{Result::done});
}

TEST_F(Commands, SpawningAndSettingStatsCheckEveryValueFirst) {
    EXPECT_EQ(refusal(command::Spawn{"ork", {1, 1}}), Refusal::no_such_name);
    for (const Position position : {Position{4.5F, 2.5F}, Position{-1, 0}, Position{not_a_number, 1}})
        EXPECT_EQ(refusal(command::Spawn{"orc", position}), Refusal::invalid);
    EXPECT_EQ(refusal(command::Spawn{"orc", {1, 1}, infinity}), Refusal::invalid);
    EXPECT_EQ(refusal(command::Spawn{"orc", {1, 1}, 0, {{"mana", 1}}}), Refusal::invalid);
    EXPECT_EQ(refusal(command::SetStats{near, {{"life", 1}, {"luck", 1}}}), Refusal::no_such_name);
    EXPECT_EQ(refusal(command::SetStats{near, {{"life", not_a_number}}}), Refusal::invalid);
    EXPECT_EQ(refusal(command::SetStats{stranger, {}}), Refusal::no_such_entity);
    EXPECT_EQ(refusal(command::Remove{stranger}), Refusal::no_such_entity);

    const std::string born = std::to_string(raw(world.apply(command::Spawn{"orc", {1, 1}, 90, {{"life", 99}}}).entity));
    world.run(0.5);
    EXPECT_EQ(world.stat(born, "life"), 20);
    EXPECT_NEAR(world.body(born).heading.y, 1, 1e-6);
    EXPECT_EQ(world.body(born).action, builtin::sleep);
}

TEST_F(Commands, EffectsApplyAllOrNone) {
    EXPECT_EQ(refusal(command::ApplyEffects{{"near.life = 1", "far.lief = 1"}}), Refusal::invalid);
    EXPECT_EQ(refusal(command::ApplyEffects{{"me.life = 1"}, stranger}), Refusal::no_such_entity);
    world.apply(command::ApplyEffects{{"me.life += target.life", "far.life = 0"}, ann, near});
    EXPECT_EQ(world.stat("ann", "life"), 20);
    EXPECT_EQ(world.find("far"), invalid_entity);
}

TEST_F(Commands, MemoriesCanBePlantedAndErased) {
    world.apply(command::PlantMemory{far, "foe", near});
    world.apply(command::PlantMemory{far, "foe", flint, invalid_entity, Position{15, 1}, 0.3F});
    EXPECT_TRUE(world.holds("remembers(foe, near) == 0.7 and remembers_here(foe, 2) == 0.3", "far"));
    world.apply(command::EraseMemory{far, "foe", near});
    EXPECT_EQ(world.value("remembers(foe)", "far"), 0.3F);
    world.apply(command::EraseMemory{far, "foe"});
    EXPECT_EQ(world.associations_held(), 0);

    EXPECT_EQ(refusal(command::PlantMemory{stranger, "foe"}), Refusal::no_such_entity);
    EXPECT_EQ(refusal(command::PlantMemory{far, "foe", stranger}), Refusal::no_such_entity);
    EXPECT_EQ(refusal(command::PlantMemory{flint, "foe"}), Refusal::not_allowed);
    EXPECT_EQ(refusal(command::PlantMemory{far, "fow"}), Refusal::no_such_name);
    EXPECT_EQ(refusal(command::PlantMemory{far, "foe", near, invalid_entity, Position{99, 1}}), Refusal::invalid);
    EXPECT_EQ(refusal(command::PlantMemory{far, "foe", near, invalid_entity, {}, 0.01F}), Refusal::invalid);
    EXPECT_EQ(refusal(command::EraseMemory{ann, "foe"}), Refusal::not_allowed);
    EXPECT_EQ(refusal(command::EraseMemory{far, "fow"}), Refusal::no_such_name);
}

TEST_F(Commands, APuppetGlidesForASecondAndItsActsNeedNoRange) {
    const EntityId puppet = world.apply(command::Spawn{.kind = "orc", .at = {8, 1}, .puppet = true}).entity;
    world.apply(command::MovePuppet{puppet, {9, 1}, {3, 0}});
    world.apply(command::PuppetAct{puppet, "hit", near});
    world.run(3);
    EXPECT_NEAR(world.body(std::to_string(raw(puppet))).position.x, 12, 0.01);
    EXPECT_TRUE(world.holds("near.life == 9 and remembers(foe)", "near"));
    EXPECT_FALSE(world.explain(puppet));

    EXPECT_EQ(refusal(command::MovePuppet{far, {1, 1}}), Refusal::not_allowed);
    EXPECT_EQ(refusal(command::MovePuppet{stranger, {1, 1}}), Refusal::no_such_entity);
    EXPECT_EQ(refusal(command::MovePuppet{puppet, {-1, 1}}), Refusal::invalid);
    EXPECT_EQ(refusal(command::MovePuppet{puppet, {1, 1}, {infinity, 0}}), Refusal::invalid);
    EXPECT_EQ(refusal(command::PuppetAct{far, "hit", near}), Refusal::not_allowed);
    EXPECT_EQ(refusal(command::PuppetAct{puppet, "wander"}), Refusal::not_allowed);
    EXPECT_EQ(refusal(command::PuppetAct{puppet, "hit", stranger}), Refusal::no_such_entity);
    EXPECT_EQ(refusal(command::PuppetAct{puppet, "hiss"}), Refusal::no_such_name);
}

TEST(Puppets, OneThatItsHostMovesBeforeEveryTickIsSeenWhereItLastStood) {
    for (const std::string attention : {"16", "1", "{orc: 2}"}) {
        TestWorld world(replaced(R"(
map: {size: [20, 10]}
behaviors: {watch: {stay: {do: idle}}}
kinds:
  orc: {speed: 1}
  guard: {think_rate: 20, sight: {range: 9, angle: 360, attention: ATTENTION}, behavior: watch}
spawn: [{kind: guard, at: [5, 5]}])",
                                 "ATTENTION", attention));
        const EntityId orc = world.apply(command::Spawn{.kind = "orc", .at = {7, 5}, .puppet = true}).entity;
        world.step();
        for (const float x : {8.F, 9.F, 10.F}) {
            world.apply(command::MovePuppet{orc, {x, 5}});
            world.step();
            const Sightings& sightings = world.state().minds[0]->memory.sightings();
            ASSERT_NE(sightings.find(orc), Sightings::absent) << attention;
            EXPECT_EQ(sightings.at(sightings.find(orc), 0).position, (Position{x - 1, 5})) << attention;
        }
    }
}

TEST(Puppets, OneThatGlidesFarInATickIsStillCaughtByAnAreaEffect) {
    TestWorld world(R"(
map: {size: [200, 10]}
stats: {life: {}}
actions: {blast: {effects: [{each: orc, within: 2, effects: [other.life -= 1]}]}}
kinds: {orc: {speed: 1, stats: {life: 5}}, mage: {}})");
    const EntityId orc = world.apply(command::Spawn{.kind = "orc", .at = {1, 5}, .puppet = true}).entity;
    const EntityId mage = world.apply(command::Spawn{.kind = "mage", .at = {41, 5}, .puppet = true}).entity;
    world.apply(command::MovePuppet{orc, {1, 5}, {400, 0}});
    world.step();
    world.apply(command::PuppetAct{mage, "blast"});
    world.step();
    EXPECT_EQ(world.scene().stats(world.scene().slot_of(orc))[0], 4);
}

}  // namespace
}  // namespace hearsay
