#pragma once

#include <span>

#include "mind/evaluation/beliefs.hpp"
#include "model/problem_report.hpp"

namespace hearsay {

/// Hysteresis (inertia): the running option and target get this score multiplier, which prevents dithering.
constexpr float running_bonus = 1.25F;

/// Why an option is eligible or not, in more detail than why::Verdict.
enum class Eligibility : uint8_t {
    cooldown,
    action_cooldown,
    no_path,
    timed_out,
    step_over,
    step_to_come,

    // The steps that a target goes through, in order. An option is explained by the target that got furthest.
    no_target,
    gate,
    action_gate,
    misled,
    passed_over,
    nothing_to_do,
    no_task,
    out_of_range,  ///< A secondary action does not walk.
    zero,          ///< Or too low to win, unless the scorer is exhaustive.
    eligible,

    no_place,
    is_there,
    been_there,
    committed,
};

/// An entity, and where the belief about it lies.
struct Target {
    EntityId id = invalid_entity;
    const CommonKnowledge::Entry* shared = nullptr;
    Sightings::Index slot = Sightings::absent;

    Sighting sighting(const Beliefs& beliefs) const {
        if (id == beliefs.self.id) [[unlikely]]
            return beliefs.recall({id});
        return shared != nullptr ? shared->sighting(beliefs.context.now)
                                 : beliefs.mind.memory.sightings().at(slot, beliefs.context.now);
    }
};

/// An option, with its best target.
struct Score {
    Target target;
    OptionId option = none<OptionId>;
    Eligibility eligibility = Eligibility::no_target;
    bool running = false;
    int candidates = 0;
    float value = 0;
    float max_value = 0;  ///< Over its targets. Above `value` when the bonus keeps a weaker one running.
    Position position;    ///< Its `to`.

    bool is_eligible() const { return eligibility == Eligibility::eligible; }
    float rank() const { return running ? value * running_bonus : value; }
};

/// The inputs for scoring one option. The inherited target is also bound in the Beliefs.
struct ScoreRequest {
    const CompiledOption& compiled;
    const Target& inherited;
    const Frame* running;  ///< The frame that this level had, if it is of this option.
    size_t dead_ends;      ///< The index of this level's first in ThinkScratch::dead_ends.
    float floor;           ///< A score below this cannot win, so it need not be computed.
    float base;            ///< Its weight, times the factors of its `batched_terms`.

    bool is_running(EntityId target) const { return running != nullptr && running->target == target; }
};

/// A term's input for the bound target, through its cache.
float input_of(const Term& term, Beliefs& beliefs);

float weight_of(OptionId option, EntityId target, Beliefs& beliefs);

/// Runs a CompiledOption: its weight times each consideration's response curve, for its best target.
class Scorer {
public:
    /// An `exhaustive` scorer prunes nothing, and gives an ineligible option the most informative reason.
    Scorer(Beliefs& beliefs, bool secondary, bool exhaustive, ProblemReports& problem_reports);

    /// The first half, which needs no score. Most options end here.
    Eligibility screen(const CompiledOption& compiled, const Frame* running);

    /// Each option's weight times its `batched_terms`. Returns false if an input is NaN.
    bool weigh(const TermBatch& batch, TermBatch::Row& products);

    /// The same for one option, which reports a NaN.
    [[gnu::noinline]] float weigh_batched_terms(const CompiledOption& compiled);

    /// The second half. `score` must be new.
    void score(const ScoreRequest& request, Score& score);

private:
    // scorer.cpp
    [[gnu::noinline]] Eligibility blocked_reason(const CompiledOption& compiled) const;
    Eligibility gated(const TestSpan& gate, const TestSpan& action_gate);
    float weigh(std::span<const Term> terms, float product, float floor);
    [[gnu::noinline]] Eligibility refusal_of_inherited(const CompiledOption& compiled) const;
    [[gnu::noinline]] void find_position(const CompiledOption& compiled, Score& score);
    bool was_misled(OptionId option, EntityId target) const;
    bool is_dead_end(const ScoreRequest& request, EntityId target) const;
    bool is_ignored(const Option& option, EntityId target) const;
    bool is_out_of_range(const CompiledOption& compiled, const Sighting& target) const;
    [[gnu::noinline]] float range_of(ActionId action) const;
    [[gnu::noinline]] void report_nan();

    // target_choice.cpp
    void choose_target(const ScoreRequest& request, float base, Score& score);
    void choose_on_page(const ScoreRequest& request, const Candidates& candidates, LaneMask lanes, float base,
                        Score& score);
    [[gnu::noinline]] LaneMask admit(const ScoreRequest& request, const Candidates& candidates, LaneMask lanes,
                                     Score& score);
    LaneMask weigh(const ScoreRequest& request, const Candidates& candidates, LaneMask lanes, float base,
                   FloatColumn& scores);
    [[gnu::noinline]] void choose_among_common(const ScoreRequest& request, float base, Score& score);
    [[gnu::noinline]] void try_nearest_with_task(const ScoreRequest& request, float base, Score& score);
    Eligibility try_common(const ScoreRequest& request, const CommonKnowledge::Entry& entry, float base, Score& score) {
        return try_target(request, {entry.id, &entry}, base, score);
    }
    Eligibility try_target(const ScoreRequest& request, const Target& target, float base, Score& score);
    bool may_refuse(const ScoreRequest& request) const;
    [[gnu::noinline]] Eligibility refusal_of(const ScoreRequest& request, const Target& target);

    Beliefs& beliefs_;
    ProblemReports& problem_reports_;
    LaneMask blocked_ = 0;  ///< A Bloom filter of the options that have an OptionBlock.
    bool secondary_, exhaustive_;
    bool reported_nan_ = false;
};

/// A score below this is pruned. A subnormal one counts as 0.
inline float min_live_score(float floor) { return std::max(floor, std::numeric_limits<float>::min()); }

inline LaneMask filter_bit(OptionId option) { return lane_bit(raw(option) % lane_count); }

}  // namespace hearsay
