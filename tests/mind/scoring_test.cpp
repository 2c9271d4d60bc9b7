#include <bit>

#include "core/simd/instruction_sets.hpp"
#include "mind/random_rules.hpp"
#include "mind/scoring/option_selector.hpp"
#include "mind/think.hpp"

namespace hearsay {
namespace {

/// Calls `check(mind, self, context)` for every agent just after a look, at several moments of several random worlds.
template <class Check>
void for_random_minds(uint64_t seeds, Check check) {
    for (uint64_t seed = 0; seed < seeds && !testing::Test::HasFailure(); ++seed) {
        TestWorld world(RandomRules(seed).world());
        SCOPED_TRACE("seed " + std::to_string(seed));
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

TEST(Scoring, TheQuickScorerChoosesAsTheThoroughOneDoes) {
    size_t frames = 0;
    for_random_minds(60, [&](const Mind& mind, const SelfState& self, const ThinkContext& context) {
        const auto choose = [&](std::vector<LevelTrace>* trace) {
            Mind copy = mind;
            Beliefs beliefs(copy, self, context, trace == nullptr ? Beliefs::Use::decision : Beliefs::Use::inspection,
                            &copy.caches);
            ProblemReports problem_reports;
            Stack stack;
            const float score = OptionSelector(beliefs, false, problem_reports, trace).choose(stack).value;
            std::vector<std::tuple<OptionId, EntityId, Tick, float>> chosen;
            for (const Frame& frame : stack) chosen.emplace_back(frame.option, frame.target, frame.pushed_at, score);
            frames += stack.size();
            return chosen;
        };
        std::vector<LevelTrace> trace;
        EXPECT_EQ(choose(nullptr), choose(&trace));
    });
    EXPECT_GT(frames, 3000);
}

TEST(Scoring, LiftingNeverTakesAFactorOverOne) {
    const Consideration plain;
    for (size_t among = 1; among <= 64; ++among) {
        const CompiledConsideration term(plain, among);
        ASSERT_EQ(term.lifted(1.F), 1);
        float share = 1;
        for (int step = 0; step < 20'000; ++step, share = std::nextafter(share, 0.F))
            if (term.lifted(share) > 1) FAIL() << share << " among " << among;
    }
}

bool is_same_number(float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); }

/// Returns how many lanes it compared.
int compare_columns(Beliefs& beliefs, const Consideration& consideration, Candidates candidates) {
    const Expression& input = consideration.input;
    const LaneMask lanes = beliefs.known_lanes(candidates.page());
    FloatColumn room;
    FloatColumn scores;
    scores.values.fill(1);
    const CompiledConsideration term(consideration, 2);
    const LaneMask holding = beliefs.holds_for(input, input.root(), candidates, lanes);
    const float* values = beliefs.values_for(input, input.root(), candidates, lanes, room);
    const LaneMask alive = weigh(term, values, lanes, 0, scores).alive;
    if (term.is_simple()) {
        CompiledConsideration column = term;
        column.source = CompiledConsideration::Source::stat;
        FloatColumn at_once;
        EXPECT_EQ(weigh_columns({&column, 1}, {nullptr, nullptr, values}, lanes, 1, 0, at_once).alive, alive);
        for_each_lane(alive, [&](int lane) { EXPECT_EQ(at_once[lane], scores[lane]); });
    }
    for_each_lane(lanes, [&](int lane) {
        beliefs.target = beliefs.recall({candidates.page().id(lane)});
        const float value = evaluate_float(input, beliefs);
        const float score = has_lane(alive, lane) ? scores[lane] : 0;
        if (!is_same_number(values[lane], value) || has_lane(holding, lane) != is_true(value) ||
            score != factor_of(term, value))
            ADD_FAILURE() << input.text << " is " << value << " alone, and " << values[lane] << " in a column";
    });
    return std::popcount(lanes);
}

TEST(Scoring, AnExpressionAcrossAColumnGivesWhatItGivesForEachTargetAlone) {
    for (const std::string& name : instruction_sets()) {
        SCOPED_TRACE(name);
        use_instruction_set(name);
        int compared = 0;
        for_random_minds(12, [&](const Mind& mind, const SelfState& self, const ThinkContext& context) {
            if (raw(self.id) > 3) return;
            Beliefs beliefs(mind, self, context, Beliefs::Use::decision);
            for (const Option& option : context.rules.options)
                for (const Consideration& consideration : option.considerations)
                    for (size_t page = 0; page < mind.memory.sightings().pages().size(); ++page)
                        compared += compare_columns(beliefs, consideration, {&mind.memory.sightings(), page});
        });
        EXPECT_GT(compared, 50'000);
    }
    use_instruction_set(instruction_sets().front());
}

}  // namespace
}  // namespace hearsay
