#pragma once

#include <span>

#include "mind/beliefs.hpp"
#include "model/problem_report.hpp"

namespace hearsay {

/// What the running option and target gain over their rivals.
constexpr float running_bonus = 1.25F;

/// Why an option is in or out, more finely than why::Verdict.
enum class Standing : uint8_t {
    in,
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
    Standing standing = Standing::no_target;
    bool running = false;
    int candidates = 0;
    Sightings::Index slot = Sightings::absent;  ///< Of the target, if the option chose it among private sightings.
    EntityId target = invalid_entity;
    float value = 0;
    float max_value =
        0;          ///< Among its targets, when thorough. Above `value` when the bonus keeps a weaker one running.
    Vec2 position;  ///< Its `to`.

    bool is_in() const { return standing == Standing::in; }
    float rank() const { return running ? value * running_bonus : value; }
};

/// One option's turn to be scored.
struct Contest {
    OptionId option{};
    const Sighting* inherited = nullptr;
    const Frame* running = nullptr;    ///< The frame that this level had, whichever option it is.
    std::span<const Frame> fruitless;  ///< Choices at this level whose behavior had nothing to do.
    float floor = 0;                   ///< A score below this cannot win, so need not be worked out.
};

/// A plain option's score, which is 0 when it is out, and for one that has targets the lane of its best.
struct Bid {
    float value = 0;
    int lane = -1;
};

struct FourLanes;

/// Scores one option at a time.
class Scorer {
public:
    /// A `thorough` scorer skips nothing, and gives an option that is out the most telling reason.
    Scorer(Beliefs& beliefs, bool secondary, bool thorough, ProblemReports& problem_reports)
        : beliefs_(beliefs),
          rules_(beliefs.situation.rules),
          sheets_(beliefs.situation.sheets.options.rows.data()),
          problem_reports_(problem_reports),
          min_floor_(thorough ? 0 : std::numeric_limits<float>::denorm_min()),
          secondary_(secondary),
          thorough_(thorough),
          has_limits_(secondary || !beliefs.mind.passed_over.empty()),
          has_pauses_(!beliefs.mind.pauses.empty()),
          is_unhindered_(!has_limits_ && !has_pauses_ && has_one_page() && beliefs.situation.common.empty()) {}

    Score score(const Contest& contest);

    /// Works out, for the plain options of a behavior that inherits no target, the most that each can score: for one
    /// with no targets, what it does. Returns a bit for each, or none when thorough, outside a decision, or if an input
    /// is not a number.
    unsigned find_ceilings(const BehaviorSheet& sheet, BehaviorSheet::Row& ceilings);

    /// Whether nothing in the agent's own state, or in common knowledge, calls for `score` on such an option.
    bool may_bid(const ScoreSheet& sheet) const { return is_unhindered_ || may_bid_though_hindered(sheet); }

    /// What `score` then gives it, leaving its `to` aside. `kept` is the running target.
    Bid bid(const ScoreSheet& sheet, float ceiling, float floor, EntityId kept);

    /// A consideration's input for the bound target, through its cache.
    [[gnu::noinline]] float input_of(OptionId option, const Consideration& wanted);

    [[gnu::noinline]] float weight_of(OptionId option, EntityId target);

private:
    bool has_one_page() const { return beliefs_.mind.memory.sightings().pages().size() == 1; }
    [[gnu::noinline]] bool may_bid_though_hindered(const ScoreSheet& sheet) const;
    [[gnu::noinline]] Standing paused(const Option& option, const Contest& contest) const;
    [[gnu::noinline]] Standing gated(const Option& option, bool per_target);
    [[gnu::noinline]] Standing standing_on(const Sighting& inherited, const ScoreSheet& sheet);
    Bid bid_for_targets(const ScoreSheet& sheet, float base, float floor, EntityId kept);
    Bid bid_among_many(const ScoreSheet& sheet, LaneMask lanes, float base, float floor, EntityId kept);
    LaneMask targets_on(const SightingPage& page, const ScoreSheet& sheet);
    LaneMask meeting_criterion(const ScoreSheet& sheet);
    LaneMask fitting_lanes(const ScoreSheet& sheet, const Candidates& candidates);
    void score_targets(const ScoreSheet& sheet, const Contest& contest, float base, Score& score);
    [[gnu::noinline]] LaneMask admit(const Option& option, const Contest& contest, const Candidates& candidates,
                                     LaneMask lanes, Score& score);
    void score_page(const ScoreSheet& sheet, const Contest& contest, const Candidates& candidates, LaneMask lanes,
                    float base, Score& score);
    [[gnu::noinline]] void find_position(const Option& option, Score& score);
    [[gnu::noinline]] bool is_passed_over(const Option& option, EntityId target) const;
    [[gnu::noinline]] bool is_out_of_range(const Option& option, Vec2 position, KindId kind) const;
    [[gnu::noinline]] void report_nan(OptionId option);

    // weighing.cpp
    float weigh_alike(const ScoreSheet& sheet, float floor);
    LaneMask weigh_targets(const ScoreSheet& sheet, float floor, const Candidates& candidates, LaneMask lanes,
                           float base, Numbers& scores);
    LaneMask weigh_memories(const Term& term, bool is_last, const SightingPage& page, LaneMask lanes, float floor,
                            Numbers& scores);
    [[gnu::noinline]] const float* inputs_of(OptionId option, const Consideration& wanted, const Candidates& candidates,
                                             LaneMask lanes, Numbers& buffer);

    // few_targets.cpp
    LaneMask without_stale(const ScoreSheet& sheet, const SightingPage& page, LaneMask lanes);
    Float4 weigh_four(const ScoreSheet& sheet, const SightingPage& page, const FourLanes& four, float base);
    Float4 memories_of_four(const Term& term, const SightingPage& page, const FourLanes& four) const;
    Bid bid_among_few(const ScoreSheet& sheet, LaneMask lanes, float base, float floor, EntityId kept);

    // common_candidates.cpp
    [[gnu::noinline]] void score_common(const ScoreSheet& sheet, const Contest& contest, float base, Score& score);
    const Sightings& nearest_common(const Option& option, const Contest& contest);

    // varying_weights.cpp
    float as_weight(float value, OptionId option);
    [[gnu::noinline]] float weight_by_rule(OptionId option);
    [[gnu::noinline]] LaneMask weigh_by_rule(OptionId option, const Candidates& candidates, LaneMask lanes,
                                             Numbers& scores);

    Beliefs& beliefs_;
    const Rulebook& rules_;
    const ScoreSheet* sheets_;
    ProblemReports& problem_reports_;
    float min_floor_;
    bool secondary_, thorough_;
    bool has_limits_;  ///< On any option's targets, beside those of its own.
    bool has_pauses_;
    bool is_unhindered_;
    bool reported_nan_ = false;
    Ticks stale_at_ = -1;
    LaneMask stale_ = 0;  ///< Those of the first page that are as old as `stale_at_`.
};

}  // namespace hearsay
