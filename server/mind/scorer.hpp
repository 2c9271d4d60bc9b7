#pragma once

#include <span>

#include "mind/beliefs.hpp"
#include "model/flag.hpp"

namespace hearsay {

/// What the running option and target gain over their rivals.
constexpr float running_bonus = 1.25F;

/// Why an option is in or out, more finely than why::Verdict.
enum class Standing : uint8_t {
    in,
    gate,
    action_gate,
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
    EntityId target = nobody;
    float value = 0;
    float greatest = 0;  ///< Among its targets. Above `value` when the bonus keeps a weaker one running.
    Vec2 place;          ///< Its `to`.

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

/// Scores one option at a time.
class Scorer {
public:
    /// A `thorough` scorer skips nothing, and gives an option that is out the most telling reason.
    Scorer(Beliefs& beliefs, bool secondary, bool thorough, Flags& flags)
        : beliefs_(beliefs),
          rules_(beliefs.situation.rules),
          flags_(flags),
          secondary_(secondary),
          thorough_(thorough) {}

    Score score(const Contest& contest);

    /// A consideration's input for the bound target, through its cache.
    float input_of(OptionId option, size_t consideration);

    /// The weight of the score's option, for its target.
    float weight_of(const Score& score);

private:
    Standing paused(const Option& option, const Contest& contest) const;
    Standing gated(const Option& option, bool per_target);
    float weigh_alike(const Option& option, const Contest& contest, bool targeted) {
        return option.weight_rule.empty() ? weigh_alike(option, contest, targeted, option.weight)
                                          : weigh_alike_by_rule(option, contest, targeted);
    }
    float weigh_alike(const Option& option, const Contest& contest, bool targeted, float weight);
    void score_alone(const Option& option, const Contest& contest, Score& score);
    void score_targets(const Option& option, const Contest& contest, float base, Score& score);
    Lanes admit(const Option& option, const Contest& contest, Candidates candidates, Lanes lanes, Score& score);
    void score_page(const Option& option, const Contest& contest, Candidates candidates, Lanes lanes, float base,
                    Score& score);
    const float* cached_inputs(OptionId option, size_t consideration, Candidates candidates, Lanes lanes,
                               Numbers& room);
    const Sightings& nearest_common(const Option& option, const Contest& contest);
    void find_place(const Option& option, Score& score);
    bool is_passed_over(const Option& option, EntityId target) const;
    bool is_out_of_range(const Option& option, Vec2 place, KindId kind) const;
    void flag_nan(OptionId option);

    // varying_weights.cpp
    float as_weight(float value, OptionId option);
    float weigh_alike_by_rule(const Option& option, const Contest& contest, bool targeted);
    Lanes weigh_targets(const Contest& contest, Candidates candidates, Lanes lanes, float base, Numbers& scores);

    Beliefs& beliefs_;
    const Rulebook& rules_;
    Flags& flags_;
    bool secondary_, thorough_;
    bool flagged_nan_ = false;
};

}  // namespace hearsay
