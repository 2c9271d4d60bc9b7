// The part of OptionSelector that takes a sequence's steps in turn.
#include <algorithm>
#include <ranges>

#include "mind/scoring/option_selector.hpp"
#include "mind/sequence_progress.hpp"

namespace hearsay {
namespace {

/// As the mind has it, with what this think has changed so far. `step` is none if it starts afresh.
StepChange place_in(BehaviorId sequence, const Beliefs& beliefs) {
    for (const StepChange& change : std::views::reverse(beliefs.context.scratch.step_changes))
        if (change.sequence == sequence) return change;
    const OptionBlock* progress = progress_in(sequence, beliefs.mind, beliefs.context.rules);
    return progress == nullptr ? StepChange{sequence} : StepChange{sequence, progress->option, progress->reason};
}

bool has_reached_its_end(const Option& step, const Frame* running, const Score& score, Beliefs& beliefs) {
    if (running != nullptr && beliefs.context.now >= after(running->pushed_at, step.wait)) return true;
    if (step.until.empty()) return false;
    const EntityId target = running != nullptr ? running->target : score.target.id;
    if (step.target != none<LabelId> && step.until.root().per_target && target == invalid_entity) return false;
    const Beliefs::Binding binding(beliefs, beliefs.recall({target}), score.option);
    return holds(step.until, beliefs);
}

}  // namespace

bool OptionSelector::follow_sequence(BehaviorId sequence, Level& level) {
    const Rulebook& rules = beliefs_.context.rules;
    const std::vector<OptionId>& steps = rules.behaviors[sequence].options;
    std::vector<StepChange>& changes = beliefs_.context.scratch.step_changes;
    const OptionId above = stack_->empty() ? none<OptionId> : stack_->back().option;
    const bool repeats =
        above == none<OptionId> || (rules.options[above].cooldown == 0 && !rules.options[above].is_step);
    const StepChange place = place_in(sequence, beliefs_);
    // Another target must not start it again ahead of the cooldown.
    if (!repeats && place.ended == above && !rules.options[above].is_step) return false;

    bool has_begun = place.step != none<OptionId>;
    bool resumes = has_begun && place.reason == OptionBlock::Reason::at_step;
    size_t next = has_begun ? static_cast<size_t>(raw(place.step) - raw(steps.front())) + (resumes ? 0 : 1) : 0;
    for (;; has_begun = false, next = 0) {
        for (size_t at = 0; trace_ != nullptr && at < steps.size(); ++at)
            record(level, {level.inherited, steps[at], at < next ? Eligibility::step_over : Eligibility::step_to_come});
        for (; next < steps.size() && descents_left_-- > 0; ++next, resumes = false) {
            const StepResult result = take_step(steps[next], resumes, level);
            if (result == StepResult::failed) break;
            if (result == StepResult::passed) continue;
            if (!resumes && (result == StepResult::taken || next > 0))
                changes.push_back({sequence, steps[next], OptionBlock::Reason::at_step});
            if (result == StepResult::held_up) is_held_up_ = true;
            return result == StepResult::taken;
        }
        if (!has_begun) return false;
        resumes = false;
        changes.push_back({.sequence = sequence, .ended = above});
        if (!repeats) return false;
    }
}

/// Pushes the step and all below it, if it is `taken`.
OptionSelector::StepResult OptionSelector::take_step(OptionId id, bool resumes, Level& level) {
    const ThinkContext& context = beliefs_.context;
    const Option& step = context.rules.options[id];
    const size_t rank = context.scoring.options[id].rank;
    const CompiledOption& compiled = level.behavior.options[rank];
    const Frame* running = resumes && level.running != nullptr && level.running->option == id ? level.running : nullptr;

    Score& score = *best_;
    score = {compiled.is_targeted() ? Target{} : level.inherited, id, Eligibility::gate};
    beliefs_.option = id;
    const bool is_skipped = step.has_entry_gate() && !resumes && !holds(step.gate, beliefs_);
    if (!is_skipped) score.eligibility = scorer_.screen(compiled, running);
    if (score.is_eligible()) {
        const float base = base_of(compiled, rank, level);
        score = {.option = id};
        scorer_.score({compiled, level.inherited, running, context.scratch.dead_ends.size(), 0, base}, score);
    }
    if (!is_skipped && has_reached_its_end(step, running, score, beliefs_)) score.eligibility = Eligibility::step_over;
    if (trace_ != nullptr) record(level, score);

    StepResult result = StepResult::failed;
    switch (score.eligibility) {
        case Eligibility::eligible:
            stack_->push_back({id, score.target.id, score.running ? running->pushed_at : context.now});
            is_held_up_ = false;
            if (compiled.action != none<ActionId> || descend_into(compiled)) {
                if (trace_ != nullptr) (*trace_)[level.trace].winner = id;
                return StepResult::taken;
            }
            stack_->pop_back();
            if (trace_ != nullptr) record(level, {level.inherited, id, Eligibility::nothing_to_do});
            if (is_held_up_) return StepResult::held_up;
            result = StepResult::passed;
            break;
        case Eligibility::action_cooldown:
            return StepResult::held_up;
        case Eligibility::step_over:
        case Eligibility::is_there:
        case Eligibility::been_there:
            result = StepResult::passed;
            break;
        default:
            // An `if` about the step's own target skips it when no target passes.
            if (is_skipped || (!compiled.target_gate.empty() && score.eligibility >= Eligibility::no_target &&
                               score.eligibility < Eligibility::eligible))
                result = StepResult::passed;
    }
    const BehaviorId inner = sequence_of(id, beliefs_.memory_context.kind, context.rules);
    if (inner != none<BehaviorId>) context.scratch.step_changes.push_back({inner});
    return result;
}

}  // namespace hearsay
