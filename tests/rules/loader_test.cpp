#include <gmock/gmock.h>

#include <filesystem>

#include "core/math/random.hpp"
#include "rules/sample_worlds.hpp"

namespace hearsay {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Rulebook& full_rules() {
    static const Rulebook rules = load_files({{"w.yaml", full_world}}).rules;
    return rules;
}

const Kind& kind_named(const Rulebook& rules, std::string_view name) { return rules.kinds[rules.kinds.find(name)]; }

std::vector<std::string> names_in(const KindSet& set, const Rulebook& rules) {
    std::vector<std::string> names;
    for (const KindId kind : set.members()) names.push_back(rules.kinds[kind].name);
    return names;
}

TEST(Loader, EveryScenarioLoads) {
    int loaded = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator("tests/scenarios")) {
        Files files;
        if (entry.path().extension() != ".yaml" || !is_scenario_file(entry.path(), files)) continue;
        if (files.text(entry.path()).find(".tmx") != std::string::npos) continue;  // Its objects have names.
        const LoadedRules world = load_rules(entry.path(), files, [](auto&) { return std::vector<MapObject>{}; });
        EXPECT_FALSE(world.rules.expectations.empty()) << entry.path();
        ++loaded;
    }
    EXPECT_GT(loaded, 20);
}

TEST(Loader, WhatIsLeftOutGetsItsDocumentedDefault) {
    const Rulebook rules =
        rules_of("concepts: {c: }\nactions: {a: }\nkinds: {k: {sight: {range: 1}}, rock: }\nplayers: {kind: k}");
    EXPECT_EQ(rules.tick_rate, 20);
    EXPECT_FLOAT_EQ(rules.concepts.rows[0].halvings_per_tick, 1.F / 1200);
    EXPECT_EQ(rules.actions.find("a"), ActionId{reserved_action_count});
    EXPECT_EQ(rules.actions.find("death"), builtin::death);
    EXPECT_EQ(rules.actions[builtin::tell].range_m, 1);
    EXPECT_EQ(rules.players->respawn, 100);
    EXPECT_THAT(names_in(kind_named(rules, "k").sight.notices, rules), ElementsAre("k", "rock"));
    EXPECT_FALSE(kind_named(rules, "rock").is_agent);
    EXPECT_EQ(kind_named(rules, "rock").sight.forget, 600);
    EXPECT_EQ(kind_named(rules, "rock").lifetime, forever);
}

TEST(Loader, NumbersMeanWhatTheySay) {
    EXPECT_EQ(full_rules().seed, 18446744073709551615U);
    EXPECT_EQ(full_rules().spawns[1].count, 10U);
    EXPECT_FLOAT_EQ(full_rules().concepts.rows[0].halvings_per_tick, 0.02F);
}

TEST(Loader, TimesRoundToTheNearestTickButNotToNone) {
    const std::vector<std::pair<std::string, Ticks>> cases{{"0", 0},      {"1ms", 1},   {"70ms", 1},
                                                           {"80ms", 2},   {"1.5", 30},  {"2min", 2400},
                                                           {"1h", 72000}, {"5 S", 100}, {"forever", forever}};
    for (const auto& [time, ticks] : cases) {
        const Rulebook rules = rules_of("actions: {a: {cooldown: " + time + "}}");
        EXPECT_EQ(rules.actions[rules.actions.find("a")].cooldown, ticks) << time;
    }
    for (const char* bad : {"", "s", "-1s", "5m", "1e999", "nan", "inf", "0x10", "1s2", "1e308h"})
        EXPECT_FALSE(parse_seconds(bad)) << bad;
}

TEST(Loader, AChildMergesMappingsAddsTagsAndReplacesTheRest) {
    const Rulebook& rules = full_rules();
    const Kind& fox = kind_named(rules, "fox");
    EXPECT_THAT(fox.tags, ElementsAre("animal", "sly"));
    EXPECT_EQ(fox.sight.range_m, 20);
    EXPECT_EQ(fox.sight.angle_degrees, 90);
    EXPECT_EQ(kind_named(rules, "wolf").sight.angle_degrees, 120);
    EXPECT_THAT(fox.stats.rows, ElementsAre(5.F, 0.F));
    EXPECT_EQ(fox.replace[rules.behaviors.find("hunt")], rules.behaviors.find("ambush"));
    EXPECT_EQ(fox.replace[fox.behavior], rules.behaviors.find("life"));
    EXPECT_THAT(names_in(rules.labels[rules.labels.find("wolf")].kinds, rules), ElementsAre("fox", "wolf"));

    const Rulebook lists =
        rules_of("kinds: {a: {sight: {range: 1, notices: [a]}}, b: {extends: a, sight: {notices: [c]}}, c: }");
    EXPECT_THAT(names_in(kind_named(lists, "b").sight.notices, lists), ElementsAre("c"));
}

