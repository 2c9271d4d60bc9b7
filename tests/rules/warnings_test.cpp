#include <gmock/gmock.h>

#include "rules/sample_worlds.hpp"

namespace hearsay {
namespace {

std::string warnings_of(const std::string& sections) { return listed(load_files(world_of(sections)).warnings); }

std::string warnings_of_options(const std::string& options) {
    return warnings_of("behaviors: {b: {" + options + "}}\nstats: {hunger: {min: 0, max: 1}, gold: }\n" +
                       "kinds: {k: {behavior: b, stats: {hunger: 0}}, other: {criteria: {prey: 1}}}");
}

TEST(Warnings, AnOptionThatCanNeverWinIsNamedWithTheReason) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"o: {do: idle, weight: 0}", "its weight is 0"},
        {"o: {do: sleep, weight: 0.5}, p: {do: wander}", "'p' is never out"},
        {"p: {do: idle}, o: {do: sleep}", "'p' is never out"},
        {"o: {do: idle, if: false}", "its 'if' is never true"},
        {"o: {do: idle, if: hour > 20 and hour < 6}", "its 'if' is never true"},
        {"o: {do: idle, if: me.hunger > 50}", "its 'if' is never true"},
        {"o: {do: idle, if: me.gold}", "its 'if' is never true"},
        {"o: {do: flee, target: prey}", "nothing can be 'prey'"},
    };
    for (const auto& [options, reason] : cases)
        EXPECT_THAT(warnings_of_options(options),
                    testing::MatchesRegex("w.yaml:2:[0-9]+: the option 'o' can never win: " + reason + "[^\n]*"));
}

TEST(Warnings, AnOptionWithAnyChanceGetsNone) {
    for (const char* options : {
             "o: {do: sleep, weight: 0.5}, p: {do: idle, if: me.hunger}",
             "o: {do: sleep, weight: 0.5}, p: {do: idle, cooldown: 1s}",
             "o: {do: sleep, weight: 0.5}, p: {do: idle, timeout: 1s}",
             "o: {do: sleep, weight: 0.5}, p: {do: idle, target: k}",
             "o: {do: sleep, weight: 0.5}, p: {do: move, to: home}",
             "o: {do: sleep, weight: 0.5}, p: {do: idle, consider: [{input: me.hunger}]}",
             "o: {do: idle, if: hour > 20 or hour < 6}",
             "o: {do: idle, if: hour > 6.2 and hour < 6.3}",
             "o: {do: idle, if: me.hunger >= 1 and not me.gold}",
             "o: {do: idle, target: k, if: not (distance(target) >= 0)}",
         })
        EXPECT_EQ(warnings_of_options(options), "") << options;
}

TEST(Warnings, WhatIsSharedNeedsHopeInOnlyOneKind) {
    EXPECT_EQ(warnings_of("behaviors: {b: {o: {do: flee, target: foe}}}\n"
                          "kinds:\n"
                          "  animal: {behavior: b, criteria: {foe: 'is(target, hunter)'}}\n"
                          "  deer: {extends: animal, criteria: {hunter: 'is(target, wolf)'}}\n"
                          "  wolf: {extends: animal}"),
              "");
}

TEST(Warnings, ACriterionThatNothingCanMeetIsNamed) {
    EXPECT_EQ(warnings_of("kinds: {a: {criteria: {both: 'is(target, a) and is(target, b)'}}, b: }"),
              "w.yaml:2:24: nothing can meet the criterion 'both'");
    EXPECT_EQ(warnings_of("kinds: {a: {criteria: {both: 'is(target, a) and is(target, b)'}}, b: {extends: a}}"), "");
}

TEST(Warnings, AConceptNeedsAMakerAndAReader) {
    const std::string maker = "\nkinds: {k: {synthesis: {seen: [{remember: c}]}}}";
    const std::string reader = "\nbehaviors: {b: {o: {do: move, to: where(c)}}}";
    EXPECT_THAT(warnings_of("concepts: {c: }" + reader),
                testing::StartsWith("w.yaml:2:12: nothing creates the concept 'c'"));
    EXPECT_THAT(warnings_of("concepts: {c: }" + maker),
                testing::StartsWith("w.yaml:2:12: nothing reads the concept 'c'"));
    EXPECT_EQ(warnings_of("concepts: {c: }" + maker + reader), "");
}

TEST(Warnings, AForgottenTargetIsNoticedUnlessOneIsInherited) {
    const std::string world =
        "actions: {eat: {effects: [remove(target)]}}\nbehaviors: {b: {o: {do: eat}}, c: {p: {do: b, target: k}}}\n";
    EXPECT_THAT(warnings_of(world + "kinds: {k: {behavior: b}}"),
                testing::StartsWith("w.yaml:3:17: the option 'o' or its action uses 'target'"));
    EXPECT_EQ(warnings_of(world + "kinds: {k: {behavior: c}}"), "");
}

