#include <bit>

#include "core/simd/instruction_sets.hpp"
#include "mind/random_rules.hpp"
#include "mind/reference_scorer.hpp"
#include "mind/scoring/option_selector.hpp"
#include "mind/think.hpp"

namespace hearsay {
namespace {

/// Calls `check(mind, self, context)` for every agent just after a look, at several moments of several random worlds.
template <class Check>
void for_random_minds(uint64_t seeds, Check check) {
    for (uint64_t seed = 0; seed < seeds && !testing::Test::HasFailure(); ++seed) {
        TestWorld world(RandomRules(seed).world());
        SCOPED_TRACE("seed " + std::to_string(seed) + world.yaml());
        for (int moment = 0; moment < 3; ++moment) {
            world.run(0.55);
            const SimState& state = world.state();
            for (Slot slot = 0; slot < world.scene().bodies.size(); ++slot) {
                if (state.mind_at(slot) == nullptr) continue;
                Mind mind = *state.mind_at(slot);
                WorkerScratch scratch;
                const SelfState self = state.world.self_at(slot);
                update_perception(mind, self,
                                  SightQuery().look(state.perception_context(), slot, mind.sight_params, mind.target),
                                  state.think_context(scratch));
                check(mind, self, state.think_context(scratch));
            }
        }
    }
}

/// Each frame, and then the last one's score.
using Chosen = std::pair<std::vector<std::tuple<OptionId, EntityId, Tick>>, float>;

Chosen choose(Mind mind, const SelfState& self, const ThinkContext& context, std::vector<LevelTrace>* trace) {
    Beliefs beliefs(mind, self, context, trace == nullptr ? Beliefs::Use::decision : Beliefs::Use::inspection,
                    &mind.caches);
    ProblemReports problem_reports;
    Stack stack;
    Chosen chosen{{}, OptionSelector(beliefs, false, problem_reports, trace).choose(stack).value};
    for (const Frame& frame : stack) chosen.first.emplace_back(frame.option, frame.target, frame.pushed_at);
    return chosen;
}

Chosen choose_by_brute_force(Mind mind, const SelfState& self, const ThinkContext& context) {
    Beliefs beliefs(mind, self, context, Beliefs::Use::inspection, &mind.caches);
    Chosen chosen;
    for (const auto& [frame, value, running] : ReferenceScorer(beliefs).choose()) {
        chosen.first.emplace_back(frame.option, frame.target, frame.pushed_at);
        chosen.second = value;
    }
    return chosen;
}

TEST(Scoring, RandomRulesChooseAsBruteForceDoesWithOrWithoutATrace) {
    size_t frames = 0;
    size_t shared_targets = 0;
    for_random_minds(60, [&](const Mind& mind, const SelfState& self, const ThinkContext& context) {
        const Chosen chosen = choose(mind, self, context, nullptr);
        std::vector<LevelTrace> trace;
        EXPECT_EQ(chosen, choose(mind, self, context, &trace));
        if (raw(self.id) <= 4) {
            EXPECT_EQ(chosen, choose_by_brute_force(mind, self, context));
        }
        frames += chosen.first.size();
        for (const auto& frame : chosen.first)
            shared_targets += mind.memory.recall(get<1>(frame), memory_context_of(mind, self.kind, context)).shared;
    });
    EXPECT_GT(frames, 2500);
    EXPECT_GT(shared_targets, 200);
}

TEST(Scoring, LiftingNeverTakesAFactorOverOne) {
    const Consideration plain{.input = {.nodes = {Node{}}}};
    for (size_t among = 1; among <= 64; ++among) {
        const Term term(plain, among);
        ASSERT_EQ(factor_of(term, 1), 1);
        float share = 1;
        for (int step = 0; step < 20'000; ++step, share = std::nextafter(share, 0.F))
            if (factor_of(term, share) > 1) FAIL() << share << " among " << among;
    }
}

bool is_same_number(float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); }

/// Returns how many lanes it compared.
int compare_columns(Beliefs& beliefs, const Consideration& consideration, Candidates candidates) {
    const Expression& input = consideration.input;
    const LaneMask lanes = beliefs.known_lanes(candidates.page());
    FloatColumn room;
    FloatColumn scores;
    fill(scores, 1);
    const Term term(consideration, 2);
    const LaneMask holding = beliefs.passing(input, input.entry, candidates, lanes);
    const float* values = beliefs.values_for(input, input.root(), candidates, lanes, room);
    const LaneMask alive = weigh(term, values, lanes, 0, scores).alive;
    if (term.is_cheap) {
        FloatColumn at_once;
        EXPECT_EQ(
            weigh_cheap({&term, 1}, {values, values, *candidates.sightings, candidates.number}, lanes, 1, 0, at_once)
                .alive,
            alive);
        for_each_lane(alive, [&](int lane) { EXPECT_EQ(at_once[lane], scores[lane]); });
    }
    beliefs.for_each_target(candidates, lanes, [&](int lane) {
        const auto value = static_cast<float>(reference_value(input, input.root(), beliefs));
        const float score = has_lane(alive, lane) ? scores[lane] : 0;
        if (!is_same_number(values[lane], value) || !is_same_number(evaluate_float(input, beliefs), value) ||
            has_lane(holding, lane) != is_true(value) || holds(input, beliefs) != is_true(value) ||
            score != factor_of(term, value))
            ADD_FAILURE() << input.text << " is " << value << " as written, and " << values[lane] << " in a column";
    });
    return std::popcount(lanes);
}

TEST(Scoring, ACompiledExpressionGivesWhatIsWrittenForOneTargetOrAPageWithEveryInstructionSet) {
    for (const std::string& name : instruction_sets()) {
        SCOPED_TRACE(name);
        use_instruction_set(name);
        int compared = 0;
        for_random_minds(12, [&](const Mind& mind, const SelfState& self, const ThinkContext& context) {
            if (raw(self.id) > 1) return;
            Beliefs beliefs(mind, self, context, Beliefs::Use::decision);
            for (const Option& option : context.rules.options)
                for (const Consideration& consideration : option.considerations)
                    for (size_t page = 0; page < mind.memory.sightings().pages().size(); ++page)
                        compared += compare_columns(beliefs, consideration, {&mind.memory.sightings(), page});
        });
        EXPECT_GT(compared, 15'000);
    }
    use_instruction_set(instruction_sets().front());
}

}  // namespace
}  // namespace hearsay
