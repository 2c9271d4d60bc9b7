#include "sim/test_world.hpp"

namespace hearsay {
namespace {

using testing::HasSubstr;

/// In a world where the candle's `wax` rises by one a second, and it is removed at 5 s.
std::vector<std::string> failures_of(const std::string& expectation) {
    Files files({{"candle.yaml", R"(format: 1
map: {size: [9, 9]}
stats: {wax: {}}
behaviors: {burn: {glow: {do: idle}}}
kinds: {candle: {stats: {wax: 0}, drift: {wax: 1}, behavior: burn}}
spawn: [{kind: candle, name: wick}]
script: [{at: 5s, effects: [remove(wick)]}, {at: 6s, as: wick, do: sleep}]
expect:
  - )" + expectation}});
    return run_scenario(load_asset("candle.yaml", files), files, {}).failures;
}

TEST(Expectations, EachFormPassesAndFailsWhereItShould) {
    for (const char* holds : {"{at: 2s, that: abs(wick.wax - 2.05) < 0.01}", "{by: 7s, that: wick.wax > 4}",
                              "{during: [0s, 4.95s], that: exists(wick)}", "{at: 5s, that: not exists(wick)}"})
        EXPECT_THAT(failures_of(holds), testing::IsEmpty()) << holds;
    for (const char* fails :
         {"{at: 2s, that: wick.wax < 1}", "{by: 3s, that: wick.wax > 4}", "{during: [0s, 5s], that: exists(wick)}",
          "{during: [1s, 4s], that: abs(wick.wax - 2) > 0.01}", "{at: 6s, that: wick.wax != 1}"})
        EXPECT_THAT(failures_of(fails), testing::SizeIs(1)) << fails;
}

TEST(Expectations, AFailureGivesItsLineItsValuesTheAgentsMindAndTheScriptLinesThatDidNothing) {
    EXPECT_THAT(failures_of("{at: 1s, as: wick, that: me.wax > 9}").at(0),
                testing::AllOf(HasSubstr("candle.yaml:9:"), HasSubstr("me.wax = 1.05"), HasSubstr("stack: burn.glow")));
    EXPECT_THAT(failures_of("{at: 7s, that: exists(wick)}").at(0), HasSubstr("did nothing: wick is gone"));
}

/// Two bells toll once a second, and the first is removed at 2.5 s.
std::vector<std::string> failures_among_bells(const std::string& more) {
    Files files({{"bells.yaml", R"(format: 1
map: {size: [9, 9]}
kinds: {bell: {every: {time: 1s, effects: ['emit(toll, me, 7)']}}, mute: {every: {time: 1s, effects: [emit(crack)]}}}
spawn: [{kind: bell, name: tom}, {kind: bell, name: ben}]
script: [{at: 2.5s, effects: ['emit(toll_off, ben, tom)', remove(tom)]}]
)" + more}});
    return run_scenario(load_asset("bells.yaml", files), files, {}).failures;
}

TEST(Expectations, EmittedCountsEventsSinceTheStartByNameAndByFirstValue) {
    for (const std::string that :
         {"emitted(toll) == 6", "(emitted ( toll , tom )) == 2", "emitted(toll, ben) == 4", "emitted(crack) == 0",
          "emitted(toll_off, ben) == 1 and emitted(toll_off, tom) == 0", "emitted(toll, ben.owner) == 0"})
        EXPECT_THAT(failures_among_bells("expect: [{at: 4.5s, that: '" + that + "'}]"), testing::IsEmpty()) << that;
    EXPECT_THAT(failures_among_bells("expect: [{at: 1.5s, that: emitted(toll) == 9}]"),
                testing::ElementsAre(HasSubstr("emitted(toll) = 2")));
}

TEST(Expectations, EmittedIsRefusedForAnEventThatNothingEmitsAndOutsideExpect) {
    const auto refusal = [](const std::string& more) -> std::string {
        try {
            failures_among_bells(more);
        } catch (const InputError& error) {
            return error.diagnostics().at(0).message;
        }
        return "";
    };
    EXPECT_THAT(refusal("expect: [{at: 1s, that: emitted(tolll)}]"), HasSubstr("did you mean 'toll'"));
    EXPECT_THAT(refusal("actions: {ring: {effects: ['emit(peal, emitted(toll))']}}"), HasSubstr("only in 'expect'"));
}

}  // namespace
}  // namespace hearsay
