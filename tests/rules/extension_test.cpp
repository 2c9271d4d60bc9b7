// What must stay true when a built-in action or an expression function is added.
#include <gmock/gmock.h>

#include <array>
#include <fstream>
#include <iterator>

#include "rules/language/compiler.hpp"
#include "rules/sample_worlds.hpp"
#include "rules/sections/sections.hpp"

namespace hearsay {
namespace {

std::string with_name(std::string text, const std::string& name) {
    for (size_t at = text.find('@'); at != std::string::npos; at = text.find('@')) text.replace(at, 1, name);
    return text;
}

TEST(Functions, AWorldMayUseTheNameOfAnyForItsOwnThings) {
    const std::string sections = R"(stats: {@: }
concepts: {@: }
actions: {@: {effects: ['me.@ += remembers(@) + count(@) + doing(@)', 'emit(@, me.@)']}}
kinds: {@: {stats: {@: 1}}}
spawn: [{kind: @, name: @}]
expect: [{at: 1s, as: @, that: '@.@ + distance(@) > emitted(@, @) and is(@, @) and @ == me'}])";
    for (const std::string& name : loading::function_names()) {
        if (name == "hour" || name == "progress") continue;  // No spawn has ever been allowed these two.
        EXPECT_EQ(errors_of(world_of(with_name(sections, name))), "") << name;
    }
}

TEST(Functions, TheManualListsEveryOne) {
    std::ifstream file("docs/expressions.md");
    const std::string manual(std::istreambuf_iterator<char>(file), {});
    for (const std::string& name : loading::function_names())
        EXPECT_TRUE(manual.find("`" + name + "(") != std::string::npos ||
                    manual.find("| `" + name + "` |") != std::string::npos)
            << name;
}

TEST(BuiltinActions, ANewOneKeepsTheIdsAndNamesOfAWorldsOwn) {
    const Rulebook before = rules_of(R"(actions: {wave: {range: 7}}
behaviors: {dance: {rest: {do: idle}}}
kinds: {fire: {every: {time: 1s, effects: [remove(me)]}}})");
    ASSERT_EQ(before.actions.find("wave"), ActionId{reserved_action_count});
    ASSERT_EQ(before.every, ActionId{reserved_action_count + 1});

    const Limits limits;
    loading::RulesBuilder builder(limits);
    builder.rules = before;
    builder.names = loading::SymbolTable(before);
    constexpr ActionTraits traits{.blinds = true};
    const std::array<BuiltinAction, 3> added{{{"wave", traits}, {"dance", traits}, {"kneel", traits}}};
    loading::declare_builtin_actions(added, builder);

    const Rulebook& now = builder.rules;
    for (const Action& action : before.actions) EXPECT_EQ(now.actions.find(action.name), before.actions.id_of(action));
    EXPECT_FALSE(now.traits_of(now.actions.find("wave")).blinds);
    EXPECT_EQ(now.actions.find("dance"), none<ActionId>);
    ASSERT_EQ(now.actions.size(), before.actions.size() + 1);
    EXPECT_TRUE(now.traits_of(now.actions.find("kneel")).blinds);
}

}  // namespace
}  // namespace hearsay