TEST(Loader, ATagSpeltAsAKindMeansBoth) {
    const Rulebook rules = rules_of("kinds: {meat: {}, carcass: {tags: [meat]}}");
    EXPECT_THAT(names_in(rules.labels[rules.labels.find("meat")].kinds, rules), ElementsAre("meat", "carcass"));
}

TEST(Loader, ACriterionRulesOutOnlyTheKindsThatCannotMeetIt) {
    const auto possible = [](const std::string& condition) {
        const Rulebook rules =
            rules_of("kinds:\n  a: {sight: {range: 1}, criteria: {near_b: 'is(target, b) and sees(target)', it: '" +
                     condition + "'}}\n  b: {criteria: {others: true}}\n  c: {extends: b}");
        return names_in(kind_named(rules, "a").criteria[rules.labels.find("it")].possible, rules);
    };
    EXPECT_THAT(possible("is(target, near_b)"), ElementsAre("b", "c"));
    EXPECT_THAT(possible("not is(target, near_b)"), ElementsAre("a", "b", "c"));
    EXPECT_THAT(possible("is(target, b) and not is(target, c)"), ElementsAre("b"));
    EXPECT_THAT(possible("is(target, c) or sees(target)"), ElementsAre("a", "b", "c"));
    EXPECT_THAT(possible("is(me, a)"), ElementsAre("a", "b", "c"));
    EXPECT_THAT(possible("is(target, others)"), ElementsAre());
}

TEST(Loader, OptionsAreAlsoListedByWeightAndAsWrittenAmongEquals) {
    const Rulebook& rules = full_rules();
    EXPECT_THAT(rules.behaviors.rows[0].by_weight, ElementsAre(OptionId{1}, OptionId{2}, OptionId{0}));
    const Option& feed = rules.options.rows[1];
    EXPECT_EQ(feed.timeout, 600);
    EXPECT_EQ(feed.sight->angle_degrees, 360.F);
    EXPECT_FALSE(feed.sight->range_m);
    EXPECT_TRUE(rules.options.rows[2].pick_nearest);
    EXPECT_EQ(rules.options.rows[3].considerations[0].name, "near");
    EXPECT_EQ(rules.options.rows[3].considerations[0].curve.type, Curve::Type::polynomial);
}

TEST(Loader, ReadsItemsPlacesAndSteering) {
    const Rulebook& rules = full_rules();
    const Kind& bowl = kind_named(rules, "bowl");
    EXPECT_TRUE(bowl.is_prop && bowl.portable && bowl.known == Known::common);
    EXPECT_EQ(kind_named(rules, "table").spots[0].prop_at, (Vec2{1, 0}));
    EXPECT_EQ(rules.tasks.rows[0].steps[1].at, bowl.label);
    EXPECT_EQ(rules.tasks.rows[1].type, "return");
    EXPECT_TRUE(kind_named(rules, "hare").is_agent);
    EXPECT_EQ(kind_named(rules, "hare").steering->net_file, "nets/hare.net");
}

TEST(Loader, AScriptIsPutInOrderOfTime) {
    const Rulebook& rules = full_rules();
    EXPECT_EQ(rules.script[0].at, 10);
    EXPECT_EQ(rules.script[0].to.place.nodes[1].value, 2);
    EXPECT_EQ(rules.script[1].effects[0].subject.who, Subject::Who::named);
    EXPECT_EQ(rules.expectations[0].mode, Expectation::Mode::sometime);
    EXPECT_EQ(rules.expectations[1].from, 10);
    EXPECT_EQ(rules.expectations[1].to, 20);
}

TEST(Loader, RowsKnowWhereTheirFirstTileIs) {
    EXPECT_EQ(full_rules().map.rows, "..#.\n.~..\n");
    EXPECT_EQ(listed({{full_rules().map.where, ""}}), "w.yaml:6:5: ");
}

TEST(Loader, AWorldSavedAnotherWayLoadsTheSame) {
    std::string crlf;
    std::string spaced = "\n\n---\n";
    std::string utf16 = "\xFF\xFE";
    for (const char letter : full_world) {
        crlf += letter == '\n' ? "\r\n" : std::string(1, letter);
        spaced += letter == '\n' ? "  \n\n" : std::string(1, letter);
        utf16 += {letter, '\0'};
    }
    for (const std::string& saved :
         {"\xEF\xBB\xBF" + crlf, spaced, utf16, full_world.substr(0, full_world.size() - 1)}) {
        const Rulebook rules = load_files({{"w.yaml", saved}}).rules;
        EXPECT_EQ(rules.options.size(), full_rules().options.size());
        EXPECT_EQ(rules.expectations.back().that.text, "exists(fang)");
        EXPECT_EQ(kind_named(rules, "wolf").dies_when.text, "me.life <= 0");
        EXPECT_THAT(*rules.map.rows, testing::MatchesRegex("\\.\\.#\\.[ \n]+\\.~\\.\\.[ \n]+"));
    }
}

