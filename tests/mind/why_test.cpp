#include "sim/test_world.hpp"

namespace hearsay {
namespace {

using testing::HasSubstr;
using why::Verdict;

const std::string every_verdict = R"(
map:
  rows: |
    ......~~~
    ......~.~
    ......~~~
stats: {hunger: {}}
concepts: {noise: {}}
actions: {eat: {}, bark: {cooldown: 1h}, gorge: {if: me.hunger > 5}, pat: {}}
behaviors:
  life:
    gated: {do: hunt, if: me.hunger > 0.5}
    full: {do: gorge}
    lonely: {do: eat, target: cat}
    marooned: {do: eat, target: bone, weight: 9}
    lost: {do: move, to: where(noise)}
    settled: {do: move, to: home}
    cut_off: {do: move, to: 'point(7.5, 1.5)', weight: 8}
    hoarse: {do: bark, weight: 7}
    resting: {do: pat, cooldown: 1h, weight: 6}
    bored: {do: idle, timeout: 200ms, cooldown: 1h, weight: 5}
    nil: {do: idle, consider: [{input: me.hunger}]}
    broken: {do: idle, consider: [{input: 0 / me.hunger}]}
    hollow: {do: nothing, weight: 4}
    winner: {do: idle, weight: 2, commit: 1h}
    rival: {do: idle, weight: 2}
    weakling: {do: idle, weight: 3, consider: [{input: 0.5}]}
  hunt: {pounce: {do: idle}}
  nothing: {never: {do: idle, if: me.hunger > 9}}
  habits: {nibble: {do: eat, target: bone}}
kinds:
  dog: {speed: 1, stats: {hunger: 0}, sight: {range: 9, angle: 360}, behavior: life, secondary: habits}
  cat: {}
  bone: {}
spawn:
  - {kind: dog, name: rex, at: [1.5, 1.5]}
  - {kind: bone, at: [7.5, 1.5]}
)";

Verdict verdict_of(const why::Explanation& explanation, const std::string& option) {
    for (const why::Level& level : explanation.levels)
        for (const why::OptionScore& scored : level.options)
            if (scored.name == option) return scored.verdict;
    throw std::logic_error(option + " was not scored");
}

TEST(WhyNot, NamesWhatKeptEachOptionOut) {
    TestWorld world(every_verdict);
    world.run(3);
    const why::Explanation told = world.explain(world.find("rex")).value();
    for (const auto& [option, verdict, words] : std::vector<std::tuple<std::string, Verdict, std::string>>{
             {"winner", Verdict::chosen, "it was chosen"},
             {"gated", Verdict::gate, "its gate `me.hunger > 0.5` is false (me.hunger = 0)"},
             {"full", Verdict::gate, "the gate of gorge, `me.hunger > 5` is false"},
             {"lonely", Verdict::no_target, "nothing remembered fits cat"},
             {"nibble", Verdict::passed_over, "passed over"},
             {"marooned", Verdict::passed_over, "absent or unreachable"},
             {"lost", Verdict::no_place, "no such place as `where(noise)`"},
             {"settled", Verdict::no_place, "already at `home`"},
             {"cut_off", Verdict::no_place, "found no path"},
             {"hoarse", Verdict::cooldown, "bark is on cooldown for another"},
             {"resting", Verdict::cooldown, "it is on cooldown for another"},
             {"nil", Verdict::zero, "me.hunger gives 0 for the input 0"},
             {"broken", Verdict::zero, "is not a number"},
             {"hollow", Verdict::nothing_to_do, "nothing had nothing to do"},
             {"rival", Verdict::committed, "committed to winner"},
             {"weakling", Verdict::outscored, "lost to winner by 1 (1.5 against 2 x 1.25 for running)"}}) {
        EXPECT_EQ(verdict_of(told, option), verdict) << option;
        EXPECT_THAT(why::describe_not(told, option), HasSubstr(words));
    }
    EXPECT_THAT(why::describe_not(told, "pounce"), HasSubstr("never scored, since it lies under life.gated"));
    EXPECT_THAT([&] { why::describe_not(told, "pounse"); }, testing::ThrowsMessage<InputError>(HasSubstr("'pounce'")));
}

TEST(WhyNot, AWatchedThinkShowsATimeoutAsItHappens) {
    TestWorld world(every_verdict);
    world.watch(world.find("rex"));
    std::string said;
    for (int tick = 0; tick < 60; ++tick) {
        world.tick();
        said += why::describe_not(world.explain(world.find("rex")).value(), "bored");
    }
    EXPECT_THAT(said, HasSubstr("ran into its timeout of 0.2 s"));
}

TEST(WhyNot, ATieAndAFarSecondaryTargetAreNamed) {
    TestWorld world(
        replaced(replaced(every_verdict, "weight: 9", "if: false"), "weight: 2, commit: 1h", "weight: 1.6"));
    world.edit({{"rival: {do: idle, weight: 2}", "rival: {do: idle, weight: 2, if: me.hunger < 0}"}});
    world.run(3);
    world.apply(command::SetStats{world.find("rex"), {{"hunger", -1}}});
    const why::Explanation told = world.explain(world.find("rex")).value();
    EXPECT_THAT(why::describe_not(told, "rival"), HasSubstr("tied with winner, which is written first"));
    EXPECT_THAT(why::describe_not(told, "nibble"), HasSubstr("a secondary action does not walk"));
}

TEST(Why, TracesARumourBackToItsWitnessForAsFarAsTheTellersRemember) {
    TestWorld world(R"(
map: {size: [60, 9]}
concepts: {thief: {half_life: 1h, spreads: 0.8}}
actions: {steal: {}}
behaviors: {duty: {search: {do: move, to: where(thief)}}}
kinds:
  folk: {sight: {range: 3}, synthesis: {steal: [{remember: thief}]}}
  guard: {speed: 1, behavior: duty}
  rogue: {}
spawn:
  - {kind: rogue, name: sly, at: [3, 3]}
  - {kind: folk, name: baker, at: [1, 3]}
  - {kind: folk, name: smith, at: [30, 3]}
  - {kind: guard, name: bors, at: [30.5, 3]}
script:
  - {at: 1s, as: sly, do: steal}
  - {at: 2s, effects: ['teleport(baker, 29.5, 3)']}
  - {at: 3s, as: baker, do: tell, target: smith}
  - {at: 4s, as: smith, do: tell, target: bors}
)");
    world.run(6);
    const auto said = [&] { return why::describe(world.explain(world.find("bors")).value()); };
    EXPECT_THAT(said(), testing::ContainsRegex("remembers thief .0.6.*: sly .rogue 1. at .3, 3.\n"
                                               " *was told 2 s ago by smith .folk 3.,\n"
                                               " *who was told 3 s ago by baker .folk 2.,\n"
                                               " *who saw it 5 s ago\n"));
    EXPECT_EQ(world.holders(world.rules().concepts.find("thief")).size(), 3);
    world.apply(command::Remove{world.find("baker")});
    EXPECT_THAT(said(), HasSubstr("who is no longer here, or has forgotten"));
}

}  // namespace
}  // namespace hearsay
