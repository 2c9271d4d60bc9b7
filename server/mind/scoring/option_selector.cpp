#include "mind/scoring/option_selector.hpp"

#include "core/simd/cpu_dispatch.hpp"

namespace hearsay {
namespace {

unsigned lanes_below(const CompiledBehavior::Row& upper_bounds, float score) {
    const auto [front, back] = std::bit_cast<std::array<std::array<float, 4>, 2>>(upper_bounds);
    return bits_of(std::bit_cast<Float4>(front) < score) | bits_of(std::bit_cast<Float4>(back) < score) << 4U;
}

}  // namespace

OptionSelector::OptionSelector(Beliefs& beliefs, bool secondary, ProblemReports& problem_reports,
                               std::vector<LevelTrace>* trace)
    : beliefs_(beliefs),
      rules_(beliefs.context.rules),
      scorer_(beliefs, secondary, trace != nullptr, problem_reports),
      before_(secondary ? beliefs.mind.secondary : beliefs.mind.stack),
      root_(secondary ? beliefs.memory_context.kind.secondary : beliefs.memory_context.kind.behavior),
      trace_(trace) {}

const Score& OptionSelector::choose(Stack& stack, const PrefetchHook* prefetch_hook) {
    stack.clear();
    stack_ = &stack;
    prefetch_hook_ = prefetch_hook;
    static constexpr Sighting no_target;
    if (root_ == none<BehaviorId> || !descend(root_, no_target, true)) best_ = {};
    return best_;
}

bool OptionSelector::descend(BehaviorId behavior, const Sighting& inherited, bool unchanged_above) {
    behavior = beliefs_.memory_context.kind.replace[behavior];
    const size_t depth = stack_->size();
    const Frame* running = unchanged_above && depth < before_.size() ? &before_[depth] : nullptr;
    const size_t level = trace_ == nullptr ? 0 : begin_level(behavior, inherited.id);

    ScoreRequest request{{}, &inherited, running, {}};
    if (!push_best(behavior, request, level)) return false;
    if (rules_.options[best_.option].action == none<ActionId> && !descend_from_best(behavior, request, level))
        return false;
    if (trace_ != nullptr) (*trace_)[level].winner = (*stack_)[depth].option;
    return true;
}

/// Backtracks: where the nested behavior has nothing to do, tries the next best option of this one.
[[gnu::noinline]] bool OptionSelector::descend_from_best(BehaviorId behavior, ScoreRequest request, size_t level) {
    std::vector<Frame> dead_ends;
    do {
        const Option& option = rules_.options[best_.option];
        if (option.action != none<ActionId> ||
            dispatch_avx2<&OptionSelector::descend>(*this, option.behavior, beliefs_.recall({best_.target}),
                                                    best_.running))
            return true;
        dead_ends.push_back(stack_->back());
        stack_->pop_back();
        request.dead_ends = dead_ends;
    } while (push_best(behavior, request, level));
    return false;
}

bool OptionSelector::push_best(BehaviorId behavior, ScoreRequest& request, size_t level) {
    if (descents_left_-- <= 0) return false;
    find_best(behavior, request, level);
    if (!best_.is_eligible()) return false;
    Frame& frame = stack_->emplace_back();
    frame.option = best_.option;
    frame.target = best_.target;
    frame.pushed_at = best_.running ? request.running->pushed_at : beliefs_.context.now;
    return true;
}

void OptionSelector::find_best(BehaviorId behavior, ScoreRequest& request, size_t level) {
    const bool skips = trace_ == nullptr;
    const CompiledScoring& scoring = beliefs_.context.scoring;
    const std::span<const OptionId> by_weight = rules_.behaviors[behavior].by_weight;
    CompiledBehavior::Row upper_bounds{};
    const bool is_fresh = request.inherited->id == invalid_entity && request.dead_ends.empty();
    const unsigned plain = is_fresh ? scorer_.find_upper_bounds(scoring.behaviors[behavior], upper_bounds) : 0;
    best_.eligibility = Eligibility::no_target;
    Thresholds thresholds;

    // Score the running option first: its `commit` may exclude others, and its bonus sets a floor that prunes most.
    const size_t running =
        request.running == nullptr ? by_weight.size() : scoring.options[request.running->option].rank;
    const unsigned running_bit = running < CompiledBehavior::width ? 1U << running : 0;
    size_t next = 0;
    const auto advance = [&] {
        if (prefetch_hook_ != nullptr) std::exchange(prefetch_hook_, nullptr)->fetch();
        if (next < CompiledBehavior::width)
            next += static_cast<size_t>(
                std::countr_one(((plain & lanes_below(upper_bounds, thresholds.score)) | running_bit) >> next));
        next += next == running ? 1 : 0;
        return next++;
    };
    for (size_t rank = request.running == nullptr ? advance() : running; rank < by_weight.size(); rank = advance()) {
        const CompiledOption& compiled = scoring.options[by_weight[rank]];
        if (skips && (compiled.weight <= thresholds.weight || compiled.weight < thresholds.score)) break;
        const Frame* frame = rank == running ? request.running : nullptr;
        if (rank < CompiledBehavior::width && has_lane(plain, static_cast<int>(rank)) &&
            scorer_.can_score_fast(compiled)) {
            const FastScore fast_score = scorer_.fast_score(compiled, upper_bounds[rank], thresholds.score,
                                                            frame == nullptr ? invalid_entity : frame->target);
            if (!takes_lead(compiled.id, fast_score.value, thresholds)) continue;
            if (!compiled.has_position) {
                take_fast_score(compiled, fast_score, frame);
                thresholds = raised_by_best(compiled, frame, level, thresholds);
                continue;
            }
        }
        request.option = compiled.id;
        request.floor = skips ? thresholds.score : 0;
        if (take_full_score(request, level, thresholds))
            thresholds = raised_by_best(compiled, frame, level, thresholds);
    }
}

bool OptionSelector::takes_lead(OptionId option, float value, Thresholds thresholds) const {
    return value > thresholds.score || (value == thresholds.score && best_.is_eligible() && option < best_.option);
}

/// Here and below, `frame` is given if the option is the running one.
void OptionSelector::take_fast_score(const CompiledOption& compiled, FastScore fast_score, const Frame* frame) {
    best_.option = compiled.id;
    best_.eligibility = Eligibility::eligible;
    best_.slot = fast_score.lane;
    best_.target =
        fast_score.lane < 0 ? invalid_entity : beliefs_.mind.memory.sightings().pages()[0].id(fast_score.lane);
    best_.value = fast_score.value;
    best_.running = frame != nullptr && frame->target == best_.target;
}

/// Returns false if the option does not become the best so far.
[[gnu::noinline]] bool OptionSelector::take_full_score(const ScoreRequest& request, size_t level,
                                                       Thresholds thresholds) {
    Score score = scorer_.score(request);
    if (thresholds.weight >= 0 && score.is_eligible() &&
        scorer_.weight_of(request.option, score.target) <= thresholds.weight)
        score.eligibility = Eligibility::committed;
    if (trace_ != nullptr) record(level, score);
    if (!score.is_eligible() || !takes_lead(request.option, score.value, thresholds)) return false;
    best_ = score;
    return true;
}

OptionSelector::Thresholds OptionSelector::raised_by_best(const CompiledOption& compiled, const Frame* frame,
                                                          size_t level, Thresholds thresholds) {
    thresholds.score = best_.rank();
    if (frame != nullptr && beliefs_.context.now - frame->pushed_at < compiled.commit) {
        thresholds.weight = scorer_.weight_of(compiled.id, best_.target);
        if (trace_ != nullptr) (*trace_)[level].committed = compiled.id;
    }
    return thresholds;
}

[[gnu::noinline]] size_t OptionSelector::begin_level(BehaviorId behavior, EntityId inherited) {
    trace_->push_back({behavior, inherited});
    return trace_->size() - 1;
}

[[gnu::noinline]] void OptionSelector::record(size_t level, const Score& score) {
    std::vector<Score>& scores = (*trace_)[level].scores;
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
