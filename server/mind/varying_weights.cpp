// Scorer: options whose `weight` is an expression.
#include "mind/scorer.hpp"

namespace hearsay {

float Scorer::as_weight(float value, OptionId option) {
    constexpr float heaviest = 1e9F;
    if (std::isnan(value)) flag_nan(option);
    return value > 0 ? std::min(value, heaviest) : 0;
}

float Scorer::weight_of(const Score& score) {
    const Option& option = rules_.options[score.option];
    if (option.weight_rule.empty()) return option.weight;
    beliefs_.option = score.option;
    beliefs_.target = beliefs_.recall({score.target});
    return as_weight(evaluate(option.weight_rule, beliefs_), score.option);
}

float Scorer::weigh_alike_by_rule(const Option& option, const Contest& contest, bool targeted) {
    if (!targeted || !option.weight_rule.root().per_target)
        return weigh_alike(option, contest, targeted,
                           as_weight(evaluate(option.weight_rule, beliefs_), contest.option));
    // Each target's weight is still to come, and may lift any product over the floor.
    Contest unbounded = contest;
    unbounded.floor = 0;
    return weigh_alike(option, unbounded, targeted, 1);
}

Lanes Scorer::weigh_targets(const Contest& contest, Candidates candidates, Lanes lanes, float base, Numbers& scores) {
    const Expression& rule = rules_.options[contest.option].weight_rule;
    Numbers room;
    const float* weights = beliefs_.values_for(rule, rule.root(), candidates, lanes, room);
    scores.values.fill(0);
    for_each_lane(lanes, [&](int lane) {
        scores[lane] = base * as_weight(weights[lane], contest.option);
        set_lane(lanes, lane, scores[lane] > 0);
    });
    return lanes;
}

}  // namespace hearsay
