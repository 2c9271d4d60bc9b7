#include "core/simd/instruction_sets.hpp"
#include "steering/pasture.hpp"

namespace hearsay {
namespace {

const std::string one_sheep = pasture_rules + R"(map: {size: [40, 40]}
spawn:
  - {kind: sheep, name: dolly, at: [10, 20]}
  - {kind: wolf, name: grey, at: [1, 1]}
)";

const std::string flock = pasture_rules + R"(map:
  tile_size: 4
  rows: |
    ..........
    ...#......
    ...#..~~..
    ..........
    .......#..
    ..........
spawn:
  - {kind: sheep, count: 330}
  - {kind: plant, count: 80, respawn: 1s}
  - {kind: wolf, count: 5}
)";

void run_for(Simulation& simulation, double seconds) {
    for (Ticks left = simulation.rules().ticks(seconds); left > 0; --left) simulation.tick();
}

const Body& dolly_in(const Simulation& simulation) {
    return simulation.scene().bodies.at(simulation.scene().slot_of(simulation.find("dolly")));
}

TEST(Nets, AnswerAsThePlainFormulaDoes) {
    const Mlp net = random_nets(3).arbiter;
    TestRandom rng(3);
    std::vector<Batched> inputs(net.inputs);
    std::vector<Batched> hidden(net.hidden);
    std::vector<Batched> outputs(net.outputs);
    for (Batched& input : inputs) std::ranges::generate(input, [&] { return rng.between(-2, 2); });
    run_mlp(net, inputs, hidden, outputs);
    for (size_t lane = 0; lane < batch_size; ++lane) {
        const float* weight = net.weights.data();
        std::vector<float> units;
        while (units.size() < net.hidden) {
            float sum = *weight++;
            for (const Batched& input : inputs) sum += *weight++ * input[lane];
            units.push_back(sum / (1 + std::abs(sum)));
        }
        for (const Batched& output : outputs) {
            float sum = *weight++;
            for (const float unit : units) sum += *weight++ * unit;
            EXPECT_EQ(output[lane], sum);
        }
    }
}

TEST(Steer, GivesTheSameStateWithAnyThreadsAndInstructionSet) {
    const auto hash_with = [](int threads, uint64_t net_seed = 1) {
        Simulation simulation(pasture_of(flock, random_nets(net_seed)), {.threads = threads});
        run_for(simulation, 2);
        return simulation.state_hash();
    };
    const uint64_t expected = hash_with(1);
    EXPECT_NE(hash_with(1, 2), expected);
    EXPECT_EQ(hash_with(4), expected);
    for (const std::string& name : instruction_sets()) {
        use_instruction_set(name);
        EXPECT_EQ(hash_with(1), expected) << name;
    }
    use_instruction_set(instruction_sets().front());
}

TEST(Steer, KeepsToTheKindsAccelerationSpeedAndTurnRate) {
    Simulation simulation(pasture_of(one_sheep, fixed_nets({50, 50})), {});
    run_for(simulation, 0.25);
    const Body before = dolly_in(simulation);
    run_for(simulation, 0.25);
    EXPECT_NEAR(length(dolly_in(simulation).velocity) - length(before.velocity), 1, 0.01);
    EXPECT_NEAR(bearing_of(to_local(dolly_in(simulation).heading, before.heading)), 45, 0.01);
    run_for(simulation, 2);
    EXPECT_NEAR(length(dolly_in(simulation).velocity), 3, 0.01);
}

TEST(Steer, ACrowdAtFullSpeedStaysOutOfWallsAndOutOfEachOther) {
    Simulation simulation(pasture_of(replaced(flock, "count: 330", "count: 80"), fixed_nets({1, 0.05F})), {});
    run_for(simulation, 2);
    for (int look = 0; look < 20; ++look) {
        run_for(simulation, 0.5);
        const std::vector<Body>& bodies = simulation.scene().bodies;
        for (const Body& body : bodies) {
            if (body.action != builtin::steer) continue;
            ASSERT_TRUE(simulation.terrain().fits(body.position, 0.3F)) << body.position;
            for (const Body& other : bodies)
                ASSERT_TRUE(other.action != builtin::steer || other.id == body.id ||
                            length(body.position - other.position) > 0.3F);
        }
    }
}

