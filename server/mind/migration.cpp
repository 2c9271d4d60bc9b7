#include "mind/migration.hpp"

#include "model/remap_fields.hpp"

namespace hearsay {
namespace {

/// Keeps the frames, from the root down, that the rules could have pushed.
void trim_stack(Stack& stack, BehaviorId root, const Kind& kind, const Rulebook& rules) {
    BehaviorId behavior = root;
    EntityId inherited = invalid_entity;
    size_t depth = 0;
    for (; depth < stack.size() && behavior != none<BehaviorId>; ++depth) {
        const Frame& frame = stack[depth];
        const Option& option = rules.options[frame.option];
        const bool target_fits =
            option.target == none<LabelId> ? frame.target == inherited : frame.target != invalid_entity;
        if (option.owner != kind.replace[behavior] || !target_fits) break;
        behavior = option.behavior;
        inherited = frame.target;
    }
    stack.resize(depth);
}

}  // namespace

void remap_mind(Mind& mind, const StateRemap& remap) {
    remap_fields(mind, remap);
    for (Stack* stack : {&mind.stack, &mind.secondary})
        stack->erase(std::ranges::find(*stack, none<OptionId>, &Frame::option), stack->end());
    mind.caches.sort();
    if (mind.decision_history.failed_condition == none<ActionId>) mind.decision_history.failed_condition_at = 0;
}

void migrate_decisions(Mind& mind, KindId old_kind, const RuleIdRemap& remap, Tick now) {
    const Kind& kind = remap.after.kinds[remap(old_kind)];
    if (!remap.keeps_ids) remap_mind(mind, remap);
    trim_stack(mind.stack, kind.behavior, kind, remap.after);
    trim_stack(mind.secondary, kind.secondary, kind, remap.after);
    std::erase_if(mind.option_blocks, [&](const OptionBlock& block) {
        if (block.is_progress()) return !remap.after.options[block.option].is_step;
        const ActionId action = remap.after.options[block.option].action;
        return block.reason == OptionBlock::Reason::misled &&
               (action == none<ActionId> || remap.after.actions[action].condition.empty());
    });
    for (OptionBlock& block : mind.option_blocks)
        if (block.reason == OptionBlock::Reason::cooldown)
            block.until = std::min(block.until, after(now, remap.after.options[block.option].cooldown));
    mind.update_sight_params(kind, remap.after);
}

}  // namespace hearsay
