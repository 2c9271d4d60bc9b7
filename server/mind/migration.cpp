#include "mind/migration.hpp"

namespace hearsay {
namespace {

/// Keeps the frames, from the root down, that the new rules could have pushed.
void rebind(Stack& stack, BehaviorId root, const Kind& kind, const RuleIdRemap& remap) {
    BehaviorId behavior = root;
    EntityId inherited = invalid_entity;
    size_t depth = 0;
    for (; depth < stack.size() && behavior != none<BehaviorId>; ++depth) {
        Frame& frame = stack[depth];
        frame.option = remap(frame.option);
        if (frame.option == none<OptionId>) break;
        const Option& option = remap.after.options[frame.option];
        const bool target_fits =
            option.target == none<LabelId> ? frame.target == inherited : frame.target != invalid_entity;
        if (option.owner != kind.replace[behavior] || !target_fits) break;
        behavior = option.behavior;
        inherited = frame.target;
    }
    stack.resize(depth);
}

void rebind(std::vector<OptionBlock>& option_blocks, const RuleIdRemap& remap, Tick now) {
    for (OptionBlock& option_block : option_blocks) option_block.option = remap(option_block.option);
    std::erase_if(option_blocks, [](const OptionBlock& option_block) { return option_block.option == none<OptionId>; });
    std::erase_if(option_blocks, [&](const OptionBlock& option_block) {
        const ActionId action = remap.after.options[option_block.option].action;
        return option_block.reason == OptionBlock::Reason::misled &&
               (action == none<ActionId> || remap.after.actions[action].condition.empty());
    });
    for (OptionBlock& option_block : option_blocks)
        if (option_block.reason == OptionBlock::Reason::cooldown)
            option_block.until =
                std::min(option_block.until, after(now, remap.after.options[option_block.option].cooldown));
}

}  // namespace

void migrate(Mind& mind, KindId old_kind, const RuleIdRemap& remap, const ThinkContext& context) {
    const KindId kind_id = remap(old_kind);
    const Kind& kind = context.rules.kinds[kind_id];
    rebind(mind.stack, kind.behavior, kind, remap);
    rebind(mind.secondary, kind.secondary, kind, remap);
    rebind(mind.option_blocks, remap, context.now);
    mind.decision_history.before.option = remap(mind.decision_history.before.option);
    mind.decision_history.failing = remap(mind.decision_history.failing);
    mind.decision_history.failed_condition = remap(mind.decision_history.failed_condition);
    mind.update_sight_params(kind, context.rules);
    mind.memory.migrate(remap, remap.before.kinds[old_kind], memory_context_of(mind, kind_id, context));
}

}  // namespace hearsay
