#include "mind/scoring/option_selector.hpp"

namespace hearsay {

OptionSelector::OptionSelector(Beliefs& beliefs, bool secondary, ProblemReports& problem_reports,
                               std::vector<LevelTrace>* trace)
    : beliefs_(beliefs),
      scorer_(beliefs, secondary, trace != nullptr, problem_reports),
      before_(secondary ? beliefs.mind.secondary : beliefs.mind.stack),
      root_(secondary ? beliefs.memory_context.kind.secondary : beliefs.memory_context.kind.behavior),
      trace_(trace) {}

const Score& OptionSelector::choose(Stack& stack, const PrefetchHook* prefetch_hook) {
    stack.clear();
    stack_ = &stack;
    prefetch_hook_ = prefetch_hook;
    if (root_ == none<BehaviorId> || !descend(root_, {}, true)) best_ = {};
    return best_;
}

/// Backtracks: where a nested behavior has nothing to do, tries the next best choice of this one.
bool OptionSelector::descend(BehaviorId behavior, const Target& inherited, bool unchanged_above) {
    behavior = beliefs_.memory_context.kind.replace[behavior];
    std::vector<Frame>& dead_ends = beliefs_.context.scratch.dead_ends;
    const size_t depth = stack_->size();
    Level level{beliefs_.context.scoring.behaviors[behavior], inherited,
                unchanged_above && depth < before_.size() ? &before_[depth] : nullptr, dead_ends.size(),
                trace_ == nullptr ? 0 : begin_level(behavior, inherited.id)};
    bool has_action = false;
    while (!has_action && descents_left_-- > 0) {
        const CompiledOption* winner = find_best(level);
        if (winner == nullptr) break;
        stack_->push_back(
            {winner->id, best_.target.id, best_.running ? level.running->pushed_at : beliefs_.context.now});
        has_action = winner->action != none<ActionId> || descend_into(*winner, inherited);
        if (!has_action) {
            dead_ends.push_back(stack_->back());
            stack_->pop_back();
        } else if (trace_ != nullptr) {
            (*trace_)[level.trace].winner = winner->id;
        }
    }
    dead_ends.erase(dead_ends.begin() + static_cast<ptrdiff_t>(level.dead_ends), dead_ends.end());
    return has_action;
}

[[gnu::noinline]] bool OptionSelector::descend_into(const CompiledOption& winner, const Target& inherited) {
    if (!winner.is_targeted()) return descend(winner.behavior, inherited, best_.running);
    const Target target = best_.target;
    const Beliefs::Binding binding(beliefs_, target.sighting(beliefs_), winner.id);
    return descend(winner.behavior, target, best_.running);
}

/// Leaves the winner's score in `best_`.
[[gnu::flatten]] const CompiledOption* OptionSelector::find_best(Level& level) {
    const bool prunes = trace_ == nullptr;
    const CompiledOption* winner = nullptr;
    float floor = 0;
    float committed_weight = -1;

    // The running option goes first: its `commit` may exclude others, and its bonus sets a floor that prunes most.
    const size_t count = level.options.size();
    const size_t running =
        level.running == nullptr ? count : beliefs_.context.scoring.options[level.running->option].rank;
    size_t next = running == 0 || running == count ? 1 : 0;
    for (size_t rank = running == count ? 0 : running; rank < count;
         rank = next + (next == running ? 1 : 0), next = rank + 1) {
        const CompiledOption& compiled = level.options[rank];
        if (prunes && (compiled.weight < floor || compiled.weight <= committed_weight)) break;
        const LaneMask bit = rank < lane_count ? lane_bit(static_cast<int>(rank)) : 0;
        if (prunes && (level.ruled_out & bit) != 0) continue;

        const Frame* frame = rank == running ? level.running : nullptr;
        const Eligibility screened = scorer_.screen(compiled, frame);
        if (screened != Eligibility::eligible) {
            level.ruled_out |= bit;
            if (!prunes) record(level, {compiled.is_targeted() ? Target{} : level.inherited, compiled.id, screened});
            continue;
        }
        Score score{.option = compiled.id};
        scorer_.score({compiled, level.inherited, frame, level.dead_ends, prunes ? floor : 0}, score);
        if (prefetch_hook_ != nullptr) std::exchange(prefetch_hook_, nullptr)->fetch();
        if (committed_weight >= 0 && score.is_eligible() &&
            weight_of(compiled.id, score.target.id, beliefs_) <= committed_weight)
            score.eligibility = Eligibility::committed;
        if (!prunes) record(level, score);
        if (score.eligibility < Eligibility::zero) level.ruled_out |= bit;
        if (!score.is_eligible() || score.value < floor || (score.value == floor && winner->id < compiled.id)) continue;

        best_ = score;
        winner = &compiled;
        floor = score.rank();
        if (frame != nullptr && beliefs_.context.now - frame->pushed_at < compiled.commit) {
            committed_weight = weight_of(compiled.id, score.target.id, beliefs_);
            if (!prunes) (*trace_)[level.trace].committed = compiled.id;
        }
    }
    return winner;
}

[[gnu::noinline]] size_t OptionSelector::begin_level(BehaviorId behavior, EntityId inherited) {
    trace_->push_back({behavior, inherited});
    return trace_->size() - 1;
}

[[gnu::noinline]] void OptionSelector::record(const Level& level, const Score& score) {
    std::vector<Score>& scores = (*trace_)[level.trace].scores;
    const auto at = std::ranges::lower_bound(scores, score.option, {}, &Score::option);
    if (at == scores.end() || at->option != score.option) {
        scores.insert(at, score);
    } else if (score.eligibility == Eligibility::nothing_to_do) {
        at->eligibility = score.eligibility;  // It keeps the score that it was tried for.
    } else {
        *at = score;
    }
}

}  // namespace hearsay
