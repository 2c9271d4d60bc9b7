#include "rules/options_below.hpp"

#include <set>
#include <utility>

namespace hearsay {

std::vector<ReachedOption> options_below(BehaviorId root, const Kind& kind, const Rulebook& rules) {
    if (root == none<BehaviorId>) return {};
    std::vector<ReachedOption> reached;
    std::vector<std::pair<BehaviorId, LabelId>> pending{{root, none<LabelId>}};
    std::set<std::pair<BehaviorId, LabelId>> entered;
    while (!pending.empty()) {
        const auto [written, inherited] = pending.back();
        pending.pop_back();
        if (!entered.emplace(kind.replace[written], inherited).second) continue;
        for (const OptionId id : rules.behaviors[kind.replace[written]].options) {
            const Option& option = rules.options[id];
            reached.push_back({id, option.target == none<LabelId> ? inherited : option.target});
            if (option.behavior != none<BehaviorId>) pending.emplace_back(option.behavior, reached.back().target);
        }
    }
    return reached;
}

}  // namespace hearsay
