#include "cluster/test_zone.hpp"
#include "sim/api/entities.hpp"

namespace hearsay::cluster {
namespace {

using testing::HasSubstr;

const std::string west_rules = R"(
map: {size: [20, 10]}
stats: {gold: {}, mood: {}, life: {}}
concepts: {local_news: {half_life: forever}, thief: {half_life: 100s}}
kinds:
  walker: {speed: 5, stats: {gold: 9, mood: 3}, sight: {range: 30, angle: 360, forget: 1h}, lifetime: 20s}
  rogue: {speed: 1}
  gem: {portable: true}
  curse: {attached: true}
  hero: {speed: 5}
spawn:
  - {kind: walker, name: tam, at: [10, 5], respawn: 1s}
  - {kind: gem, name: ruby, at: [10, 5]}
  - {kind: rogue, name: sly, at: [8, 5]}
players: {kind: hero, at: [19, 5]}
portals: [{area: [18, 0, 20, 10], zone: east, at: [3, 4]}]
)";

// The same names in another order, with other bounds, half-lives and tick rate.
const std::string east_rules = R"(
tick_rate: 10
map: {size: [8, 8]}
stats: {life: {}, gold: {max: 5}}
concepts: {thief: {half_life: 1h}}
kinds:
  hero: {speed: 5}
  gem: {portable: true}
  curse: {attached: true}
  rogue: {speed: 1}
  walker: {speed: 5, stats: {gold: 0, life: 30}, sight: {range: 3, forget: 1h}, lifetime: 20s}
players: {kind: hero, at: [1, 1]}
)";

class Handoffs : public testing::Test {
protected:
    void SetUp() override {
        run(0.5);
        west.apply(command::Order{.entity = tam, .action = "take", .target = ruby});
        for (const char* concept_name : {"local_news", "thief"})
            west.apply(command::PlantMemory{.agent = tam, .concept_name = concept_name, .actor = sly, .strength = 2});
        run(0.5);
    }

    void run(double seconds) { run_together({&west, east.get()}, now_s, seconds); }
    void open_east(const std::string& rules, uint32_t number = 3, uint64_t history = 0) {
        east = std::make_unique<TestZone>("east", number, rules, history);
        run(0.5);
    }
    void send_tam() {
        west.apply(command::ApplyEffects{{"teleport(me, 19, 5)"}, tam});
        run(0.5);
    }
    size_t waiting() const { return west.transfer_state().outboxes.at("east").waiting.size(); }
    std::string unavailable_reason() const {
        return std::string(west.process->peers.unavailable_reason("east", now_s));
    }

    const Portal to_east{.zone = "east", .at = {3, 4}};
    double now_s = 0;
    TestZone west{"west", 1, west_rules};
    std::unique_ptr<TestZone> east = std::make_unique<TestZone>("east", 2, east_rules);
    EntityId tam = west.simulation().find("tam"), ruby = west.simulation().find("ruby");
    EntityId sly = west.simulation().find("sly");
};

TEST_F(Handoffs, AnAgentKeepsItsIdItemStatsAndMindByNameUnderOtherRules) {
    send_tam();
    EXPECT_EQ(west.body(tam), nullptr);
    EXPECT_EQ(west.body(ruby), nullptr);
    EXPECT_EQ(waiting(), 0);
    const Simulation& there = east->simulation();
    ASSERT_NE(east->body(tam), nullptr);
    EXPECT_EQ(east->body(tam)->position, (Position{3, 4}));
    EXPECT_EQ(east->body(tam)->holds, there.scene().slot_of(ruby));
    const std::span<const double> stats = there.scene().stats(there.scene().slot_of(tam));
    EXPECT_THAT(std::vector(stats.begin(), stats.end()), testing::ElementsAre(30, 5));

    const Memory& memory = there.state().mind_at(there.scene().slot_of(tam))->memory;
    const std::vector<Association> held = memory.associations().held();
    ASSERT_EQ(held.size(), 1);
    EXPECT_EQ(held[0].actor, sly);
    EXPECT_EQ(held[0].actor_kind, there.rules().kinds.find("rogue"));
    EXPECT_EQ(held[0].position, (Position{3, 4}));
    EXPECT_NEAR(held[0].strength_at(there.scene().tick, there.rules().concepts), 2 * std::exp2(-0.55 / 100), 0.002);
    EXPECT_NE(memory.sightings().find(sly), Sightings::absent);
}

