#include "sim/test_world.hpp"

namespace hearsay {
namespace {

TEST(ExactStats, DriftAddsUpToItsRateAtAnySize) {
    for (const std::string rate : {"1", "0.01", "-0.00005", "0.003"}) {
        for (const std::string start : {"0", "100", "600000", "16777216", "1e12", "4e15"}) {
            TestWorld world("map: {size: [4, 4]}\nstats: {a: {}, b: {}, rate: {}}\nkinds: {bank: {stats: {a: " + start +
                            ", b: " + start + ", rate: " + rate + "}, drift: {a: " + rate +
                            ", b: me.rate}}}\nspawn: [{kind: bank, name: it}]");
            world.run(500);
            for (const char* stat : {"a", "b"})
                EXPECT_DOUBLE_EQ(world.stat("it", stat), std::stod(start) + 500 * std::stod(rate))
                    << start << " " << rate;
        }
    }
}

TEST(ExactStats, ATinyDriftOnAHugeStatOutlastsEffectsAndReloads) {
    TestWorld world(R"(
map: {size: [4, 4]}
stats: {gold: {}}
kinds: {bank: {stats: {gold: 8e15}, drift: {gold: 0.1}, every: {time: 1s, effects: [me.gold += 1, me.gold -= 1]}}}
spawn: [{kind: bank, name: it}])");
    for (int turn = 0; turn < 25; ++turn) {
        world.run(2);
        world.edit({{"\nstats: {", "\nstats: {s" + std::to_string(turn) + ": {}, "}});
    }
    EXPECT_EQ(world.stat("it", "gold"), 8e15 + 5);
}

TEST(ExactStats, AStatThatIsSetKeepsNothingOfItsEarlierDrift) {
    TestWorld world(R"(
map: {size: [4, 4]}
stats: {gold: {}, rate: {}}
kinds: {bank: {stats: {gold: 8e15, rate: 0.1}, drift: {gold: me.rate}}}
spawn: [{kind: bank, name: it}])");
    world.run(2);
    world.apply(command::ApplyEffects{{"me.gold -= me.gold", "me.rate = 0"}, world.find("it")});
    world.run(1);
    EXPECT_EQ(world.stat("it", "gold"), 0);
}

TEST(ExactStats, ACountdownEndsOnItsTickAtAnyTickRate) {
    for (const int rate : {7, 10, 20, 30, 60}) {
        TestWorld world("tick_rate: " + std::to_string(rate) + R"(
map: {size: [4, 4]}
stats: {stun: {min: 0}, fuel: {}}
kinds: {ox: {stats: {stun: 4, fuel: 1.2}, drift: {stun: -1, fuel: -0.3}}}
spawn: [{kind: ox, name: it}])");
        world.run(4);
        EXPECT_EQ(world.stat("it", "stun"), 0) << rate;
        EXPECT_EQ(world.stat("it", "fuel"), 0) << rate;
    }
}

TEST(ExactStats, CommandsAndEmittedValuesKeepEveryDigit) {
    TestWorld world("map: {size: [4, 4]}\nstats: {gold: {}}\nkinds: {bank: {stats: {gold: 0}}}");
    const EntityId bank = world.apply(command::Spawn{"bank", {1.1F, 1}, 0, {{"gold", 9'007'199'254'740'990}}}).entity;
    world.apply(command::ApplyEffects{{"me.gold += 1", "emit(audit, me.gold, me.x)"}, bank});
    world.step();
    EXPECT_EQ(world.scene().emissions.at(0).values.at(0).number, 9'007'199'254'740'991);
    EXPECT_EQ(world.scene().emissions.at(0).values.at(1).number, 1.1);
}

}  // namespace
}  // namespace hearsay
