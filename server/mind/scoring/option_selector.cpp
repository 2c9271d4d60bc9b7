#include "mind/scoring/option_selector.hpp"

#include "core/simd/cpu_dispatch.hpp"

namespace hearsay {
namespace {

/// 0 for an option past the 64th.
LaneMask bit_of(size_t rank) { return rank < lane_count ? lane_bit(static_cast<int>(rank)) : 0; }

}  // namespace

OptionSelector::OptionSelector(Beliefs& beliefs, bool secondary, ProblemReports& problem_reports,
                               std::vector<LevelTrace>* trace)
    : beliefs_(beliefs),
      scorer_(beliefs, secondary, trace != nullptr, problem_reports),
      before_(secondary ? beliefs.mind.secondary : beliefs.mind.stack),
      root_(secondary ? beliefs.memory_context.kind.secondary : beliefs.memory_context.kind.behavior),
      trace_(trace) {}

const Score& OptionSelector::choose(Stack& stack, const PrefetchHook* prefetch_hook) {
    stack.clear();
    beliefs_.context.scratch.step_changes.clear();
    stack_ = &stack;
    prefetch_hook_ = prefetch_hook;
    if (root_ == none<BehaviorId> || !descend(root_, {}, true)) *best_ = {};
    return *best_;
}

/// Backtracks: where a nested behavior has nothing to do, tries the next best choice of this one.
bool OptionSelector::descend(BehaviorId behavior, const Target& inherited, bool unchanged_above) {
    behavior = beliefs_.memory_context.kind.replace[behavior];
    std::vector<Frame>& dead_ends = beliefs_.context.scratch.dead_ends;
    const size_t depth = stack_->size();
    const CompiledBehavior& compiled = beliefs_.context.scoring.behaviors[behavior];
    Level level{compiled,
                inherited,
                unchanged_above && depth < before_.size() ? &before_[depth] : nullptr,
                dead_ends.size(),
                trace_ == nullptr ? 0 : begin_level(behavior, inherited.id),
                0,
                Level::Batch::not_run,
                compiled.batch.weights};
    if (compiled.is_sequence) [[unlikely]]
        return follow_sequence(behavior, level);
    bool has_action = false;
    while (!has_action && descents_left_-- > 0) {
        const CompiledOption* winner = find_best(level);
        charge_to(beliefs_.context.cost_meter, {CostType::decide, beliefs_.self.kind}, 0);
        if (winner == nullptr) break;
        Frame& frame = stack_->emplace_back();
        frame.option = winner->id;
        frame.target = best_->target.id;
        frame.pushed_at = best_->running ? level.running->pushed_at : beliefs_.context.now;
        has_action = winner->action != none<ActionId> || descend_into(*winner);
        if (!has_action) {
            dead_ends.push_back(stack_->back());
            stack_->pop_back();
        } else if (trace_ != nullptr) {
            (*trace_)[level.trace].winner = winner->id;
        }
    }
    while (dead_ends.size() > level.dead_ends) dead_ends.pop_back();
    return has_action;
}

[[gnu::noinline]] bool OptionSelector::descend_into(const CompiledOption& winner) {
    const Target target = best_->target;
    std::optional<Beliefs::Binding> binding;
    if (winner.is_targeted()) binding.emplace(beliefs_, target.sighting(beliefs_), winner.id);
    return dispatch_avx2<&OptionSelector::descend>(*this, winner.behavior, target, best_->running);
}

LaneMask OptionSelector::Level::below(float floor) const {
    const auto [front, back] = std::bit_cast<std::array<std::array<float, 4>, 2>>(bounds);
    return bits_of(std::bit_cast<Float4>(front) < floor) | bits_of(std::bit_cast<Float4>(back) < floor) << 4U;
}

/// Leaves the winner's score in `best_`.
const CompiledOption* OptionSelector::find_best(Level& level) {
    const bool prunes = trace_ == nullptr;
    const size_t count = level.behavior.count;
    const CompiledOption* winner = nullptr;
    Thresholds thresholds;

    // The running option goes first: its `commit` may exclude others, and its bonus sets a floor that prunes most.
    const Frame* frame = level.running;
    const size_t running = frame == nullptr ? SIZE_MAX : beliefs_.context.scoring.options[frame->option].rank;
    LaneMask pending = first_lanes(static_cast<int>(count)) & ~(level.ruled_out | bit_of(running));
    size_t beyond = lane_count;  // The mask has no room for the rest.
    for (size_t rank = running;; frame = nullptr) {
        if (frame == nullptr) {
            if (pending != 0) {
                rank = static_cast<size_t>(std::countr_zero(pending));
                pending &= pending - 1;
            } else {
                beyond += beyond == running ? 1 : 0;
                rank = beyond++;
                if (rank >= count) return winner;
            }
        }
        const CompiledOption& compiled = level.behavior.options[rank];
        if (prunes && (compiled.weight < thresholds.score || compiled.weight <= thresholds.weight)) return winner;
        if (!takes_lead(compiled, rank, level, frame, thresholds)) continue;
        std::swap(best_, spare_);
        winner = &compiled;
        thresholds.score = best_->rank();
        if (prunes) pending &= ~level.below(thresholds.score);
        if (frame != nullptr && beliefs_.context.now - frame->pushed_at < compiled.commit) {
            thresholds.weight = weight_of(compiled.id, best_->target.id, beliefs_);
            if (!prunes) (*trace_)[level.trace].committed = compiled.id;
        }
    }
}

/// Scores one option into `spare_`. `frame` is given if it is the running one.
bool OptionSelector::takes_lead(const CompiledOption& compiled, size_t rank, Level& level, const Frame* frame,
                                Thresholds thresholds) {
    const bool prunes = trace_ == nullptr;
    if (const Eligibility reason = scorer_.screen(compiled, frame); reason != Eligibility::eligible) {
        if (prunes)
            level.ruled_out |= bit_of(rank);
        else
            record(level, {compiled.is_targeted() ? Target{} : level.inherited, compiled.id, reason});
        return false;
    }
    const float base = base_of(compiled, rank, level);
    Score& score = *spare_;
    score = {.option = compiled.id};
    scorer_.score({compiled, level.inherited, frame, level.dead_ends, prunes ? thresholds.score : 0, base}, score);
    if (prefetch_hook_ != nullptr) std::exchange(prefetch_hook_, nullptr)->fetch();
    if (thresholds.weight >= 0 && score.is_eligible() &&
        weight_of(compiled.id, score.target.id, beliefs_) <= thresholds.weight)
        score.eligibility = Eligibility::committed;
    if (!prunes) record(level, score);
    if (!score.is_eligible()) {
        if (prunes && score.eligibility < Eligibility::zero) level.ruled_out |= bit_of(rank);
        return false;
    }
    return score.value > thresholds.score || (score.value == thresholds.score && compiled.id < best_->option);
}

/// Runs the level's batch when an option first needs it.
float OptionSelector::base_of(const CompiledOption& compiled, size_t rank, Level& level) {
    if (!compiled.is_batched) return compiled.weight == infinity ? 1 : compiled.weight;
    if (level.batch == Level::Batch::not_run) {
        level.batch = scorer_.weigh(level.behavior.batch, level.bounds) ? Level::Batch::done : Level::Batch::met_nan;
        if (level.batch == Level::Batch::met_nan) level.bounds = level.behavior.batch.weights;
    }
    return level.batch == Level::Batch::done ? level.bounds[rank] : scorer_.weigh_batched_terms(compiled);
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
