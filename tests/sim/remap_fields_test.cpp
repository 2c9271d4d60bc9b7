#include "model/remap_fields.hpp"

#include "core/fields/hash_fields.hpp"
#include "sim/test_world.hpp"

namespace hearsay {
namespace {

struct Sample {
    Tick began = 0, due = never;
    Ticks age = 0;
    Position position;
    Vec2 heading;
    KindId kind = none<KindId>;
    ActionId shown{};
    std::vector<Cooldown> cooldowns;
    std::set<std::pair<Tick, EntityId>> timers;
    Tick cached = 0;

    HEARSAY_FIELDS(as_tick(began), as_tick(due), as_duration(age), as_position(position), as_plain(heading), kind,
                   or_idle(shown), cooldowns, as_tick(timers), as_derived(cached))
};

TEST(FieldLists, EachTagIsRemappedAsItSays) {
    const WorldAsset west = asset_of("map: {size: [4, 4]}\nactions: {bow: {}, nod: {}}\nkinds: {ant: {}, bee: {}}");
    const WorldAsset east = asset_of("tick_rate: 10\nmap: {size: [4, 4]}\nactions: {nod: {}}\nkinds: {bee: {}}");
    const ActionId bow = west.rules->actions.find("bow");
    Sample sample{.began = -40,
                  .age = 6,
                  .position = {9, 9},
                  .heading = {0, 1},
                  .kind = west.rules->kinds.find("bee"),
                  .shown = bow,
                  .cooldowns = {{bow, 2}, {west.rules->actions.find("nod"), 8}},
                  .timers = {{20, EntityId{7}}},
                  .cached = 3};
    const StateRemap remap(rule_names_of(*west.rules), *east.rules,
                           {.clock_offset = 100, .tick_rate = 20, .landing_position = Position{1, 2}});
    ASSERT_TRUE(remap_fields(sample, remap));
    EXPECT_EQ(sample.began, 80);
    EXPECT_EQ(sample.due, never);
    EXPECT_EQ(sample.age, 3);
    EXPECT_EQ(sample.position, (Position{1, 2}));
    EXPECT_EQ(sample.heading, (Vec2{0, 1}));
    EXPECT_EQ(sample.kind, east.rules->kinds.find("bee"));
    EXPECT_EQ(sample.shown, builtin::idle);
    ASSERT_EQ(sample.cooldowns.size(), 1U);
    EXPECT_EQ(sample.cooldowns[0].action, east.rules->actions.find("nod"));
    EXPECT_EQ(sample.cooldowns[0].until, 104);
    EXPECT_THAT(sample.timers, testing::ElementsAre(std::pair{Tick{110}, EntityId{7}}));
    EXPECT_EQ(sample.cached, 3);
}

TEST(FieldLists, TheHashSkipsOnlyWhatIsDerived) {
    const auto hash_of = [](const Sample& sample) {
        Hasher hasher;
        hash_fields(hasher, sample);
        return hasher.value();
    };
    EXPECT_EQ(hash_of({.cached = 1}), hash_of({}));
    EXPECT_NE(hash_of({.heading = {0, 1}}), hash_of({}));
    EXPECT_NE(hash_of({.cooldowns = {{}}}), hash_of({}));
}

}  // namespace
}  // namespace hearsay
