#include "sim/test_world.hpp"

namespace hearsay {
namespace {

const std::string market = R"(
map: {size: [20, 20]}
players: {kind: shopper, at: [5.5, 5.5]}
kinds:
  stall: {blocks: true, spots: [{role: shopper, at: [0, 0]}]}
  shopper: {speed: 1}
spawn: [{kind: stall, at: [5.5, 5.5]}]
)";

TEST(UnderBlockers, APlayerWhoseStartIsShutJoinsBesideIt) {
    TestWorld world(market);
    world.run(0.2);
    const CommandResult joined = world.apply(command::Join{.player = "ann"});
    world.run(0.2);
    const Slot slot = world.scene().slot_of(joined.entity);
    ASSERT_NE(slot, no_slot);
    EXPECT_TRUE(world.state().world.terrain->is_walkable(world.scene().bodies[slot].position));
    EXPECT_LT(distance(world.scene().bodies[slot].position.flat(), {5.5, 5.5}), 1.5);
}

TEST(UnderBlockers, ASpotStaysWhereItIsThroughAReload) {
    TestWorld world(market);
    world.run(0.2);
    const auto spot = [&] { return world.state().world.tasks.smart_objects.begin()->second.spots[0].stand.position; };
    ASSERT_EQ(spot(), (Position{5.5, 5.5}));
    world.edit({{"speed: 1", "speed: 2"}});
    EXPECT_EQ(spot(), (Position{5.5, 5.5}));
}

}  // namespace
}  // namespace hearsay