TEST(Warnings, ATaskThatFollowsAnotherNeedsASpotToo) {
    EXPECT_EQ(warnings_of("kinds: {table: {tasks: [dine], spots: [{role: guest}]}, guest: , maid: }\n"
                          "tasks: {dine: {role: guest, then: clear}, clear: {role: maid, then: dine}}"),
              "w.yaml:2:9: nobody can do the task 'clear' at 'table': it has no spot for 'maid'");
}

const std::string purses = R"(stats: {gold: }
kinds:
  rich: {stats: {gold: 1}}
)";

TEST(Warnings, AWriteToAStatThatNoPossibleKindHasIsNamed) {
    const std::string pay = "\nactions: {pay: {effects: [target.gold += 1]}}";
    for (const std::string& sections : std::initializer_list<std::string>{
             "  poor: {on_death: [me.gold = 1]}",
             "  poor: {on_use: [target.gold -= 1]}",
             "  poor: {every: {time: 1s, effects: [{each: poor, effects: [other.gold += 1]}]}}",
             "  poor: {on_use: [{if: 'not is(me, rich)', effects: [me.gold += 1]}]}",
             "  poor: {behavior: b}\nbehaviors: {b: {o: {do: pay, target: poor}}}" + pay,
             "  poor: {behavior: b, criteria: {peer: 'is(target, poor)'}}\n"
             "behaviors: {b: {o: {do: c, target: peer}}, c: {p: {do: pay}}}" +
                 pay,
             "  poor:\nactions: {pay: {if: 'is(target, poor)', effects: [target.gold += 1]}}",
             "  poor:\nactions: {mine: {effects: [me.gold += 1]}}\nplayers: {kind: poor, can: [mine]}",
             "  poor:\nspawn: [{kind: poor, name: p}]\nscript: [{at: 0s, effects: [p.gold = 1]}]",
             "  poor: {tasks: [dig], spots: [{role: poor}]}\ntasks: {dig: {role: poor, effects: [me.gold += 1]}}",
         })
        EXPECT_THAT(warnings_of(purses + sections),
                    testing::MatchesRegex("w.yaml:[5-7]:[0-9]+: this changes nothing: [^\n]* the stat 'gold'[^\n]*"))
            << sections;
    EXPECT_THAT(warnings_of("stats: {gold: }\nactions: {mine: {effects: [me.gold += 1]}}"),
                testing::StartsWith("w.yaml:3:28: this changes nothing"));
}

TEST(Warnings, AWriteThatSomeKindCanTakeGetsNone) {
    const std::string mine = "\nactions: {mine: {effects: [me.gold += 1]}}";
    for (const std::string& sections : std::initializer_list<std::string>{
             "  poor: {on_death: [me.gold = 1]}\n  heir: {extends: poor, drift: {gold: 1}}",
             "  poor: {on_death: [actor.gold = 1, me.owner.gold = 1], on_use: [me.gold += 1]}",
             "  poor: {behavior: b}\n  miner: {extends: rich, behavior: b}\nbehaviors: {b: {o: {do: mine}}}" + mine,
             "  poor:" + mine,
             "  poor:\n  miner: {speed: 1, stats: {gold: 0}}\nplayers: {kind: poor, can: [mine]}" + mine,
         })
        EXPECT_EQ(warnings_of(purses + sections), "") << sections;
}

TEST(Warnings, AnActionOnOneselfThatWalksToAnInheritedTargetIsNamed) {
    const auto warnings_of_action = [](const std::string& action, const std::string& own_target = "") {
        return warnings_of(
            "behaviors: {fight: {o: {do: enrage" + own_target + "}}, b: {p: {do: fight, target: k}}}\n" +
            "stats: {phase: }\nkinds: {k: {behavior: b, stats: {phase: 1}}}\nactions: {enrage: " + action + "}");
    };
    EXPECT_THAT(warnings_of_action("{duration: 1s, effects: [me.phase = 3]}"),
                testing::StartsWith("w.yaml:2:21: 'enrage' changes only 'me', yet the option 'o' first walks"));
    EXPECT_EQ(warnings_of_action("{effects: [me.phase = 3]}", ", target: k"), "");
    for (const char* action : {"{range: 1, effects: [me.phase = 3]}", "{effects: [me.phase = target.phase]}",
                               "{if: 'is(target, k)', effects: [me.phase = 3]}", "{duration: 1s}",
                               "{effects: [{each: k, within: 2, effects: [other.phase = 3]}]}"})
        EXPECT_EQ(warnings_of_action(action), "") << action;
}

TEST(Warnings, ASoundWorldHasNone) { EXPECT_EQ(listed(load_files({{"w.yaml", full_world}}).warnings), ""); }

}  // namespace
}  // namespace hearsay
