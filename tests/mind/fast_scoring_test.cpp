#include "core/simd/instruction_sets.hpp"
#include "mind/scoring/option_selector.hpp"
#include "mind/think.hpp"
#include "sim/test_world.hpp"

namespace hearsay {
namespace {

std::string any_of(TestRandom& rng, std::initializer_list<const char*> texts) { return pick(rng, texts); }

std::string plain_consideration(TestRandom& rng, bool has_target) {
    const std::string input =
        has_target && rng.below(4) > 0
            ? any_of(rng, {"distance(target), range: [12, 0]", "distance(target), range: [2, 9]",
                           "last_seen(target), range: [0.4, 0]", "last_seen(target), range: [-1, 2]",
                           "target.life, range: [0, 3]", "'remembers(foe, target)', range: [-0.2, 1]",
                           "target.x, range: [0, 30]"})
            : any_of(rng, {"me.mood", "me.life, range: [12, 0]", "remembers(foe), range: [2, 0]", "random()"});
    return "{input: " + input +
           any_of(rng, {"", "", "", ", curve: {type: polynomial, power: 2}", ", curve: logistic",
                        ", curve: {type: polynomial, power: 5, shift_y: 0.1}", ", curve: {type: linear, slope: 0.5}",
                        ", curve: sine"}) +
           "}";
}

/// One behavior of options that have only a weight and considerations, some of them more than a sheet is wide. In a
/// `hindered` world, common knowledge, cooldowns, a second page of sightings or a ninth concept keep some from bidding.
std::string plain_world(TestRandom& rng, bool hindered) {
    const auto hindrance = [&](const char* text) { return hindered && rng.below(2) == 0 ? text : ""; };
    std::string yaml = R"(
map: {size: [24, 24]}
stats: {life: {visible: true}, mood: {}}
concepts: {foe: {half_life: 400ms}MORE_CONCEPTS}
actions: {poke: {range: 9, effects: [me.mood = random()]}}
spawn: [{kind: imp, count: 14}, {kind: mouse, count: 30}, {kind: rock, count: 3, at: [12, 12]}MORE_MICE]
kinds:
  mouse: {speed: 1, stats: {life: 2}}
  rock: {KNOWN}
  imp:
    speed: 3
    stats: {life: 9, mood: 0.5}
    sight: {range: 14, angle: 200, attention: 30, forget: 2s}
    memory: {sightings: 100}
    synthesis: {poke: [{remember: foe}MORE_SYNTHESIS]}
    criteria: {enemy: 'remembers(foe, target)'}
    behavior: all
behaviors:
  all:
    jab: {do: poke, target: mouse, weight: 0.3}
)";
    // The ninth shares a class with the first, and outlasts it.
    const std::string concepts = hindrance(", b: {}, c: {}, d: {}, e: {}, f: {}, g: {}, h: {}, ninth: {}");
    yaml = replaced(yaml, "MORE_CONCEPTS", concepts);
    yaml = replaced(yaml, "MORE_SYNTHESIS", concepts.empty() ? "" : ", {remember: ninth}");
    yaml = replaced(yaml, "MORE_MICE", hindrance(", {kind: mouse, count: 120}"));
    yaml = replaced(yaml, "KNOWN", hindrance("known: common"));
    for (int option = rng.below(11); option >= 0; --option) {
        const bool has_target = rng.below(3) > 0;
        yaml += "    o" + std::to_string(option) + ": {" +
                (has_target ? any_of(rng, {"do: flee", "do: move", "do: poke"}) +
                                  ", target: " + any_of(rng, {"imp", "mouse", "rock", "enemy"})
                            : any_of(rng, {"do: idle", "do: wander", "do: move, to: home"})) +
                ", weight: " + any_of(rng, {"0.3", "0.5", "0.5", "1"}) + any_of(rng, {"", "", ", commit: 500ms"}) +
                hindrance(", cooldown: 1s") + ", consider: [";
        for (int left = rng.below(4); left > 0; --left)
            yaml += plain_consideration(rng, has_target) + (left > 1 ? ", " : "");
        yaml += "]}\n";
    }
    return yaml;
}

/// Returns how many of the options could bid.
int compare_choices(const SimState& state, Slot slot) {
    Mind mind = *state.mind_at(slot);
    const SelfState self = state.world.self_at(slot);
    WorkerScratch scratch;
    const ThinkContext context = state.think_context(scratch);
    update_perception(mind, self, SightQuery().look(state.perception_context(), slot, mind.sight_params, mind.target),
                      context);
    ProblemReports problem_reports;
    const auto choose = [&](std::vector<LevelTrace>* trace) {
        Beliefs beliefs(mind, self, context, Beliefs::Use::decision);
        Stack stack;
        const Score score = OptionSelector(beliefs, false, problem_reports, trace).choose(stack);
        return std::tuple{score.option, score.target, score.value, score.running, score.slot};
    };
    std::vector<LevelTrace> trace;
    EXPECT_EQ(choose(nullptr), choose(&trace));
    Beliefs beliefs(mind, self, context, Beliefs::Use::decision);
    CompiledBehavior::Row upper_bounds;
    Scorer scorer(beliefs, false, false, problem_reports);
    int bidders = 0;
    for_each_lane(scorer.find_upper_bounds(context.scoring.behaviors.rows[0], upper_bounds), [&](int rank) {
        bidders +=
            scorer.can_score_fast(context.scoring.options[context.rules.behaviors.rows[0].by_weight[rank]]) ? 1 : 0;
    });
    return bidders;
}

int compare_in_random_worlds(bool hindered) {
    int bidders = 0;
    for (uint64_t seed = 0; seed < 40 && !testing::Test::HasFailure(); ++seed) {
        TestRandom rng(seed);
        const std::string yaml = plain_world(rng, hindered);
        SCOPED_TRACE(yaml);
        TestWorld world(yaml);
        for (int moment = 0; moment < 7; ++moment) {
            world.run(0.35);
            for (Slot slot = 0; slot < 14; ++slot) bidders += compare_choices(world.state(), slot);
        }
    }
    return bidders;
}

TEST(FastScoring, PlainOptionsWinAsTheyDoWhenFullyScoredWithEveryInstructionSet) {
    for (const std::string& name : instruction_sets()) {
        SCOPED_TRACE(name);
        use_instruction_set(name);
        EXPECT_GT(compare_in_random_worlds(false), 10'000);
    }
    use_instruction_set(instruction_sets().front());
}

TEST(FastScoring, WhatKeepsSomeOptionsFromBiddingLeavesTheRestToBidAndChangesNoChoice) {
    EXPECT_GT(compare_in_random_worlds(true), 10'000);
}

TEST(FastScoring, AnOptionThatLosesATieStillFillsItsCacheInAWorldWithCommonKnowledge) {
    TestWorld world(R"(
map: {size: [24, 24]}
kinds:
  well: {known: common}
  wolf: {}
  imp: {speed: 1, sight: {range: 9}, criteria: {danger: {if: 'is(target, wolf)', cache: 9s}}, behavior: all}
behaviors:
  all:
    stay: {do: idle, weight: 0.5}
    hide: {do: move, to: lowest(danger), weight: 0.5}
spawn: [{kind: well, at: [2, 2]}, {kind: wolf, at: [14, 12]}, {kind: imp, name: pip, at: [12, 12]}])");
    world.run(1);
    EXPECT_EQ(world.mind("pip").caches.lists().size(), 1);
}

}  // namespace
}  // namespace hearsay
