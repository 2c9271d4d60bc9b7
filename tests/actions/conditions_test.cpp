// An action's `if`, as it starts, while it runs and as it lands.
#include <map>

#include "sim/test_world.hpp"

namespace hearsay {
namespace {

using OrderedBy = command::Order::By;

const std::string smithy = R"(
map: {size: [40, 10]}
stats: {swords: {min: 0, visible: true}, stunned: {}}
actions:
  buy: {range: 2, duration: 1s, cooldown: 1h, if: target.swords > 0 and not me.stunned, effects: [target.swords -= 1, me.swords += 1]}
  haggle: {range: 2, external: true, cooldown: 1h, if: target.swords > 0}
  bet: {duration: 500ms, if: random() < 0.5 and not me.stunned}
behaviors:
  shop: {buy: {do: buy, target: smith}, rest: {do: idle, weight: 0.1}}
  wait: {rest: {do: idle}}
kinds:
  smith: {known: common, stats: {swords: 1}}
  hero: {speed: 4, stats: {swords: 0, stunned: 0}}
  squire: {extends: hero, behavior: wait}
players: {kind: hero, at: [21, 5], can: [buy, haggle, bet]}
spawn:
  - {kind: smith, name: smith, at: [20, 5]}
  - {kind: squire, name: sam, at: [19, 5]}
)";

void set_stat(TestWorld& world, EntityId entity, const std::string& stat, double value) {
    ASSERT_EQ(world.apply(command::SetStats{entity, {{stat, value}}}).message, "");
}

/// How orders end over that time. An action that fails must not be witnessed.
std::vector<Result> results_over(TestWorld& world, double seconds) {
    std::vector<Result> results;
    size_t events = 0;
    for (Ticks left = world.rules().ticks(seconds); left > 0; --left) {
        world.step();
        events += world.scene().events.size();
        for (const Outcome& outcome : world.scene().ordered_outcomes) results.push_back(outcome.result);
    }
    EXPECT_EQ(events, static_cast<size_t>(std::ranges::count(results, Result::done)));
    return results;
}

std::string explanation_of(const TestWorld& world, const std::string& name) {
    return why::describe(world.explain(world.find(name)).value());
}

TEST(Conditions, AnOrderEndsAsSoonAsItsIfIsFalseAndChangesNothing) {
    for (const OrderedBy by : {OrderedBy::player, OrderedBy::script, OrderedBy::host}) {
        TestWorld world(smithy);
        const EntityId buyer = by == OrderedBy::player ? world.apply(command::Join{"ann"}).entity : world.find("sam");
        const command::Order buy{by, buyer, "buy", world.find("smith")};
        ASSERT_TRUE(world.apply(buy).ok());
        world.run(0.5);
        set_stat(world, buyer, "stunned", 1);
        EXPECT_THAT(results_over(world, 0.05), testing::ElementsAre(Result::condition_failed));
        EXPECT_EQ(world.apply(buy).refusal, Refusal::not_allowed);
        set_stat(world, buyer, "stunned", 0);
        EXPECT_THAT(results_over(world, 1), testing::IsEmpty());
        EXPECT_EQ(world.stat("smith", "swords"), 1);

        ASSERT_EQ(world.apply(buy).message, "");
        EXPECT_THAT(results_over(world, 2), testing::ElementsAre(Result::done));
    }
}

TEST(Conditions, OfTwoWhoseActionsLandTogetherOneGetsTheLastSword) {
    TestWorld world(smithy);
    for (const char* name : {"ann", "bob"})
        world.apply(
            command::Order{OrderedBy::player, world.apply(command::Join{name}).entity, "buy", world.find("smith")});
    EXPECT_THAT(results_over(world, 2), testing::UnorderedElementsAre(Result::done, Result::condition_failed));
    EXPECT_EQ(world.stat("ann", "swords") + world.stat("bob", "swords"), 1);
}

TEST(Conditions, WhySaysThatAnOrderFailedItsIf) {
    TestWorld world(smithy);
    world.apply(command::Order{OrderedBy::host, world.find("sam"), "buy", world.find("smith")});
    world.run(0.5);
    set_stat(world, world.find("smith"), "swords", 0);
    world.run(1.05);
    EXPECT_THAT(explanation_of(world, "sam"), testing::HasSubstr("failed: buy, 1 s ago, since its `if` was false"));
    world.run(10);
    EXPECT_THAT(explanation_of(world, "sam"), testing::Not(testing::HasSubstr("failed")));
}

TEST(Conditions, AnAgentWalksToWhatItBelievesInLearnsNoStatAndDoesNotKeepTrying) {
    TestWorld world(replaced(replaced(smithy, "behavior: wait", "behavior: shop"), "[19, 5]", "[2, 5]"));
    set_stat(world, world.find("smith"), "swords", 0);
    world.run(4);
    EXPECT_TRUE(world.holds("doing(buy) and me.x > 15", "sam"));
    world.run(2);
    EXPECT_THAT(explanation_of(world, "sam"), testing::HasSubstr("proved false as it landed"));
    for (int tick = 0; tick < 70; ++tick) {
        world.step();
        ASSERT_EQ(world.body("sam").action, builtin::idle);
    }
    EXPECT_EQ(world.stat("sam", "swords"), 0);

    // It still believes in the sword, so it tries again.
    set_stat(world, world.find("smith"), "swords", 1);
    world.run(3);
    EXPECT_EQ(world.stat("sam", "swords"), 1);
}

TEST(Conditions, AnAgentThatIsMisledTurnsToAnotherTarget) {
    for (const char* shop : {"buy: {do: buy, target: smith}", "visit: {do: counter, target: smith}"}) {
        std::string yaml = replaced(smithy, "behavior: wait", "behavior: shop");
        yaml = replaced(replaced(yaml, "buy: {do: buy, target: smith}", shop),
                        "  wait:", "  counter: {pay: {do: buy}}\n  wait:");
        TestWorld world(yaml + "  - {kind: smith, at: [18, 5]}\n");
        set_stat(world, world.find("smith"), "swords", 0);
        world.run(3);
        EXPECT_EQ(world.stat("sam", "swords"), 1) << shop;
    }
}

TEST(Conditions, AnAgentThatSeesWhyItFailedIsFreeToTryAgainAtOnce) {
    const std::string yaml = replaced(smithy, "behavior: wait", "behavior: shop, sight: {range: 5}, think_rate: 0.01");
    TestWorld world(replaced(yaml, "[19, 5]", "[17, 5]"));
    const EntityId smith = world.find("smith");
    world.apply(command::Order{OrderedBy::host, world.find("sam"), "move", smith});  // Its end brings on a think.
    world.run(1);
    ASSERT_TRUE(world.holds("doing(buy)", "sam"));
    set_stat(world, smith, "swords", 0);
    while (world.mind("sam").decision_history.failed_condition == none<ActionId> && world.scene().tick < 100)
        world.step();
    ASSERT_LT(world.scene().tick, 100);
    set_stat(world, smith, "swords", 1);
    world.run(1.2);
    EXPECT_EQ(world.stat("sam", "swords"), 1);
}

TEST(Conditions, AnOrderThatItsDrawLetsStartIsFinishedThroughAReload) {
    TestWorld world(smithy);
    const command::Order bet{OrderedBy::player, world.apply(command::Join{"ann"}).entity, "bet"};
    int started = 0;
    for (int round = 0; round < 40; ++round) {
        const bool starts = world.apply(bet).ok();
        world.step();
        if (!starts) continue;
        ++started;
        world.edit({{"actions:\n", "actions:\n  added" + std::to_string(round) + ": {}\n"}});
        ASSERT_THAT(results_over(world, 0.5), testing::ElementsAre(Result::done));
    }
    EXPECT_THAT(started, testing::AllOf(testing::Gt(10), testing::Lt(30)));
}

TEST(Conditions, AHostsSuccessIsTakenOnlyWhileTheIfHoldsAndIsThenFinal) {
    TestWorld world(smithy);
    const EntityId smith = world.find("smith");
    const command::Order haggle{OrderedBy::player, world.apply(command::Join{"ann"}).entity, "haggle", smith};
    world.apply(haggle);
    world.step();
    set_stat(world, smith, "swords", 0);
    EXPECT_EQ(world.apply(command::Answer{1, true}).message, "the `if` of haggle is false");
    EXPECT_THAT(results_over(world, 0.05), testing::ElementsAre(Result::condition_failed));
    set_stat(world, smith, "swords", 1);
    EXPECT_EQ(world.apply(command::Answer{1, true}).refusal, Refusal::invalid);

    ASSERT_EQ(world.apply(haggle).message, "");
    world.step();
    ASSERT_TRUE(world.apply(command::Answer{2, true}).ok());
    set_stat(world, smith, "swords", 0);
    EXPECT_THAT(results_over(world, 0.05), testing::ElementsAre(Result::done));
}

TEST(Conditions, APuppetsOwnServerIsTheJudgeOfItsActions) {
    TestWorld world(smithy);
    const EntityId puppet = world.apply(command::Spawn{.kind = "hero", .at = {2, 2}, .puppet = true}).entity;
    set_stat(world, puppet, "stunned", 1);
    world.apply(command::PuppetAct{puppet, "buy", world.find("smith")});
    world.step();
    EXPECT_EQ(world.stat("smith", "swords"), 0);
}

/// A stat cannot go below 0, so a trade that lands against its `if` makes goods or money.
std::string random_market(TestRandom& rng) {
    std::string yaml = R"(
map: {size: [8, 8]}
stats: {goods: {min: 0, visible: true}, gold: {min: 0, visible: true}}
behaviors:
  trade:
    buy: {do: buy, target: trader, consider: [{input: random()}]}
    sell: {do: sell, target: trader, consider: [{input: random()}]}
    rest: {do: idle, weight: 0.01}
  pilfer: {swap: {do: swap, target: trader, if: random() < 0.2}}
kinds:
  trader: {speed: 4, stats: {goods: 1, gold: 4}}
  dealer: {extends: trader, sight: {range: 6, angle: 200}, think_rate: 2, behavior: trade, secondary: pilfer}
players: {kind: trader, can: [buy, sell, swap]}
spawn: [{kind: dealer, count: 8}]
actions:
  swap: {range: 4, if: target.goods >= 1 and me.gold >= 1, effects: [target.goods -= 1, me.goods += 1, me.gold -= 1, target.gold += 1]}
)";
    const auto trade = [&](const std::string& name, const std::string& buyer, const std::string& seller) {
        yaml += "  " + name + ": {range: 4, duration: " + std::to_string(50 * rng.below(25)) + "ms, if: " + seller +
                ".goods >= 1 and " + buyer + ".gold >= 3, effects: [" + seller + ".goods -= 1, " + buyer +
                ".goods += 1, " + buyer + ".gold -= 3, " + seller + ".gold += 3]}\n";
    };
    trade("buy", "me", "target");
    trade("sell", "target", "me");
    return yaml;
}

