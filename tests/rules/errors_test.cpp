#include <gmock/gmock.h>

#include <algorithm>

#include "rules/sample_worlds.hpp"

namespace hearsay {
namespace {

/// A `$` in `sections` marks where the one error must point.
struct ErrorCase {
    std::string sections;
    std::string message;
};

void expect_refused(std::initializer_list<ErrorCase> error_cases, const Limits& limits = {}) {
    for (const ErrorCase& error_case : error_cases) {
        std::string text = world_opening + error_case.sections + world_closing;
        const size_t mark = text.find('$');
        const std::string before = text.substr(0, mark);
        text.erase(mark, 1);
        const std::string location_text = "w.yaml:" + std::to_string(std::ranges::count(before, '\n') + 1) + ":" +
                                          std::to_string(mark - before.rfind('\n')) + ": ";
        EXPECT_THAT(errors_of({{"w.yaml", text}}, limits),
                    testing::AllOf(testing::StartsWith(location_text), testing::HasSubstr(error_case.message),
                                   testing::Not(testing::HasSubstr("\n"))))
            << error_case.sections.substr(0, 300);
    }
}

/// `count` entries, in each of which `#` is its own number and `@` the next.
std::string chained(const std::string& entry, int count) {
    std::string text;
    for (int link = 0; link < count; ++link)
        for (const char letter : entry)
            text += letter == '#' || letter == '@' ? std::to_string(link + (letter == '@')) : std::string(1, letter);
    return text;
}

TEST(Errors, SlipsInGameRulesPointAtTheirCause) {
    const std::string names = "stats: {life: }\nconcepts: {fear: }\nkinds: {k: }\n";
    const auto effect = [&](const std::string& text) { return names + "actions: {a: {effects: [" + text + "]}}"; };
    expect_refused({
        {effect("$other.life = 1"), "'other' exists only in effects under 'each'"},
        {effect("{each: k, within: 1, around: $other, effects: []}"), "'other' exists only"},
        {effect("{each: $kk, effects: []}"), "did you mean 'k'"},
        {effect("{within: $3, effects: []}"), "goes only with 'each'"},
        {effect("{each: k, around: $target, effects: []}"), "needs 'within'"},
        {effect("'spawn(k, $by: me)'"), "expected 'at:', 'owner:' or 'toward:'"},
        {effect("'spawn(k, at: me, $at: me)'"), "given twice"},
        {effect("'remember(me, $feer, target)'"), "did you mean 'fear'"},
        {effect("me.life = $me.owner"), "'me.owner' is an entity"},
        {effect("remove(me.owner.$owner)"), "an owner's owner"},
        {effect("me.life = $change(life)"), "only in 'synthesis'"},
        {names + "actions:\n  a:\n    effects:\n      - $spawn(k, at: me)", "quote"},
        {"actions: {a: {external: true, effects: $[]}}", "leaves the effects to a host"},
        {"actions: {a: {timeout: $1s}}", "only with 'external: true'"},
        {"actions: {every: }\nkinds: {k: {every: ${time: 1s, effects: }}}", "rename the action"},
        {"kinds: {k: {every: {time: 1s, effects: }}}\nbehaviors: {b: {o: {do: $every}}}", "can only be witnessed"},
        {"kinds: {k: {every: {time: 1s, effects: [remove($target)]}}}", "unless the kind is 'attached'"},
        {"kinds: {k: {speed: 1, blocks: $true}}", "would wall in"},
        {"kinds: {k: {speed: 1, attached: $true}}", "cannot have 'speed'"},
        {"kinds: {k: {speed: $2 - 3}}", "must be a number from 0 to 10000"},
        {"stats: {life: }\nkinds: {k: {speed: $life}}", "as in 'me.life'"},
        {"stats: {life: }\nkinds: {k: {dies_when: me.$owner.life < 1}}", "can read only 'me'"},
        {"stats: {life: {max: $progress}}", "can read stats, x, y, hour and random()"},
        {"stats: {life: {visible: $Owner}}", "true, false, 'owner' or 'agents'"},
        {"kinds: {k: {tags: [t], sight: {range: 1, attention: {t: 1, $k: 1}}}}", "put this one first"},
        {"kinds: {k: }\nspawn: [{kind: k, route: $beat}]", "no polyline named 'beat'"},
        {"kinds: {k: }\nspawn: [{kind: k, route: $[]}]", "must be points"},
    });
}

TEST(Errors, SlipsInYamlPointAtTheirCause) {
    expect_refused({
        {"kinds:\n$\twolf: {}", "spaces, not tabs"},
        {"actions: {roar: {client: {bark: Who dares$?}}}", "put quotes around text that has a '?'"},
        {"kinds:\n  wolf:\n    dies_when: $\"me.x > 1\n  cat: {}", "this quote is not closed"},
        {"kinds:\n  a: {dies_when: $'1}\n  b: {dies_when: '1'}", "this quote is not closed"},
        {"kinds:\n  wolf: ${speed: 1\n  cat: {}", "this '{' is not closed"},
        {"kinds: {wolf: {dies_when: $is(me, wolf)}}", "put quotes around the whole expression"},
        {"kinds: {wolf: {on_death: [$teleport(me, 1, 1)]}}", "put quotes around the whole expression"},
        {"kinds:\n  wolf:\n    dies_when: if(a$: b)", "put quotes around an expression"},
        {"kinds:\n  wolf:\n    dies_when: $!me.x", "write 'not'"},
        {"kinds:\n  wolf: {}\n  $wolf: {}", "duplicate key 'wolf'; it is already on line 3"},
        {"kinds: {a: &a {}, b: {$<<: *a}}", "inherits with 'extends'"},
        {"kinds: &a [$*a]", "inside the value that it stands for"},
        {"kinds: {a: {$speed:\u00A01}}", "no-break space"},
        {"seed:$\u00A01\nkinds: {}", "no-break space"},
        {"$---", "one YAML document"},
        {"kinds: {$[a]: {}}", "a key must be a name"},
        {"kinds: {a: {sight: {$range:4}}}", "put a space after the colon"},
        {"kinds:\n  a:\n    $speed:\n\n    radius: 1", "'speed' must be a number, but it is empty"},
    });
    EXPECT_THAT(errors_of({{"w.yaml", ", a"}}), testing::StartsWith("w.yaml:1:1: "));
}

TEST(Errors, AFileThatIsNoWorldSaysSo) {
    using testing::StartsWith;
    EXPECT_THAT(errors_of({{"w.yaml", ""}}), StartsWith("w.yaml:1:1: the file is empty"));
    EXPECT_THAT(errors_of({{"w.yaml", "# soon\n"}}), StartsWith("w.yaml:1:1: the file is empty"));
    EXPECT_THAT(errors_of({{"w.yaml",
                            "\x7F"
                            "ELF"}}),
                StartsWith("w.yaml:1:1: this is a binary file"));
    EXPECT_THAT(errors_of({{"w.yaml", "- a"}}), StartsWith("w.yaml:1:1: a world file is a mapping"));
    EXPECT_THAT(errors_of({{"w.yaml", "format: 2\nnew: 1"}}), StartsWith("w.yaml:1:9: 'format' must be 1"));
    EXPECT_EQ(errors_of({{"w.yaml", "seed: 1"}}),
              "w.yaml:1:1: the key 'format' is missing here; if a world includes this file, name that world instead\n"
              "w.yaml:1:1: the key 'map' is missing here");
    EXPECT_EQ(errors_of({{"w.yaml", "map: {size: [9, 9]}"}}), "w.yaml:1:1: the key 'format' is missing here");
}

TEST(Errors, AMisspellingGetsTheNearestSpelling) {
    expect_refused({
        {"$knids: {}", "unknown key 'knids'; did you mean 'kinds'?"},
        {"kinds: {a: {$Speed: 1}}", "did you mean 'speed'?"},
        {"kinds: {wolf: {}}\nspawn: [{$knd: wolf}]", "did you mean 'kind'?"},
        {"kinds: {wolf: {}}\nspawn: [{kind: $Wolf}]", "no kind is named 'Wolf'; did you mean 'wolf'?"},
        {"kinds: {prey: {}}\nbehaviors: {b: {o: {do: flee, target: $pray}}}",
         "no criterion, kind or tag is named 'pray'; did you mean 'prey'?"},
        {"behaviors: {b: {o: {do: $wonder}}}", "did you mean 'wander'?"},
        {"considerations: {c: {input: 1, curve: $logistc}}", "did you mean 'logistic'?"},
        {"stats: {life: }\nkinds:\n  a:\n    dies_when: >\n      me.x > 1 and\n      me.$lief < 2",
         "did you mean 'life'?"},
        {"actions: {a: {if: \"1 +\t$distnace(target)\"}}", "did you mean 'distance'?"},
        {"actions: {a: {effects: [$remvoe(me)]}}", "did you mean 'remove'?"},
        {"behaviors: {b: {o: {do: move, to: $hom}}}", "did you mean 'home'?"},
        {"kinds: {a: }\nspawn: [{kind: a, name: fang}]\nexpect: [{at: 0, that: $fnag.x}]", "did you mean 'fang'?"},
    });
}

TEST(Errors, AValueOfTheWrongTypeOrSizeIsRefused) {
    expect_refused({
        {"kinds: $[wolf]", "'kinds' must be a mapping"},
        {"kinds: {a: {tags: $animal}}", "'tags' must be a list"},
        {"kinds: {a: {speed: $.nan}}", "must be a number, not '.nan'"},
        {"kinds: {a: {speed: $inf}}", "must be a number"},
        {"kinds: {a: {speed: $-1}}", "from 0 to 10000"},
        {"kinds: {a: {portable: $no}}", "true or false"},
        {"kinds: {a: {lifetime: $0}}", "at least 1ms"},
        {"kinds: {a: {use_time: $forever}}", "a time such as"},
        {"kinds: {a: {lifetime: $1e12h}}", "at most 50000000s"},
        {"kinds: {a: {memory: {sightings: $1.5}}}", "a whole number from 1 to 65535"},
        {"kinds: {a: {sight: ${angle: 90}}}", "the key 'range' is missing"},
        {"kinds: {$big wolf: {}}", "cannot be a name"},
        {"seed: $-1", "a whole number"},
        {"stats: {a: {min: 2, max: $1}}", "at least 'min'"},
        {"considerations: {c: {input: 1, range: $[2, 2]}}", "must differ"},
        {"considerations: {c: {input: 1, curve: {points: [[1, 0], $[0, 1]]}}}", "greater than the one before"},
        {"kinds: {a: }\nspawn: [{kind: a, at: $[1, 2, 3, 4]}]", "[x, y]"},
        {"kinds: {a: }\nspawn: [{kind: a, area: $[5, 5, 2, 9]}]", "x0 <= x1"},
        {"expect: [{during: $[2s, 1s], that: 1}]", "must not end before it starts"},
    });
}

TEST(Errors, NamesThatWouldClashAreRefused) {
    expect_refused({
        {"stats: {$x: }", "cannot name a stat"},
        {"actions: {$move: }", "is a built-in action"},
        {"actions: {eat: }\nbehaviors: {$eat: }", "is already an action"},
        {"kinds: {a: {tags: [prey], criteria: {$prey: 1}}}", "is already a kind or tag"},
        {"kinds: {a: }\nspawn: [{kind: a, name: $route}]", "cannot name a spawn"},
        {"kinds: {a: }\nspawn: [{kind: a, name: n}, {kind: a, name: $n}]", "already named 'n'"},
        {"kinds: {a: }\nspawn: [{kind: a, count: 2, name: $n}]", "'count' must be 1"},
    });
}

TEST(Errors, KeysThatDoNotGoTogetherAreRefused) {
    expect_refused({
        {"behaviors: {b: {o: {do: $seen}}}", "can only be witnessed"},
        {"behaviors: {b: {o: {do: idle, to: $home}}}", "only with 'do: move'"},
        {"behaviors: {b: {$o: {do: move}}}\nkinds: {a: {behavior: b}}", "needs a 'to' or a 'target'"},
        {"behaviors: {b: {one: {do: c, target: a}, two: {do: c}}, c: {$o: {do: flee}}}\nkinds: {a: {behavior: b}}",
         "'flee' needs a 'target'"},
        {"behaviors: {b: {$o: {do: wander}}}\nkinds: {a: {secondary: b}}", "only instant actions"},
        {"behaviors: {b: {$o: {do: steer}}}\nkinds: {a: {behavior: b}}", "needs 'steering'"},
        {"stats: {s: }\nkinds: {a: }\nspawn: [{kind: a, stats: {$s: 1}}]", "'a' has no stat 's'"},
        {"kinds: {a: }\nspawn: [{kind: a, at: [1, 1], area: $[0, 0, 1, 1]}]", "not both"},
        {"kinds: {a: {spots: $[{role: a, prop: a}]}}", "cannot have spots"},
        {"kinds: {a: {tasks: [$t]}}\ntasks: {t: {role: a, type: return, items: a}}", "opens by itself"},
        {"script: [${at: 1s, do: idle}]", "the key 'as' is missing"},
        {"expect: [${that: 1}]", "'at', 'by' or 'during' is missing"},
    });
}

TEST(Errors, ABadExpressionIsPointedInto) {
    expect_refused({
        {"actions: {a: {if: me.x $= 1}}", "did you mean '=='?"},
        {"actions: {a: {if: 1 $&& 2}}", "did you mean 'and'?"},
        {"actions: {a: {if: 1 < hour $< 3}}", "cannot be chained"},
        {"actions: {a: {if: 1 +$}}", "the expression ends here"},
        {"actions: {a: {if: (1 + 2$}}", "expected ')'"},
        {"actions: {a: {if: hour > $5m}}", "not a number, nor a time"},
        {"actions: {a: {if: $1e39}}", "too large"},
        {"actions: {a: {if: $target > 1}}", "is an entity, not a number"},
        {"actions: {a: {if: 1 + $target}}", "a number is needed"},
        {"actions: {a: {if: target == $1}}", "expected an entity"},
        {"actions: {a: {if: $clamp(1)}}", "write clamp(N, LOW, HIGH)"},
        {"actions: {a: {if: $random > 1}}", "write random()"},
        {"stats: {life: }\nactions: {a: {if: $life > 1}}", "'me.life'"},
        {"kinds: {wolf: }\nactions: {a: {if: target == $wolf}}", "is(ENTITY, wolf)"},
        {"actions: {a: {effects: [me.$x = 1]}}", "teleport"},
        {"stats: {s: }\nactions: {a: {effects: [me.s $*= 2]}}", "'=', '+=' or '-='"},
    });
}

TEST(Errors, AThoughtCannotReachPastItsBeliefs) {
    expect_refused({
        {"stats: {gold: }\nactions: {a: {if: target.$gold > me.gold}}", "hidden stat 'gold'"},
        {"stats: {gold: }\nconcepts: {c: }\nkinds: {a: {synthesis: {seen: [{if: actor.$gold, remember: c}]}}}",
         "hidden stat"},
        {"stats: {gold: }\nbehaviors: {b: {o: {do: move, to: 'point(1, target.$gold)'}}}", "hidden stat"},
        {"kinds: {a: {criteria: {c: $exists(target)}}}", "reads the true world"},
        {"kinds: {a: {dies_when: $population(a) > 9}}", "reads the true world"},
        {"kinds: {a: {dies_when: $target.x}}", "no 'target' in 'dies_when'"},
        {"actions: {a: {effects: [remove($actor)]}}", "only in 'synthesis', 'told' and 'on_death'"},
        {"actions: {a: {effects: ['teleport(me, 1, $belief_error(target))']}}", "only in 'expect'"},
        {"kinds: {a: }\nspawn: [{kind: a, name: boss}]\nactions: {b: {if: sees($boss)}}",
         "only in 'script' and 'expect'"},
        {"expect: [{at: 0, that: $me.x}]", "add 'as'"},
        {"expect: [{at: 0, that: $doing(idle)}]", "add 'as'"},
        {"kinds: {a: }\nscript: [{at: 0, effects: [$spawn(a)]}]", "add 'as'"},
    });
}

TEST(Errors, ACycleIsNamedInFull) {
    expect_refused({
        {"kinds: {a: {extends: b}, b: {extends: $a}}", "cycle: a -> b -> a"},
        {"behaviors: {a: {o: {do: b}}, b: {$o: {do: a}}}", "cycle: a -> b -> a"},
        {"behaviors: {a: , b: {$o: {do: a}}}\nkinds: {k: {behavior: a, replace: {a: b}}}",
         "after the 'replace' of 'k', do each other in a cycle: b -> b"},
        {"kinds: {k: {criteria: {a: count(b), $b: distance(likely(a))}}}", "cycle: a -> b -> a"},
        {"include: [$./w.yaml]", "cycle: w.yaml -> w.yaml"},
    });
    EXPECT_EQ(errors_of(world_of("behaviors: {a: , b: }\nkinds: {k: {behavior: a, replace: {a: b, b: a}}}")), "");
}

TEST(Errors, WhatTwoFilesBothDefineNamesBothLocations) {
    FileContents contents = world_of("include: [a.yaml]\nkinds: {wolf: }\nseed: 1");
    contents["a.yaml"] = "seed: 2\nkinds: {wolf: }";
    EXPECT_EQ(errors_of(contents),
              "w.yaml:3:9: 'wolf' is defined twice; the first is at a.yaml:2\n"
              "w.yaml:4:7: 'seed' is given twice; the first is at a.yaml:1");
    expect_refused({{"include: [$gone.yaml]\nspawn: [{kind: defined_there}]", "no such file"}});
}

TEST(Errors, AllAreReportedOnceInOrderWithTheirLines) {
    try {
        load_files(world_of("spawn: [{kind: rat}]\nkinds: {a: {speed: x}, b: {extends: a}}\ntick_rate: 0"));
        FAIL();
    } catch (const InputError& error) {
        ASSERT_EQ(error.diagnostics().size(), 3U) << error.what();
        EXPECT_EQ(error.diagnostics()[0].source_line, "spawn: [{kind: rat}]");
        EXPECT_EQ(error.diagnostics()[2].source_line, "tick_rate: 0");
    }
    const std::string flood = errors_of(world_of("spawn:\n" + repeated("- {kind: rat}\n", 500)));
    EXPECT_EQ(std::ranges::count(flood, '\n'), 100);
    EXPECT_THAT(errors_of(world_of("kinds: {狼狼: {speed: x}}")), testing::StartsWith("w.yaml:2:21: "));
}

TEST(Limits, EachRefusalNamesItsFlag) {
    expect_refused({{"kinds: {a: {tags: $[b]}}", "--max-nesting-depth"},
                    {"kinds: {a: {dies_when: (((($1))))}}", "--max-nesting-depth"},
                    {"kinds: {a: {extends: $b}, b: {extends: c}, c: {extends: d}, d: }", "--max-nesting-depth"},
                    {"kinds: {a: &a {speed: 1}, b: *a, c: $*a}", "--max-alias-nodes"},
                    {"kinds: {a: {dies_when: $1 + 2 + 345}}", "--max-expression-length"}},
                   {.nesting_depth = 3, .alias_nodes = 5, .expression_length = 10});
    const std::string kinds = "kinds: {rock: , desk: {spots: [{role: rock, prop: rock}]}, owl: {sight: {range: 1}}}\n";
    const Limits small{.entities = 10, .mind_bytes = uint64_t{2} * 64 * (64 + 40)};
    EXPECT_EQ(errors_of(world_of(kinds + "spawn: [{kind: desk, count: 4}, {kind: owl, count: 2}]"), small), "");
    expect_refused({{kinds + "spawn: [{kind: rock}, ${kind: desk, count: 5}]", "--max-entities"},
                    {kinds + "spawn: [${kind: rock, count: 4294967297}]", "--max-entities"},
                    {kinds + "spawn: [${kind: owl, count: 3}]", "--max-mind-bytes"}},
                   small);

    FileContents nested = world_of("include: a.yaml");
    nested.insert({{"a.yaml", "include: b.yaml"}, {"b.yaml", ""}});
    EXPECT_EQ(errors_of(nested, {.include_depth = 2}), "");
    EXPECT_THAT(errors_of(nested, {.include_depth = 1}), testing::MatchesRegex("a.yaml:1:10: .*--max-include-depth"));
}

TEST(Limits, NothingSmallCanCauseEndlessWorkOrRecursion) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"a0: &a0 [1]\n" + chained("a@: &a@ [*a#, *a#, *a#]\n", 40), "--max-alias-nodes"},
        {"kinds: " + repeated("[", 100'000), "--max-nesting-depth"},
        {"behaviors:\n" + chained("  b#: {o: {do: b@}}\n", 32) + "  b32:", "more than 32 deep"},
        {"behaviors:\n" + chained("  b#: {o: {do: b@}, p: {do: b@}}\n", 25) + "  b25:", "over 100000 options"},
        {"kinds:\n k:\n  criteria:\n" + chained("   c#: count(c@)\n", 32) + "   c32: 1", "more than 32 deep"},
        {"kinds:\n k:\n  criteria:\n" + chained("   c#: count(c@) + count(c@)\n", 25) + "   c25: 1",
         "over 100000 operations"},
        {"kinds:\n k:\n  criteria:\n" + chained("   c#: count(c@)" + repeated("+1", 600) + "\n", 2) + "   c2: 1",
         "too many operations in a row"},
    };
    for (const auto& [sections, message] : cases)
        EXPECT_THAT(errors_of(world_of(sections)), testing::HasSubstr(message));

    const Limits lifted{.nesting_depth = 1'000'000, .expression_length = 1'000'000};
    for (const std::string& deep :
         {"kinds: " + repeated("[", 5000), "actions: {a: {if: " + repeated("(", 50'000) + "}}",
          "actions: {a: {if: hour" + repeated("+1", 50'000) + "}}"})
        EXPECT_THAT(errors_of(world_of(deep), lifted), testing::StartsWith("w.yaml:2:"));
}

}  // namespace
}  // namespace hearsay
