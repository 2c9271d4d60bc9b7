#include "mind/scoring/compiled_scoring.hpp"

namespace hearsay {

CompiledScoring::CompiledScoring(const Rulebook& rules) {
    for (const Option& option : rules.options) options.rows.emplace_back(option, rules);
    changes_sight = std::ranges::any_of(rules.options, [](const Option& option) { return option.sight.has_value(); });
    has_conditions = std::ranges::any_of(rules.actions, [](const Action& action) { return !action.condition.empty(); });
    times_out = std::ranges::any_of(rules.options, [](const Option& option) { return option.timeout != forever; });
    for (const Behavior& behavior : rules.behaviors) {
        behaviors.rows.emplace_back(behavior, options);
        for (size_t rank = 0; rank < behavior.by_weight.size(); ++rank)
            options[behavior.by_weight[rank]].rank = static_cast<uint32_t>(rank);
    }
}

}  // namespace hearsay
