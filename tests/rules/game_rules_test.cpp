#include <gmock/gmock.h>

#include "rules/sample_worlds.hpp"

namespace hearsay {
namespace {

TEST(GameRules, ClientIsKeptAsJsonAndInherited) {
    const Rulebook rules = rules_of(R"(
actions: {a: {client: {barks: ["Halt, \"you\"!\n", 'a\b', é, "\_"]}}, b: }
kinds:
  k: {client: {prefab: Wolf, id: 12345678901234567890, scale: .5, level: 010, code: '7', boss: True, icon: }}
  j: {extends: k, client: {prefab: Dire}})");
    EXPECT_THAT(rules.actions[rules.actions.find("a")].client,
                testing::StartsWith(R"({"barks":["Halt, \"you\"!\n","a\\b","é",)"));
    EXPECT_THAT(rules.actions[rules.actions.find("a")].client, testing::EndsWith("\"\xC2\xA0\"]}"));
    EXPECT_EQ(rules.actions[rules.actions.find("b")].client, "");
    EXPECT_EQ(
        rules.kinds[rules.kinds.find("j")].client,
        R"({"prefab":"Dire","id":12345678901234567890,"scale":0.5,"level":10,"code":"7","boss":true,"icon":null})");
}

TEST(GameRules, ClientKeepsEveryDigitAndEmptyCollections) {
    const Rulebook rules =
        rules_of("kinds: {k: {client: {n: [-3, 1e3, 9007199254740993, 123456789012345678901], l: [], m: {}}}}");
    EXPECT_EQ(rules.kinds[rules.kinds.find("k")].client,
              R"({"n":[-3,1000,9007199254740993,"123456789012345678901"],"l":[],"m":{}})");
}

TEST(GameRules, AStatForItsOwnerIsHiddenFromEveryoneElse) {
    const std::string stats = "stats: {life: {visible: true}, gold: {visible: owner}}\n";
    EXPECT_THAT(rules_of(stats).owner_stats, testing::ElementsAre(StatId{1}));
    EXPECT_THAT(rules_of(stats).visible_stats, testing::ElementsAre(StatId{0}));
    EXPECT_THAT(errors_of(world_of(stats + "actions: {a: {if: target.gold}}")), testing::HasSubstr("hidden stat"));
}

TEST(GameRules, MistakesInTalkAndStealthAreNamed) {
    const auto errors = [](const std::string& text) { return errors_of(world_of("concepts: {thief: {}}\n" + text)); };
    using testing::HasSubstr;
    EXPECT_THAT(errors("actions: {a: {effects: ['tell(me, target, theif)']}}"), HasSubstr("did you mean 'thief'"));
    EXPECT_THAT(errors("kinds: {k: {}}\nactions: {a: {effects: ['tell(me, target, k, about: me)']}}"),
                HasSubstr("a lie needs a concept"));
    EXPECT_THAT(errors("actions: {a: {if: offered > 0}}"), HasSubstr("only in 'told'"));
    EXPECT_THAT(errors("actions: {a: {if: 'sees(teller)'}}"), HasSubstr("'teller' exists only in 'told'"));
    EXPECT_THAT(errors("kinds: {k: {hidden_when: remembers(thief)}}"), HasSubstr("this is in a mind"));
    EXPECT_THAT(errors("kinds: {k: {dies_when: who(thief) == me}}"), HasSubstr("'who' cannot be used in 'dies_when'"));
    EXPECT_THAT(errors("kinds: {k: {appears_as: [{if: true}]}}"), HasSubstr("'kind'"));
    EXPECT_THAT(errors("kinds: {k: {every: [{time: 1s}]}}"), HasSubstr("'effects'"));
}

TEST(GameRules, AWorldKeepsItsOwnMeaningForTheWordsOfTalk) {
    EXPECT_EQ(rules_of(R"(
stats: {offered: {}, awareness: {}, who: {}}
kinds: {k: {stats: {offered: 0, awareness: 0, who: 0}}}
spawn: [{kind: k, name: teller}, {kind: k, name: who}]
script: [{at: 0s, effects: [teller.offered = who.awareness + who.who]}])")
                  .script.size(),
              1U);
}

TEST(GameRules, ARouteMayBeAPolylineOfTheMap) {
    const std::vector<Vec2> line{{1, 1}, {5, 2}};
    const std::vector<Position> route{{1, 1}, {5, 2}};
    const MapObject beat{.name = "beat", .line = line};
    const MapObject guard{.class_name = "k", .properties = {{"route", "beat"}}};
    const FileContents world = world_of("kinds: {k: }\nspawn: [{kind: k, route: beat}]");
    const LoadedRules loaded = load_files(world, {}, {guard, beat});
    EXPECT_TRUE(loaded.rules.spawns.at(0).route == route && loaded.rules.spawns.at(1).route == route);
    EXPECT_THAT(list_edits(loaded.digests, load_files(world, {}, {guard, {.name = "beat", .line = {{1, 1}}}}).digests),
                testing::ElementsAre("changed routes"));
    EXPECT_THAT(errors_of(world, {}, {beat, beat}), testing::HasSubstr("several polylines named 'beat'"));
    EXPECT_THAT(errors_of(world, {}, {{.name = "beat"}}), testing::HasSubstr("is not a polyline"));
    EXPECT_THAT(errors_of(world, {}, {{.name = "Beat", .line = line}}), testing::HasSubstr("did you mean 'Beat'"));
    EXPECT_THAT(listed(load_files(world_of("kinds: {k: }"), {}, {guard}).warnings),
                testing::HasSubstr("'route' is ignored"));
}

TEST(GameRules, AWorldsOwnOwnerAnyAndEveryKeepTheirMeaning) {
    const Rulebook rules = rules_of(R"(
stats: {owner: }
concepts: {c: }
actions: {any: {effects: [me.owner = target.owner + 1]}, every: }
behaviors: {b: {o: {do: every}}}
kinds: {k: {behavior: b, synthesis: {any: [{remember: c}]}}})");
    EXPECT_EQ(rules.kinds.rows[0].synthesis[rules.actions.find("any")].size(), 1U);
    EXPECT_EQ(rules.kinds.rows[0].synthesis[rules.actions.find("every")].size(), 0U);
}

TEST(GameRules, AConstantOrAnUnusedPartSwitchesNothingOn) {
    const Rulebook rules =
        rules_of("stats: {a: {max: 2 * 3}}\nkinds: {k: {speed: 1 + 1, drift: {a: 1 / 4}}, j: {blocks: false}}");
    const Kind& kind = rules.kinds.rows[0];
    EXPECT_EQ(std::tuple(kind.speed, kind.drift.at(0).value, rules.stats.rows[0].max), std::tuple(2, 0.25, 6));
    EXPECT_FALSE(kind.stats_vary || rules.uses.varying_speed || rules.uses.blocks || rules.uses.each ||
                 rules.uses.change);
    EXPECT_EQ(rules.actions.size(), builtin_actions.size());
}

TEST(GameRules, AKindThatLacksTheStatWhichBoundsAnotherIsWarnedOf) {
    EXPECT_THAT(
        listed(load_files(world_of("stats: {life: {max: me.most}, most: }\nkinds: {k: {stats: {life: 5}}}")).warnings),
        testing::HasSubstr("'k' lacks the stat 'most', so its 'life' is bounded by 0"));
}

}  // namespace
}  // namespace hearsay