TEST(FarHandoffs, AFarWalkerCrossesOnReachingThePortalWithItsPresentStats) {
    const std::string rules = R"(
detail: {}
map: {size: [40, 10]}
stats: {age: {}}
kinds: {walker: {speed: 5, drift: {age: 1}, sight: {range: 1}}}
)";
    TestZone west("west", 1, rules + R"(spawn: [{kind: walker, name: tam, at: [2, 5]}]
portals: [{area: [20, 0, 20.3, 10], zone: east, at: [3, 4]}])");
    TestZone east("east", 2, rules);
    const EntityId tam = west.simulation().find("tam");
    double now_s = 0;
    west.apply(command::Order{.entity = tam, .action = "move", .to = Position{38, 5}});
    run_together({&west, &east}, now_s, 6);
    EXPECT_EQ(west.body(tam), nullptr);
    ASSERT_EQ(east.simulation().gauges().far_agents, 1);
    EXPECT_NEAR(entity_stats(east.simulation(), tam).at(0).value, 6, 0.2);
}

TEST_F(Handoffs, ATransferIsNotRespawnedAndItsLifetimeRunsOn) {
    run(9);
    send_tam();
    run(4);  // East has half the tick rate, so this is 8 of its seconds.
    EXPECT_EQ(west.simulation().gauges().population.at("walker"), 0);
    EXPECT_NE(east->body(tam), nullptr);
    run(1);
    EXPECT_EQ(east->body(tam), nullptr);
}

TEST_F(Handoffs, WhatIsAttachedComesAlongWithItsOwner) {
    west.apply(command::ApplyEffects{{"spawn(curse, at: me, owner: target)"}, tam, sly});
    const EntityId curse{west.simulation().state().world.last_id};
    send_tam();
    const Relations& relations = east->simulation().state().world.relations;
    EXPECT_EQ(west.body(curse), nullptr);
    EXPECT_EQ(relations.bearer_of(curse), tam);
    EXPECT_EQ(relations.owner_of(curse), sly);
}

TEST_F(Handoffs, APortalThatLeadsOffTheMapPutsItsTransfersOnTheNearestGround) {
    open_east(replaced(east_rules, "[8, 8]", "[2, 8]"));
    send_tam();
    ASSERT_NE(east->body(tam), nullptr);
    EXPECT_LT(distance(east->body(tam)->position.flat(), {2, 4}), 1);
}

TEST_F(Handoffs, OneWhoseKindOrItemTheOtherZoneLacksStaysAtHome) {
    open_east(replaced(east_rules, "  walker:", "  strider:"));
    send_tam();
    EXPECT_NE(west.body(tam), nullptr);
    open_east(replaced(east_rules, "portable: true", "portable: false"), 4);
    EXPECT_NE(west.body(tam), nullptr);
    EXPECT_EQ(west.process->metrics.refusals.at("east"), 1);
    open_east(east_rules, 5);
    EXPECT_NE(east->body(tam), nullptr);
}

TEST_F(Handoffs, OneWhoCannotComeInWaitsInTheOutboxAndHoldsUpNobody) {
    open_east(replaced(east_rules, "  walker:", "  strider:"));
    west.apply_transfer_op(store::departure_of(west.simulation(), west.simulation().scene().slot_of(tam), to_east));
    const EntityId ann = west.apply(command::Join{"ann"}).entity;
    run(2);
    EXPECT_EQ(waiting(), 1);
    EXPECT_EQ(east->body(ruby), nullptr);
    EXPECT_NE(east->body(ann), nullptr);
    open_east(east_rules, 4);
    run(4);
    EXPECT_EQ(waiting(), 0);
    EXPECT_NE(east->body(tam), nullptr);
}

TEST_F(Handoffs, APlayerWhoHasLeftCannotJoinAgainEvenAfterARestart) {
    const EntityId ann = west.apply(command::Join{"ann"}).entity;
    run(0.5);
    west.crash();
    EXPECT_THAT(west.apply(command::Join{"ann"}).message, HasSubstr("in the zone 'east'"));
    EXPECT_EQ(east->apply(command::Join{"ann"}).entity, ann);
}