TEST(Loader, IncludedFilesMergeOnceAndComeFirst) {
    const Rulebook rules =
        load_files({{"w.yaml", "format: 1\ninclude: [parts/a.yaml, parts/b.yaml]\nspawn: [{kind: cub}]"},
                    {"parts/a.yaml", "include: b.yaml\nkinds: {cub: {extends: wolf}}\nmap: ../maps/den.map"},
                    {"parts/b.yaml", "kinds: {wolf: &fast {speed: 4}, dog: *fast}\nspawn: [{kind: dog}]"}})
            .rules;
    EXPECT_EQ(kind_named(rules, "cub").speed, 4);
    EXPECT_EQ(kind_named(rules, "dog").speed, 4);
    EXPECT_EQ(rules.map.file, "maps/den.map");
    ASSERT_EQ(rules.spawns.size(), 2U);
    EXPECT_EQ(rules.spawns[0].kind, rules.kinds.find("dog"));
}

TEST(Loader, AMapsObjectsSpawnWhenTheirClassIsAKind) {
    const FileContents world =
        world_of("stats: {life: }\nkinds: {wolf: {stats: {life: 1}}}\nexpect: [{at: 0, that: fang.life}]");
    const LoadedRules loaded = load_files(
        world, {},
        {{.name = "fang", .class_name = "wolf", .at = {1, 2}, .properties = {{"life", "9"}, {"model", "grey"}}},
         {.name = "twin", .class_name = "wolf"},
         {.name = "twin", .class_name = "wolf"},
         {.name = "pack",
          .class_name = "wolf",
          .area = Aabb2{{0, 0}, {3, 3}},
          .properties = {{"count", "4"}, {"respawn", "2s"}}},
         {.name = "lamp", .class_name = "light"},
         {.class_name = "Wolf", .where = {"m.tmx", 7, 3}}});
    const std::vector<Spawn>& spawns = loaded.rules.spawns;
    ASSERT_EQ(spawns.size(), 4U);
    EXPECT_EQ(loaded.rules.spawn_names.size(), 1U);
    EXPECT_EQ(spawns[0].stats[0].value, 9);
    EXPECT_EQ(spawns[0].placement.at, (Position{1, 2}));
    EXPECT_TRUE(spawns[3].count == 4 && spawns[3].respawn == 40 && !spawns[3].placement.at);
    EXPECT_EQ(listed(loaded.warnings),
              "m.tmx:7:3: the class 'Wolf' is no kind, so this object spawns nothing; did you mean 'wolf'?");
    EXPECT_THAT(
        errors_of(world, {}, {{.class_name = "wolf", .properties = {{"count", "many"}}, .where = {"m.tmx", 4, 1}}}),
        HasSubstr("m.tmx:4:1: 'count' must be a whole number"));
}

TEST(Loader, ABrokenOrMisspeltScenarioIsNotSkipped) {
    const auto is_scenario = [](const std::string& text) {
        Files files(FileContents{{"w.yaml", text}});
        return is_scenario_file("w.yaml", files);
    };
    for (const char* text : {"expect: []", "Expects: []", "kinds: {", "\x01"}) EXPECT_TRUE(is_scenario(text)) << text;
    for (const char* text : {"kinds: {expect: {}}", "# nothing"}) EXPECT_FALSE(is_scenario(text)) << text;
}

TEST(Loader, AnyDamageGivesAWorldOrAnErrorWithALocation) {
    constexpr std::string_view marks = "{}[](),:'\"&*!|>#-.?% \n\t019aex=\xC3";
    int refused = 0;
    constexpr int trials = 1000;
    for (int trial = 0; trial < trials; ++trial) {
        std::string text = full_world;
        for (int edit = 0; edit <= trial % 3; ++edit) {
            const RandomKey key = RandomKey(3).with(trial, edit);
            const size_t at = key.below(static_cast<uint32_t>(text.size()));
            const std::string elsewhere = full_world.substr(key.with(1).below(1500), key.with(2).below(12));
            const std::string mark(1, marks[key.with(3).below(marks.size())]);
            text.replace(at, key.with(4).below(4), key.with(5).below(3) == 0 ? elsewhere : mark);
        }
        try {
            load_files({{"w.yaml", text}});
        } catch (const InputError& error) {
            ++refused;
            ASSERT_GT(error.diagnostics().at(0).where.line, 0) << error.what();
        }
    }
    EXPECT_GT(refused, trials / 2);
    EXPECT_LT(refused, trials);
}

}  // namespace
}  // namespace hearsay