TEST(Conditions, ConcurrentTradesConserveGoodsAndMoney) {
    std::map<Result, int> results;
    uint64_t trades = 0;
    for (uint64_t seed = 1; seed <= 20; ++seed) {
        TestRandom rng(seed);
        TestWorld world(random_market(rng), {.seed = seed});
        std::vector<EntityId> players;
        for (const char* name : {"ann", "bob", "cy", "di"}) players.push_back(world.apply(command::Join{name}).entity);
        const std::vector<Body> traders = world.living();
        const auto anyone = [&] { return traders[rng.below(static_cast<int>(traders.size()))].id; };
        const auto total = [&](const std::string& stat) {
            double sum = 0;
            for (const Body& trader : traders)
                sum += world.scene().stats(world.scene().slot_of(trader.id))[raw(world.rules().stats.find(stat))];
            return sum;
        };
        for (int tick = 0; tick < 400; ++tick) {
            const auto action = [&] { return pick(rng, {"buy", "sell", "swap"}); };
            for (const EntityId player : players)
                if (rng.below(8) == 0) world.apply(command::Order{OrderedBy::player, player, action(), anyone()});
            if (rng.below(8) == 0) world.apply(command::Order{OrderedBy::host, anyone(), action(), anyone()});
            world.step();
            for (const Outcome& outcome : world.scene().ordered_outcomes) ++results[outcome.result];
            ASSERT_EQ(total("goods"), 12) << "seed " << seed << ", tick " << tick;
            ASSERT_EQ(total("gold"), 48) << "seed " << seed << ", tick " << tick;
        }
        trades += world.done("buy") + world.done("sell") + world.done("swap");
    }
    EXPECT_GT(results[Result::done], 100);
    EXPECT_GT(results[Result::condition_failed], 20);
    EXPECT_GT(trades, static_cast<uint64_t>(results[Result::done]) + 100);  // The rest are the agents' own.
}

TEST(Orders, WhySaysThatTheSecondaryGoesOn) {
    TestWorld world(replaced(smithy, "behavior: wait", "behavior: wait, secondary: wait"));
    world.apply(command::Order{OrderedBy::host, world.find("sam"), "move", invalid_entity, Position{2, 2}});
    world.run(1);
    EXPECT_THAT(explanation_of(world, "sam"), testing::HasSubstr("wait (secondary, which goes on during the order)"));
}

}  // namespace
}  // namespace hearsay
