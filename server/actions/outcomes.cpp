#include "actions/outcomes.hpp"

#include <algorithm>

namespace hearsay {

std::span<const Effect> effects_of(const Effect& group, EvalContext& eval_context) {
    if (group.draw.empty()) return group.effects;
    constexpr double heaviest = 1e9;
    std::vector<double> sums;
    double total = 0;
    for (const Effect& outcome : group.effects) {
        const double weight = holds(outcome.value, eval_context) ? evaluate(outcome.weight, eval_context) : 0;
        total += weight > 0 ? std::min(weight, heaviest) : 0;
        sums.push_back(total);
    }
    const auto drawn = std::ranges::upper_bound(sums, evaluate(group.draw, eval_context) * total);
    if (drawn == sums.end()) return {};
    return group.effects[static_cast<size_t>(drawn - sums.begin())].effects;
}

}  // namespace hearsay