TEST_F(Handoffs, APlayersStatsCrossWithEveryDigitAndOutlastADeathThere) {
    const std::string rich = "hero: {speed: 5, stats: {gold: 0, life: 3}, dies_when: me.life <= 0}";
    TestZone home("west", 1, replaced(west_rules, "hero: {speed: 5}", rich));
    TestZone away("east", 2, replaced(replaced(east_rules, "hero: {speed: 5}", rich), "{max: 5}", "{}"));
    const EntityId ann = home.apply(command::Join{.player = "ann", .stats = {{"life", 16'777'217}}}).entity;
    home.apply(command::SetStats{ann, {{"gold", 9'007'199'254'740'991}}});
    run_together({&home, &away}, now_s, 2);
    ASSERT_TRUE(away.apply(command::SetStats{ann, {{"life", 0}}}).ok());
    run_together({&home, &away}, now_s, 0.5);
    away.crash();
    run_together({&home, &away}, now_s, 3);
    ASSERT_NE(away.body(ann), nullptr);
    const std::span<const double> stats = away.simulation().scene().stats(away.simulation().scene().slot_of(ann));
    EXPECT_THAT(std::vector(stats.begin(), stats.end()), testing::ElementsAre(16'777'217, 9'007'199'254'740'991));
}

TEST_F(Handoffs, OneWhoArrivesInsideAPortalIsNotSentStraightBack) {
    open_east(east_rules + "portals: [{area: [2, 3, 4, 5], zone: west, at: [10, 5]}]");
    send_tam();
    run(1);
    ASSERT_NE(east->body(tam), nullptr);
    for (const char* hop : {"teleport(me, 6, 6)", "teleport(me, 3, 4)"}) {
        east->apply(command::ApplyEffects{{hop}, tam});
        run(0.5);
    }
    EXPECT_NE(west.body(tam), nullptr);
}

TEST_F(Handoffs, APortalStaysShutToAWorldWhoseIdsCouldClash) {
    open_east(east_rules, 1, 99);
    EXPECT_THAT(unavailable_reason(), HasSubstr("would clash"));
    open_east(east_rules, 2, 98);
    EXPECT_THAT(unavailable_reason(), HasSubstr("would clash"));
    send_tam();
    EXPECT_NE(west.body(tam), nullptr);
}

TEST_F(Handoffs, AnOlderCopyOfAZoneSendsNobody) {
    send_tam();
    TestZone older("west", 1, west_rules);
    run_together({&older, east.get()}, now_s, 0.5);
    EXPECT_THAT(std::string(older.process->peers.unavailable_reason("east", now_s)), HasSubstr("older copy"));
}

TEST_F(Handoffs, AnAckFromBeforeARestoreSettlesNobody) {
    west.apply_transfer_op(store::departure_of(west.simulation(), west.simulation().scene().slot_of(tam), to_east));
    save::v1::ZoneMessage zone_message = east->process->peers.message_header();
    zone_message.mutable_ack()->set_to_history(west.transfer_state().self.history);
    zone_message.mutable_ack()->set_number(1);
    ++east->history_of_store;
    west.receive(east->process->peers.heartbeat(false), now_s);
    west.receive({"west", zone_message.SerializeAsString()}, now_s);
    EXPECT_EQ(waiting(), 1);
    run(0.5);
    EXPECT_EQ(waiting(), 0);
    EXPECT_NE(east->body(tam), nullptr);
}

TEST_F(Handoffs, AFullOutboxShutsThePortal) {
    west.options.max_waiting = 1;
    open_east(replaced(east_rules, "  rogue:", "  knave:"));
    west.apply_transfer_op(store::departure_of(west.simulation(), west.simulation().scene().slot_of(sly), to_east));
    send_tam();
    EXPECT_THAT(unavailable_reason(), HasSubstr("--max-travellers"));
    EXPECT_NE(west.body(tam), nullptr);
}

TEST_F(Handoffs, ADamagedTransferChangesNothing) {
    const std::string whole =
        store::departure_of(west.simulation(), west.simulation().scene().slot_of(tam), to_east).depart().transfer();
    save::v1::TransferOp transfer_op;
    transfer_op.mutable_arrive()->set_from_history(1);
    transfer_op.mutable_arrive()->set_number(1);
    const uint64_t before = east->simulation().state_hash();
    for (size_t length = 0; length < whole.size() / 2; ++length) {
        transfer_op.mutable_arrive()->set_transfer(whole.substr(0, length));
        ASSERT_FALSE(east->apply_transfer_op(transfer_op).ok()) << length;
    }
    EXPECT_EQ(east->simulation().state_hash(), before);
}

TEST(Portals, BadOnesAreRefusedWithTheirLocation) {
    for (const auto& [portal, complaint] : std::vector<std::pair<std::string, std::string>>{
             {"{area: [0, 0, 2, 2], zone: a.b, at: [1, 1]}", "letters, digits"},
             {"{area: [3, 0, 2, 2], zone: a, at: [1, 1]}", "x0 < x1"},
             {"{area: [30, 0, 32, 2], zone: a, at: [1, 1]}", "no walkable ground"},
             {"{area: [0, 0, 2, 2], zone: a}", "'at'"}})
        EXPECT_THAT(
            [&] { asset_of("map: {size: [9, 9]}\nportals: [" + portal + "]"); },
            testing::ThrowsMessage<InputError>(testing::AllOf(HasSubstr("world.yaml:3"), HasSubstr(complaint))));
}

TEST(Reassembler, AreJoinedInOrderWhateverOrderTheyComeIn) {
    Reassembler reassembler;
    EXPECT_EQ(reassembler.add(7, 2, 3, "c"), std::nullopt);
    EXPECT_EQ(reassembler.add(8, 1, 2, "y"), std::nullopt);
    EXPECT_EQ(reassembler.add(7, 0, 3, "a"), std::nullopt);
    EXPECT_EQ(reassembler.add(7, 2, 3, "c"), std::nullopt);
    EXPECT_EQ(reassembler.add(7, 1, 3, "b"), "abc");
}

}  // namespace
}  // namespace hearsay::cluster