TEST(Steer, UsesADoorInItsWay) {
    const std::string pen =
        pasture_rules + R"(  door: {stats: {tired: 0}, blocks: not me.tired, use_time: 1s, on_use: [target.tired = 1]}
map: {rows: "........"}
spawn: [{kind: sheep, name: dolly, at: [0.5, 0.5]}, {kind: door, at: [3.5, 0.5]}]
)";
    Simulation simulation(pasture_of(pen, fixed_nets({1, 0})), {});
    run_for(simulation, 1.8);
    EXPECT_LT(dolly_in(simulation).position.x, 3);
    run_for(simulation, 4);
    EXPECT_GT(dolly_in(simulation).position.x, 6);
}

TEST(Steer, GivesWayToARuleAndStartsAgainFromRest) {
    Simulation simulation(pasture_of(one_sheep, fixed_nets({1, 0})), {});
    for (const float tired : {0.F, 1.F, 0.F}) {
        simulation.apply(command::SetStats{simulation.find("dolly"), {{"tired", tired}}});
        run_for(simulation, 0.5);
        EXPECT_EQ(dolly_in(simulation).action, tired > 0 ? builtin::sleep : builtin::steer);
        EXPECT_NEAR(length(dolly_in(simulation).velocity), tired > 0 ? 0 : 1.7, 0.35);
    }
}

TEST(Steer, CanBeOrderedOfAKindThatHasNetsAndOfNoOther) {
    Simulation simulation(pasture_of(replaced(one_sheep, "tired: 0", "tired: 1"), fixed_nets({1, 0})), {});
    const auto order = [&](EntityId whom) {
        return simulation.apply(command::Order{command::Order::By::script, whom, "steer"});
    };
    EXPECT_TRUE(order(simulation.find("dolly")).ok());
    EXPECT_EQ(order(simulation.find("grey")).refusal, Refusal::not_allowed);
    const EntityId puppet = simulation.apply(command::Spawn{.kind = "sheep", .at = {30, 30}, .puppet = true}).entity;
    EXPECT_EQ(order(puppet).refusal, Refusal::not_allowed);
    EXPECT_EQ(simulation.apply(command::PuppetAct{puppet, "steer"}).refusal, Refusal::not_allowed);
    run_for(simulation, 3);
    EXPECT_GT(dolly_in(simulation).position.x, 16);
}

TEST(Steer, AReloadOfTheSameFilesChangesNothing) {
    Simulation left_alone(pasture_of(flock, random_nets(1)), {});
    Simulation reloaded(pasture_of(flock, random_nets(1)), {});
    run_for(reloaded, 0.55);
    EXPECT_THAT(reloaded.reload(pasture_of(flock, random_nets(1))), testing::IsEmpty());
    run_for(reloaded, 0.45);
    run_for(left_alone, 1);
    EXPECT_EQ(reloaded.state_hash(), left_alone.state_hash());
}

TEST(Steer, NewNetsTakeOverAtTheSpeedThatTheBodyHad) {
    Simulation simulation(pasture_of(one_sheep, fixed_nets({1, 0})), {});
    run_for(simulation, 2);
    EXPECT_THAT(simulation.reload(pasture_of(one_sheep, fixed_nets({-1, 0}))),
                testing::ElementsAre("changed nets of sheep"));
    run_for(simulation, 0.25);
    EXPECT_NEAR(length(dolly_in(simulation).velocity), 2, 0.01);
}

TEST(Steer, AnOrderToSteerStopsWhenAReloadTakesTheNetsAway) {
    Simulation simulation(pasture_of(one_sheep, fixed_nets({1, 0})), {});
    simulation.apply(command::Order{.entity = simulation.find("dolly"), .action = "steer"});
    run_for(simulation, 1);
    simulation.reload(pasture_of(replaced(replaced(one_sheep, "do: steer", "do: wander"), "steering:", "#"), ""));
    run_for(simulation, 1);
    EXPECT_EQ(dolly_in(simulation).action, builtin::wander);
}

}  // namespace
}  // namespace hearsay
