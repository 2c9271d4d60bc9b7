// Scorer: options whose `weight` is an expression.
#include "mind/scoring/scorer.hpp"

namespace hearsay {

float Scorer::as_weight(float value, OptionId option) {
    constexpr float heaviest = 1e9F;
    if (std::isnan(value)) report_nan(option);
    return value > 0 ? std::min(value, heaviest) : 0;
}

float Scorer::weight_of(OptionId option, EntityId target) {
    if (rules_.options[option].weight_rule.empty()) return rules_.options[option].weight;
    beliefs_.option = option;
    beliefs_.target = beliefs_.recall({target});
    return weight_by_rule(option);
}

float Scorer::weight_by_rule(OptionId option) {
    return as_weight(evaluate_float(rules_.options[option].weight_rule, beliefs_), option);
}

LaneMask Scorer::weigh_by_rule(OptionId option, const Candidates& candidates, LaneMask lanes, FloatColumn& scores) {
    const Expression& rule = rules_.options[option].weight_rule;
    FloatColumn buffer;
    const float* weights = beliefs_.values_for(rule, rule.root(), candidates, lanes, buffer);
    for_each_lane(lanes, [&](int lane) {
        scores[lane] *= as_weight(weights[lane], option);
        set_lane(lanes, lane, scores[lane] > 0);
    });
    return lanes;
}

}  // namespace hearsay
