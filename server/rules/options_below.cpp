#include "rules/options_below.hpp"

#include <set>
#include <utility>

namespace hearsay {

std::vector<ReachedOption> options_below(BehaviorId root, const Kind& kind, const Rulebook& rules) {
    if (root == none<BehaviorId>) return {};
    std::vector<ReachedOption> reached;
    std::vector<std::pair<BehaviorId, bool>> pending{{root, false}};
    std::set<std::pair<BehaviorId, bool>> entered;
    while (!pending.empty()) {
        const auto [written, inherits_target] = pending.back();
        pending.pop_back();
        if (!entered.emplace(kind.replace[written], inherits_target).second) continue;
        for (const OptionId id : rules.behaviors[kind.replace[written]].options) {
            const Option& option = rules.options[id];
            reached.push_back({id, inherits_target || option.target != none<LabelId>});
            if (option.behavior != none<BehaviorId>) pending.emplace_back(option.behavior, reached.back().has_target);
        }
    }
    return reached;
}

}  // namespace hearsay
