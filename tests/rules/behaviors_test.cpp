#include <gmock/gmock.h>

#include "rules/sample_worlds.hpp"

namespace hearsay {
namespace {

TEST(Behaviors, InheritOptionsAndMergeThemByName) {
    const Rulebook rules = rules_of(R"(behaviors:
  calm: {extends: base, rest: {weight: 3}, nap: {do: sleep}}
  base: {rest: {do: idle, cooldown: 1s}, roam: {do: wander}}
  odd: {extends: {do: idle}})");
    const auto names_in = [&](const char* behavior) {
        std::vector<std::string> names;
        for (const OptionId id : rules.behaviors[rules.behaviors.find(behavior)].options)
            names.push_back(rules.options[id].name);
        return names;
    };
    EXPECT_THAT(names_in("calm"), testing::ElementsAre("rest", "roam", "nap"));
    EXPECT_THAT(names_in("base"), testing::ElementsAre("rest", "roam"));
    EXPECT_THAT(names_in("odd"), testing::ElementsAre("extends"));
    EXPECT_EQ(rules.options.rows[0].weight, 3);
    EXPECT_EQ(rules.options.rows[0].cooldown, 20);
    EXPECT_EQ(rules.options.rows[3].weight, 1);
}

TEST(Behaviors, SlipsInInheritanceStepsAndOutcomesAreNamed) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"behaviors: {a: {extends: b}, b: {extends: a}}", "cycle: a -> b -> a"},
        {"behaviors: {base: , a: {extends: bsae}}", "did you mean 'base'?"},
        {"behaviors: {a: [{wait: 1s}], b: {extends: a}}", "'a' is a sequence"},
        {"behaviors: {a: {o: {do: idle, until: true}}}", "'until' goes only with a step"},
        {"behaviors: {a: [{do: idle, wait: 1s}]}", "give 'do' or 'wait', not both"},
        {"behaviors: {a: [{if: true}]}", "the key 'do' or 'wait' is missing"},
        {"behaviors: {a: [{do: idle, cooldown: 1s}]}", "'cooldown' does not go with a step"},
        {"behaviors: {a: [{do: a}]}", "cycle: a -> a"},
        {"actions: {a: {effects: [{one_of: []}]}}", "a list of outcomes"},
        {"actions: {a: {effects: [{one_of: [{weight: -1}]}]}}", "'weight' must be a number from 0"},
        {"actions: {a: {effects: [{one_of: [{}], effects: []}]}}", "not both"},
    };
    for (const auto& [world, message] : cases)
        EXPECT_THAT(errors_of(world_of(world)), testing::HasSubstr(message)) << world;
}

TEST(Behaviors, AStepThatCannotEndIsWarnedOf) {
    const auto warnings_of = [](const std::string& steps) {
        return listed(load_files(world_of("behaviors: {a: " + steps + "}")).warnings);
    };
    EXPECT_THAT(warnings_of("[{do: wander}, {wait: 1s}]"), testing::HasSubstr("'wander' does not end"));
    EXPECT_EQ(warnings_of("[{wait: 1s}, {do: wander, until: hour > 3}, {do: idle}]"), "");
}

}  // namespace
}  // namespace hearsay
