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

void rebind(std::vector<Pause>& pauses, const RuleIdRemap& remap, Tick now) {
    for (Pause& pause : pauses) pause.option = remap(pause.option);
    std::erase_if(pauses, [](const Pause& pause) { return pause.option == none<OptionId>; });
    std::erase_if(pauses, [&](const Pause& pause) {
        const ActionId action = remap.after.options[pause.option].action;
        return pause.reason == Pause::Reason::misled &&
               (action == none<ActionId> || remap.after.actions[action].condition.empty());
    });
    for (Pause& pause : pauses)
        if (pause.reason == Pause::Reason::cooldown)
            pause.until = std::min(pause.until, after(now, remap.after.options[pause.option].cooldown));
}

}  // namespace

void migrate(Mind& mind, KindId old_kind, const RuleIdRemap& remap, const Situation& situation) {
    const KindId kind_id = remap(old_kind);
    const Kind& kind = situation.rules.kinds[kind_id];
    rebind(mind.stack, kind.behavior, kind, remap);
    rebind(mind.secondary, kind.secondary, kind, remap);
    rebind(mind.pauses, remap, situation.now);
    mind.record.before.option = remap(mind.record.before.option);
    mind.record.failing = remap(mind.record.failing);
    mind.record.failed_condition = remap(mind.record.failed_condition);
    mind.update_sight_params(kind, situation.rules);
    mind.memory.migrate(remap, remap.before.kinds[old_kind], memory_context_of(mind, kind_id, situation));
}

}  // namespace hearsay
