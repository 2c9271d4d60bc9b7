#include <gmock/gmock.h>

#include "sim/test_world.hpp"
#include "store/codec/body.hpp"
#include "store/codec/mind.hpp"
#include "store/codec/world.hpp"
#include "store/copies.hpp"
#include "world/lifecycle.hpp"

namespace hearsay::store {
namespace {

const std::string home_zone = R"(
map: {size: [20, 20]}
stats: {life: {visible: true}, gold: {}}
concepts: {dull: {}, thief: {half_life: 10s}}
kinds:
  moth: {}
  rogue: {speed: 1, stats: {life: 7}}
  guard: {speed: 1, stats: {life: 9, gold: 3}, sight: {range: 9, angle: 360}, behavior: watch}
behaviors: {watch: {stand: {do: idle}}}
spawn: [{kind: guard, name: g, at: [5, 5]}, {kind: moth, at: [6, 6]}, {kind: rogue, name: r, at: [7, 5]}]
)";

const std::string other_zone = R"(
map: {size: [20, 20]}
stats: {mana: {visible: true}, gold: {}, life: {visible: true}}
concepts: {thief: {half_life: 10s}}
kinds:
  guard: {speed: 1, stats: {life: 1, gold: 0}, sight: {range: 9, angle: 360}, behavior: watch}
  rogue: {speed: 1, stats: {life: 1, mana: 4}}
behaviors: {doze: {nap: {do: sleep}}, watch: {stand: {do: idle}}}
)";

TEST(Codec, ABodyAndAMindCrossToOtherRulesAndAnotherClockByName) {
    TestWorld home(home_zone);
    home.run(1);
    for (const char* name : {"dull", "thief"}) home.apply(command::PlantMemory{home.find("g"), name, home.find("r")});
    home.run(10);
    const Encoder encoder{home.rules(), home.scene().tick};
    saved::Names names;
    saved::Body body;
    saved::Mind mind;
    write_names(home.rules(), names);
    write_body(encoder, home.state().world, home.scene().slot_of(home.find("g")), body);
    write_mind(encoder, home.mind("g"), mind);

    TestWorld other(other_zone);
    other.run(3);
    const Rulebook& rules = other.rules();
    const Decoder decoder(names, rules, other.terrain(), other.scene().tick);
    const KindId guard = rules.kinds.find("guard");
    const Slot slot = spawn(other.state().world, {.kind = guard, .position = {5, 5}, .id = home.find("g")});
    read_body(decoder, body, other.state().world, slot);
    EXPECT_EQ(other.scene().bodies[slot].kind, guard);
    EXPECT_EQ(other.scene().stats(slot)[raw(rules.stats.find("life"))], 9);
    EXPECT_EQ(other.scene().stats(slot)[raw(rules.stats.find("gold"))], 3);

    const std::unique_ptr<Mind> arrived = read_mind(decoder, mind, guard, nullptr);
    ASSERT_EQ(arrived->stack.size(), 1U);
    EXPECT_EQ(rules.options[arrived->stack[0].option].name, "stand");
    const std::vector<Association> held = arrived->memory.associations().held();
    ASSERT_EQ(held.size(), 1U);
    EXPECT_EQ(held[0].actor_kind, rules.kinds.find("rogue"));
    EXPECT_NEAR(held[0].strength_at(decoder.now, rules.concepts), 0.5, 1e-3);
    const std::vector<HeldSighting> seen = arrived->memory.held_sightings(decoder.now);
    ASSERT_EQ(seen.size(), 1U);
    EXPECT_EQ(seen[0].sighting.id, home.find("r"));
    EXPECT_LT(seen[0].sighting.age, 5);
    EXPECT_EQ(seen[0].sighting.stat(rules.stats[rules.stats.find("life")].visible_index), 7);
    EXPECT_EQ(seen[0].sighting.stat(rules.stats[rules.stats.find("mana")].visible_index), 4);
}

TEST(Codec, AMindWhoseColumnsDisagreeIsDamaged) {
    TestWorld world(home_zone);
    world.run(1);
    saved::Names names;
    saved::Mind mind;
    write_names(world.rules(), names);
    write_mind({world.rules(), 20}, world.mind("g"), mind);
    mind.mutable_sightings()->mutable_x()->RemoveLast();
    EXPECT_THROW(
        read_mind({names, world.rules(), world.terrain(), 20}, mind, world.rules().kinds.find("guard"), nullptr),
        CorruptionError);
}

TEST(Codec, AGridWithMoreEntriesThanSlotsIsDamaged) {
    TestWorld world(home_zone);
    world.run(1);
    Parts parts = encode_now(world);
    saved::World damaged;
    ASSERT_TRUE(damaged.ParseFromString(parts[0]));
    damaged.set_still_grid_size(damaged.slots() + 1);
    parts[0] = damaged.SerializeAsString();
    EXPECT_THROW(restore_all(world.state().asset, parts), CorruptionError);
}

TEST(Codec, StatsThatWereSavedAsFloatsAreWhatTheRulesWrote) {
    TestWorld world(R"(
map: {size: [4, 4]}
stats: {tenth: {}, top: {max: 123456789}, third: {min: 1 / 3}, whole: {}}
kinds: {box: {stats: {tenth: 0, top: 0, third: 1, whole: 0}}}
spawn: [{kind: box, name: it}])");
    saved::Names names;
    saved::Body body;
    write_names(world.rules(), names);
    write_body({world.rules(), 0}, world.state().world, 0, body);
    body.clear_exact_stats();
    for (const float stat : {0.1F, 123456789.F, 1.F / 3, 1073741824.F}) body.add_stats(stat);
    read_body(Decoder(names, world.rules(), world.terrain(), 0), body, world.state().world, 0);
    EXPECT_TRUE(
        world.holds("it.tenth == 0.1 and it.top == 123456789 and it.third == 1 / 3 and it.whole == 1073741824"));
}

}  // namespace
}  // namespace hearsay::store
