#include "sim/test_world.hpp"

namespace hearsay {
namespace {

const std::string graveyard = R"(
map: {size: [10, 10]}
stats: {life: {max: me.max_life}, max_life: {}, gold: {}, poison: {}}
kinds:
  hero:
    speed: 1
    stats: {max_life: 100, life: me.max_life, gold: 5, poison: 0}
    dies_when: me.life <= 0
    on_death: [me.gold -= 1]
players: {kind: hero, at: [1, 1], respawn: 1s}
)";

void join_and_die(TestWorld& world) {
    const EntityId ann = world.apply(command::Join{.player = "ann", .stats = {{"gold", 20}}}).entity;
    world.apply(command::ApplyEffects{
        {"teleport(me, 8, 8)", "me.max_life = 150", "me.gold = 20000002", "me.poison = 3", "me.life = 0"}, ann});
    world.step();
    ASSERT_EQ(world.find("ann"), invalid_entity);
}

std::vector<double> stats_on_return(TestWorld& world) {
    world.run(1.5);
    EXPECT_EQ(world.body("ann").position, (Position{1, 1}));
    return {world.stat("ann", "life"), world.stat("ann", "max_life"), world.stat("ann", "gold"),
            world.stat("ann", "poison")};
}

TEST(PlayerDeath, KeepsEveryStatButThoseThatDiesWhenReads) {
    TestWorld world(graveyard);
    join_and_die(world);
    EXPECT_THAT(stats_on_return(world), testing::ElementsAre(150, 150, 20'000'001, 3));
}

TEST(PlayerDeath, ResetsTheStatsThatResetNamesToo) {
    TestWorld world(replaced(graveyard, "respawn: 1s", "respawn: 1s, reset: [poison, max_life]"));
    join_and_die(world);
    EXPECT_THAT(stats_on_return(world), testing::ElementsAre(100, 100, 20'000'001, 0));
}

TEST(PlayerDeath, ResetsAllToWhatTheFirstLoginGave) {
    TestWorld world(replaced(graveyard, "respawn: 1s", "respawn: 1s, reset: all"));
    join_and_die(world);
    EXPECT_THAT(stats_on_return(world), testing::ElementsAre(100, 100, 20, 0));
}

TEST(PlayerDeath, KeepsStatsThroughALogoutAndAReloadWhileDead) {
    TestWorld world(graveyard);
    join_and_die(world);
    world.apply(command::Leave{"ann"});
    world.edit({{"\nstats: {", "\nstats: {age: {}, "}});
    world.run(3);
    world.apply(command::Join{"ann"});
    EXPECT_THAT(stats_on_return(world), testing::ElementsAre(150, 150, 20'000'001, 3));
}

TEST(PlayerDeath, AnAvatarThatIsRemovedKeepsItsStatsToo) {
    TestWorld world(graveyard);
    const EntityId ann = world.apply(command::Join{"ann"}).entity;
    world.apply(command::SetStats{ann, {{"gold", 77}, {"life", 9}}});
    world.apply(command::Remove{ann});
    EXPECT_THAT(stats_on_return(world), testing::ElementsAre(100, 100, 77, 0));
}

TEST(PlayerDeath, AResetThatNamesNoStatIsRefused) {
    for (const std::string reset : {"[glod]", "gold", "{gold: 1}"})
        EXPECT_THROW(asset_of(replaced(graveyard, "respawn: 1s", "reset: " + reset)), InputError) << reset;
}

}  // namespace
}  // namespace hearsay
