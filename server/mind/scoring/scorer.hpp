#pragma once

#include <span>

#include "mind/evaluation/beliefs.hpp"
#include "model/problem_report.hpp"

namespace hearsay {

/// Hysteresis (inertia): the running option and target get this score multiplier, which prevents dithering.
constexpr float running_bonus = 1.25F;

/// Why an option is eligible or not, in more detail than why::Verdict.
enum class Eligibility : uint8_t {
    eligible,
    gate,
    action_gate,
    misled,
    cooldown,
    action_cooldown,
    no_target,
    passed_over,
    out_of_range,  ///< A secondary action does not walk.
    no_place,
    is_there,
    been_there,
    no_path,
    no_task,
    timed_out,
    zero,
    committed,
    nothing_to_do,
};

/// An option, with its best target.
struct Score {
    OptionId option = none<OptionId>;
    Eligibility eligibility = Eligibility::no_target;
    bool running = false;
    int candidates = 0;
    Sightings::Index slot = Sightings::absent;  ///< Of the target, if the option chose it among private sightings.
    EntityId target = invalid_entity;
    float value = 0;
    float max_value =
        0;          ///< Over its targets, when exhaustive. Above `value` when the bonus keeps a weaker one running.
    Vec2 position;  ///< Its `to`.

    bool is_eligible() const { return eligibility == Eligibility::eligible; }
    float rank() const { return running ? value * running_bonus : value; }
};

/// The inputs for scoring one option.
struct ScoreRequest {
    OptionId option{};
    const Sighting* inherited = nullptr;
    const Frame* running = nullptr;    ///< The frame that this level had, whichever option it is.
    std::span<const Frame> dead_ends;  ///< Choices at this level whose behavior had nothing to do.
    float floor = 0;                   ///< A score below this cannot win, so it need not be computed.
};

/// A plain option's score, or 0 if it is ineligible, and the lane of its best target if it has targets.
struct FastScore {
    float value = 0;
    int lane = -1;
};

struct FourLanes;

/// Utility scoring of one option: its weight times each consideration's response curve, for its best target.
class Scorer {
public:
    /// An `exhaustive` scorer prunes nothing, and gives an ineligible option the most informative reason.
    Scorer(Beliefs& beliefs, bool secondary, bool exhaustive, ProblemReports& problem_reports)
        : beliefs_(beliefs),
          rules_(beliefs.context.rules),
          scoring_(beliefs.context.scoring.options.rows.data()),
          problem_reports_(problem_reports),
          min_floor_(exhaustive ? 0 : std::numeric_limits<float>::denorm_min()),
          secondary_(secondary),
          exhaustive_(exhaustive),
          has_limits_(secondary || !beliefs.mind.ignored_targets.empty()),
          has_option_blocks_(!beliefs.mind.option_blocks.empty()),
          has_no_limits_(!has_limits_ && !has_option_blocks_ && has_one_page() && beliefs.context.common.empty()) {}

    Score score(const ScoreRequest& request);

    /// Computes an upper bound on the score of each plain option of a behavior that inherits no target. For an option
    /// with no targets, that is its score. Returns a bit for each, or none when exhaustive, outside a decision, or if
    /// an input is NaN.
    unsigned find_upper_bounds(const CompiledBehavior& compiled, CompiledBehavior::Row& upper_bounds);

    /// Whether a plain option may use `fast_score`. The agent's state or common knowledge may require `score`.
    bool can_score_fast(const CompiledOption& compiled) const {
        return has_no_limits_ || can_score_fast_despite_limits(compiled);
    }

    /// The value that `score` would give it, ignoring its `to`. `kept` is the running target.
    FastScore fast_score(const CompiledOption& compiled, float upper_bound, float floor, EntityId kept);

    /// A consideration's input for the bound target, through its cache.
    [[gnu::noinline]] float input_of(OptionId option, const Consideration& wanted);

