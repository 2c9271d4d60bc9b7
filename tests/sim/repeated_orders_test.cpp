#include <functional>

#include "test_world.hpp"

namespace hearsay {
namespace {

using OrderedBy = command::Order::By;

constexpr const char* walled_field = R"(
map:
  rows: |
    ................
    ....#.....#.....
    ....#.....#.....
    ....#.....#.....
    ....#.....#.....
    ....#.....#.....
    ....#.....#.....
    ....#.....#.....
stats: {life: {}}
actions:
  cast: {range: 3, duration: 1s, effects: [target.life -= 1]}
  wave: {effects: [me.life += 1]}
kinds:
  hero: {speed: 5, stats: {life: 10}}
  post: {stats: {life: 10}}
spawn:
  - {kind: post, name: near_post, at: [0.5, 6.5]}
  - {kind: post, name: other_post, at: [3.5, 7.5]}
  - {kind: post, name: far_post, at: [15.5, 7.5]}
players: {kind: hero, at: [2.5, 6.5], can: [cast, wave]}
)";

class WalledField : public TestWorld {
public:
    WalledField() : TestWorld(walled_field) {}

    void order(OrderedBy by, const std::string& action, const std::string& target, std::optional<Position> to = {}) {
        const CommandResult result = apply(command::Order{by, hero_, action, find(target), to});
        EXPECT_TRUE(result.ok()) << result.message;
    }

    void move_to(Vec2 position, OrderedBy by = OrderedBy::player) {
        order(by, "move", "", Position::on_tiles(position));
    }

    /// Calls `before_tick` until an order of that action is done, and returns how many ticks it took.
    int ticks_until_done(const std::string& action, const std::function<void(int)>& before_tick) {
        const auto is_it = [&](const Outcome& outcome) {
            return outcome.result == Result::done && outcome.action == rules().actions.find(action);
        };
        int ticks = 0;
        for (; ticks < 1000 && std::ranges::none_of(scene().ordered_outcomes, is_it); ++ticks) {
            before_tick(ticks);
            step();
        }
        return ticks;
    }

private:
    EntityId hero_ = apply(command::Join{"ann"}).entity;
};

constexpr Vec2 behind_two_walls{13.5F, 6.5F};

int ticks_of_one_walk() {
    WalledField world;
    world.move_to(behind_two_walls);
    const int ticks = world.ticks_until_done("move", [](int) {});
    EXPECT_LT(ticks, 100);
    return ticks;
}

TEST(RepeatedOrders, TheSameMoveOnEveryTickIsAsQuickAsOneAndSeeksOnePath) {
    for (const OrderedBy by : {OrderedBy::player, OrderedBy::host, OrderedBy::script}) {
        WalledField world;
        EXPECT_EQ(world.ticks_until_done("move", [&](int) { world.move_to(behind_two_walls, by); }),
                  ticks_of_one_walk());
        EXPECT_EQ(world.counters().routes, 1U);
    }
}

TEST(RepeatedOrders, AGoalThatDriftsIsFollowedAtFullSpeedWithFewSearches) {
    WalledField world;
    const int ticks = world.ticks_until_done(
        "move", [&](int tick) { world.move_to(behind_two_walls + Vec2{0, 0.02F * static_cast<float>(tick - 80)}); });
    EXPECT_LE(ticks, ticks_of_one_walk());
    EXPECT_LT(world.counters().routes, 10U);
}

TEST(RepeatedOrders, AGoalThatJumpsAboutNeverStopsTheWalker) {
    WalledField world;
    for (int tick = 0; tick < 60; ++tick) {
        world.move_to(behind_two_walls - Vec2{0, tick % 2 == 0 ? 0.F : 2.F});
        world.step();
        // A stride round a corner is a little shorter as the crow flies.
        EXPECT_GT(length(world.body("ann").velocity), 4) << "on tick " << tick;
    }
    EXPECT_GT(world.body("ann").position.x, 10);
}

TEST(RepeatedOrders, AnInstantActBeforeEachMoveDoesNotSlowIt) {
    WalledField world;
    const int ticks = world.ticks_until_done("move", [&](int) {
        world.order(OrderedBy::player, "wave", "");
        world.move_to(behind_two_walls);
    });
    EXPECT_LE(ticks, ticks_of_one_walk() + 1);
}

TEST(RepeatedOrders, TheActInHandLandsOnTimeAndOnce) {
    for (const auto& [by, target] : {std::pair{OrderedBy::player, "near_post"}, {OrderedBy::host, "far_post"}}) {
        const std::string name = target;
        const OrderedBy giver = by;
        WalledField once, repeated;
        once.order(giver, "cast", name);
        EXPECT_EQ(repeated.ticks_until_done("cast", [&](int) { repeated.order(giver, "cast", name); }),
                  once.ticks_until_done("cast", [](int) {}));
        EXPECT_EQ(repeated.stat(name, "life"), 9);
    }
}

TEST(RepeatedOrders, TheSameActOnAnotherTargetBeginsAgain) {
    WalledField world;
    world.order(OrderedBy::player, "cast", "near_post");
    world.run(0.8);
    world.order(OrderedBy::player, "cast", "other_post");
    world.run(0.8);
    EXPECT_EQ(world.done("cast"), 0U);
    world.run(0.4);
    EXPECT_EQ(world.stat("near_post", "life"), 10);
    EXPECT_EQ(world.stat("other_post", "life"), 9);
}

TEST(RepeatedOrders, WanderingAndFleeingGoAsIfOrderedOnce) {
    for (const char* action : {"wander", "flee"}) {
        WalledField once, repeated;
        once.order(OrderedBy::host, action, "near_post");
        for (int tick = 0; tick < 60; ++tick) {
            repeated.order(OrderedBy::host, action, "near_post");
            repeated.step();
            once.step();
        }
        EXPECT_EQ(repeated.body("ann").position, once.body("ann").position) << action;
    }
}

}  // namespace
}  // namespace hearsay
