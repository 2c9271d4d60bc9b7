#pragma once

#include <vector>

#include "mind/scoring/scorer.hpp"

namespace hearsay {

/// Every option's score in one behavior.
struct LevelTrace {
    BehaviorId behavior{};
    EntityId inherited = invalid_entity;
    OptionId winner = none<OptionId>;  ///< None when it had nothing to do.
    OptionId committed = none<OptionId>;
    std::vector<Score> scores;  ///< As written.
};

/// Utility AI action selection: scores a behavior hierarchy from its root down to one action, and builds the stack.
class OptionSelector {
public:
    /// With a `trace` it skips nothing and records each behavior that it enters. It chooses the same either way.
    OptionSelector(Beliefs& beliefs, bool secondary, ProblemReports& problem_reports,
                   std::vector<LevelTrace>* trace = nullptr);

    /// Fills `stack`, which is left empty when there is nothing to do. Returns the last frame's score.
    /// `prefetch_hook` is called at most once, part way through.
    const Score& choose(Stack& stack, const PrefetchHook* prefetch_hook = nullptr);

private:
    /// What the remaining options must beat.
    struct Thresholds {
        float score = 0;
        float weight = -1;  ///< The running option's, while it is committed.
    };

    bool descend(BehaviorId behavior, const Sighting& inherited, bool unchanged_above);
    bool descend_from_best(BehaviorId behavior, ScoreRequest request, size_t level);
    bool push_best(BehaviorId behavior, ScoreRequest& request, size_t level);
    void find_best(BehaviorId behavior, ScoreRequest& request, size_t level);
    bool takes_lead(OptionId option, float value, Thresholds thresholds) const;
    void take_fast_score(const CompiledOption& compiled, FastScore fast_score, const Frame* frame);
    bool take_full_score(const ScoreRequest& request, size_t level, Thresholds thresholds);
    Thresholds raised_by_best(const CompiledOption& compiled, const Frame* frame, size_t level, Thresholds thresholds);
    size_t begin_level(BehaviorId behavior, EntityId inherited);
    void record(size_t level, const Score& score);

    Beliefs& beliefs_;
    const Rulebook& rules_;
    Scorer scorer_;
    const Stack& before_;
    BehaviorId root_;
    std::vector<LevelTrace>* trace_;
    const PrefetchHook* prefetch_hook_ = nullptr;
    Stack* stack_ = nullptr;
    Score best_;  ///< At the current level, and so finally the last frame's.
    /// Bounds backtracking. Nested behaviors that each reject many targets could otherwise take exponential time.
    int descents_left_ = 1024;
};

}  // namespace hearsay