    [[gnu::noinline]] float weight_of(OptionId option, EntityId target);

private:
    bool has_one_page() const { return beliefs_.mind.memory.sightings().pages().size() == 1; }
    [[gnu::noinline]] bool can_score_fast_despite_limits(const CompiledOption& compiled) const;
    [[gnu::noinline]] Eligibility blocked_reason(const Option& option, const ScoreRequest& request) const;
    [[gnu::noinline]] Eligibility gated(const Option& option, bool per_target);
    [[gnu::noinline]] Eligibility eligibility_for(const Sighting& inherited, const CompiledOption& compiled);
    FastScore fast_score_for_targets(const CompiledOption& compiled, float base, float floor, EntityId kept);
    FastScore fast_score_among_many(const CompiledOption& compiled, LaneMask lanes, float base, float floor,
                                    EntityId kept);
    LaneMask targets_on(const SightingPage& page, const CompiledOption& compiled);
    LaneMask meeting_criterion(const CompiledOption& compiled);
    LaneMask fitting_lanes(const CompiledOption& compiled, const Candidates& candidates);
    void score_targets(const CompiledOption& compiled, const ScoreRequest& request, float base, Score& score);
    [[gnu::noinline]] LaneMask admit(const Option& option, const ScoreRequest& request, const Candidates& candidates,
                                     LaneMask lanes, Score& score);
    void score_page(const CompiledOption& compiled, const ScoreRequest& request, const Candidates& candidates,
                    LaneMask lanes, float base, Score& score);
    [[gnu::noinline]] void find_position(const Option& option, Score& score);
    [[gnu::noinline]] bool is_ignored(const Option& option, EntityId target) const;
    [[gnu::noinline]] bool is_out_of_range(const Option& option, Vec2 position, KindId kind) const;
    [[gnu::noinline]] void report_nan(OptionId option);

    // considerations.cpp
    float weigh_target_independent(const CompiledOption& compiled, float floor);
    LaneMask weigh_targets(const CompiledOption& compiled, float floor, const Candidates& candidates, LaneMask lanes,
                           float base, FloatColumn& scores);
    LaneMask weigh_memories(const CompiledConsideration& term, bool is_last, const SightingPage& page, LaneMask lanes,
                            float floor, FloatColumn& scores);
    [[gnu::noinline]] const float* inputs_of(OptionId option, const Consideration& wanted, const Candidates& candidates,
                                             LaneMask lanes, FloatColumn& buffer);

    // few_targets.cpp
    LaneMask without_stale(const CompiledOption& compiled, const SightingPage& page, LaneMask lanes);
    Float4 weigh_four(const CompiledOption& compiled, const SightingPage& page, const FourLanes& four, float base);
    Float4 memories_of_four(const CompiledConsideration& term, const SightingPage& page, const FourLanes& four) const;
    FastScore fast_score_among_few(const CompiledOption& compiled, LaneMask lanes, float base, float floor,
                                   EntityId kept);

    // common_candidates.cpp
    [[gnu::noinline]] void score_common(const CompiledOption& compiled, const ScoreRequest& request, float base,
                                        Score& score);
    const Sightings& nearest_common(const Option& option, const ScoreRequest& request);
    bool fits_common(const Option& option, const CommonKnowledge::Entry& entry);
    bool can_choose_common(const Option& option, const CommonKnowledge::Entry& entry);
    void find_nearest_choosable(const Option& option, size_t total);

    // dynamic_weights.cpp
    float as_weight(float value, OptionId option);
    [[gnu::noinline]] float weight_by_rule(OptionId option);
    [[gnu::noinline]] LaneMask weigh_by_rule(OptionId option, const Candidates& candidates, LaneMask lanes,
                                             FloatColumn& scores);

    Beliefs& beliefs_;
    const Rulebook& rules_;
    const CompiledOption* scoring_;
    ProblemReports& problem_reports_;
    float min_floor_;
    bool secondary_, exhaustive_;
    bool has_limits_;  ///< On any option's targets, beside those of its own.
    bool has_option_blocks_;
    bool has_no_limits_;
    bool reported_nan_ = false;
    Ticks stale_at_ = -1;
    LaneMask stale_ = 0;  ///< Those of the first page that are as old as `stale_at_`.
};

}  // namespace hearsay
