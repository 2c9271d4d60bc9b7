#include "store/codec/zone_transfer_state.hpp"
#include "store/recorded.hpp"
#include "store/transfer/import.hpp"

namespace hearsay::store {
namespace {

/// What these tests do behind the recorder's back makes a recovery take another course, as a new release may.
class JournalledArrivals : public Recorded {
protected:
    JournalledArrivals() {
        yaml = "map: {size: [9, 9]}\nkinds: {moth: {speed: 1}}\nspawn: [{kind: moth, name: tam, at: [2, 2]}]";
        write(ZoneIdentity{"west", 1, 77}, meeting.mutable_meet());
        const Simulation west(asset_of(yaml), {.zone_number = 1});
        transfer = west.find("tam");
        const saved::TransferOp left =
            departure_of(west, west.scene().slot_of(transfer), {.zone = "east", .at = {3, 4}});
        arrival.mutable_arrive()->set_from_history(77);
        arrival.mutable_arrive()->set_number(1);
        arrival.mutable_arrive()->set_transfer(left.depart().transfer());
    }

    saved::TransferOp meeting, arrival;
    EntityId transfer = invalid_entity;
};

TEST_F(JournalledArrivals, ComeInAgainEvenIfTheWorldIsNowFull) {
    const WorldAsset room_for_one = asset_of(yaml, {.entities = 1});
    recorder = std::make_unique<Recorder>(room_for_one, SimulationOptions{}, options);
    recorder->apply_transfer_op(meeting);
    world().apply(command::Remove{world().find("tam")});
    run(1);
    ASSERT_TRUE(recorder->apply_transfer_op(arrival).ok());
    crash();
    recorder = std::make_unique<Recorder>(room_for_one, SimulationOptions{}, options);
    EXPECT_NE(world().scene().slot_of(transfer), no_slot);
    EXPECT_EQ(world().state().world.limits.entities, 1);
}

TEST(Arrivals, KeepTheirCarriedColumnsUnderAnotherTickRate) {
    const std::string rules = "map: {size: [9, 9]}\nkinds: {moth: {speed: 1}}\n";
    TestWorld west(rules + "actions: {nod: {}, hum: {cooldown: 10s}}\nspawn: [{kind: moth, name: tam}]",
                   {.zone_number = 1});
    TestWorld east(rules + "actions: {hum: {cooldown: 10s}}\ntick_rate: 10");
    const EntityId tam = west.find("tam");
    west.apply(command::Order{.entity = tam, .action = "hum"});
    west.run(2);
    east.run(5);
    const Tick left = west.state().world.cooldowns[0].at(0).until - west.scene().tick;
    ASSERT_TRUE(
        import_transfer(east.state(), departure_of(west, 0, {.zone = "east", .at = {3, 4}}).depart().transfer()).ok());
    const World& world = east.state().world;
    EXPECT_EQ(world.spawned_at[0], 30);
    ASSERT_EQ(world.cooldowns[0].size(), 1U);
    EXPECT_EQ(world.cooldowns[0][0].action, east.rules().actions.find("hum"));
    EXPECT_EQ(world.cooldowns[0][0].until, 50 + left / 2);
}

TEST(Arrivals, KeepTheirDisguiseAndWhatTheyHaveSeenThrough) {
    const std::string rules = R"(
map: {size: [9, 9]}
stats: {hood: {}}
concepts: {thief: {}}
kinds:
  hooded: {speed: 1}
  folk: {speed: 1, stats: {hood: 0}, sight: {range: 9, angle: 360}, appears_as: [{if: me.hood, kind: hooded}]}
)";
    TestWorld west(rules + R"(
spawn: [{kind: folk, name: rob}, {kind: folk, name: ann}]
script: [{at: 1s, effects: [rob.hood = 1, 'tell(rob, ann, thief, about: rob)']}])",
                   {.zone_number = 1});
    TestWorld east(rules + "spawn: [{kind: folk, name: local}]");
    west.run(2);
    for (const Slot slot : {0, 1})
        ASSERT_TRUE(import_transfer(east.state(), departure_of(west, slot, {.at = {3, 4}}).depart().transfer()).ok());
    east.run(1);
    const EntityId alias = west.scene().disguises[0].alias.id;
    EXPECT_EQ(east.scene().slot_of(alias), east.scene().slot_of(west.find("rob")));
    EXPECT_NE(east.mind("local").memory.sightings().find(alias), Sightings::absent);
    const Mind& ann = *east.state().mind_at(east.scene().slot_of(west.find("ann")));
    EXPECT_EQ(ann.memory.sightings().find(alias), Sightings::absent);
    EXPECT_TRUE(ann.memory.associations().held().at(0).provenance().invented);
}

TEST(Departures, CancelAReturnThatWasPutOffForWantOfRoom) {
    Simulation west(asset_of("map: {size: [9, 9]}\nkinds: {hero: {speed: 1}}\nplayers: {kind: hero, respawn: 100ms}",
                             {.entities = 1}),
                    {});
    const EntityId ann = west.apply(command::Join{"ann"}).entity;
    west.apply(command::Remove{ann});
    const EntityId squatter = west.apply(command::Spawn{"hero", {2, 2}}).entity;
    for (int ticks = 0; ticks < 5; ++ticks) west.tick();
    west.apply(command::Remove{squatter});
    ASSERT_EQ(west.apply(command::Join{"ann"}).entity, ann);
    ASSERT_EQ(west.state().world.avatar_respawns.size(), 1U);
    apply_transfer_op(west, departure_of(west, west.scene().slot_of(ann), {.zone = "east"}));
    for (int ticks = 0; ticks < 30; ++ticks) west.tick();
    EXPECT_EQ(west.gauges().entities, 0U);
}

TEST_F(JournalledArrivals, AreGivenUpOnlyOnRequest) {
    start();
    apply_transfer_op(world(), meeting);
    ASSERT_TRUE(recorder->apply_transfer_op(arrival).ok());
    crash();
    EXPECT_THAT(refusal_to_start(), AllOf(HasSubstr("a traveller who cannot come in again"), HasSubstr("unknown zone"),
                                          HasSubstr("--skip-damaged-journal")));
    options.skip_damaged_journal = true;
    start();
    EXPECT_EQ(world().scene().slot_of(transfer), no_slot);
}

}  // namespace
}  // namespace hearsay::store
