#include "mind/sequence_progress.hpp"

#include <algorithm>

namespace hearsay {
namespace {

auto is_progress_in(BehaviorId sequence, const Rulebook& rules) {
    return [sequence, &rules](const OptionBlock& block) {
        return block.is_progress() && rules.options[block.option].owner == sequence;
    };
}

}  // namespace

const OptionBlock* progress_in(BehaviorId sequence, const Mind& mind, const Rulebook& rules) {
    const auto found = std::ranges::find_if(mind.option_blocks, is_progress_in(sequence, rules));
    return found == mind.option_blocks.end() ? nullptr : &*found;
}

BehaviorId sequence_of(OptionId option, const Kind& kind, const Rulebook& rules) {
    const BehaviorId written = rules.options[option].behavior;
    if (written == none<BehaviorId>) return written;
    return rules.behaviors[kind.replace[written]].is_sequence ? kind.replace[written] : none<BehaviorId>;
}

void reset_sequence(BehaviorId sequence, Mind& mind, const Kind& kind, const Rulebook& rules) {
    while (const OptionBlock* progress = progress_in(sequence, mind, rules)) {
        const BehaviorId inner = sequence_of(progress->option, kind, rules);
        std::erase_if(mind.option_blocks, is_progress_in(std::exchange(sequence, inner), rules));
    }
}

void keep_step_changes(Mind& mind, Stack& stack, const Stack& next, const Kind& kind, const ThinkContext& context) {
    const Rulebook& rules = context.rules;
    for (const StepChange& change : context.scratch.step_changes) {
        if (change.step == none<OptionId>) {
            reset_sequence(change.sequence, mind, kind, rules);
        } else {
            std::erase_if(mind.option_blocks, is_progress_in(change.sequence, rules));
            mind.option_blocks.push_back({change.step, change.reason, {}, never});
        }
        if (change.ended != none<OptionId>) mind.start_cooldown(change.ended, rules, context.now);
        mind.decision_history.switches = 0;  // Taking steps in turn is not dithering.
    }
    for (size_t depth = 0; depth < std::min(stack.size(), next.size()) && stack[depth].same_choice(next[depth]);
         ++depth)
        stack[depth].pushed_at = next[depth].pushed_at;
}

void end_step(OptionId step, bool succeeded, Mind& mind, const Rulebook& rules) {
    const auto progress = std::ranges::find_if(mind.option_blocks, is_progress_in(rules.options[step].owner, rules));
    if (progress == mind.option_blocks.end() || progress->option != step) return;
    progress->reason = OptionBlock::Reason::past_step;
    if (!succeeded) progress->option = rules.behaviors[rules.options[step].owner].options.back();
}

}  // namespace hearsay
