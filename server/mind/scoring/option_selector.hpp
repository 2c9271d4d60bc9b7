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
    /// The Beliefs must have no target bound.
    OptionSelector(Beliefs& beliefs, bool secondary, ProblemReports& problem_reports,
                   std::vector<LevelTrace>* trace = nullptr);
    OptionSelector(const OptionSelector&) = delete;
    OptionSelector& operator=(const OptionSelector&) = delete;

    /// Fills `stack`, which is left empty when there is nothing to do. Returns the last frame's score.
    /// `prefetch_hook` is called at most once, part way through.
    const Score& choose(Stack& stack, const PrefetchHook* prefetch_hook = nullptr);

private:
    /// What the remaining options must beat.
    struct Thresholds {
        float score = 0;
        float weight = -1;  ///< The running option's, while it is committed.
    };

    /// One behavior that is being scored.
    struct Level {
        const CompiledBehavior& behavior;
        const Target& inherited;
        const Frame* running;    ///< The frame that this level had, if all above it are unchanged.
        size_t dead_ends;        ///< The index of its first in ThinkScratch::dead_ends.
        size_t trace;            ///< The index of its LevelTrace.
        LaneMask ruled_out = 0;  ///< Of the first 64 options, those that backtracking need not score again.
        enum class Batch : uint8_t { not_run, done, met_nan } batch = Batch::not_run;
        TermBatch::Row bounds;  ///< No option scores more: its weight, or what the batch gave.

        /// The options whose bounds are too low.
        LaneMask below(float floor) const;
    };

    enum class StepResult : uint8_t {
        taken,
        passed,   ///< It is over or skipped.
        held_up,  ///< By its action's cooldown. The sequence has nothing to do for now, and keeps its place.
        failed,
    };

    [[gnu::noinline]] bool follow_sequence(BehaviorId sequence, Level& level);
    StepResult take_step(OptionId id, bool resumes, Level& level);
    bool descend(BehaviorId behavior, const Target& inherited, bool unchanged_above);
    bool descend_into(const CompiledOption& winner);
    const CompiledOption* find_best(Level& level);
    bool takes_lead(const CompiledOption& compiled, size_t rank, Level& level, const Frame* frame,
                    Thresholds thresholds);
    float base_of(const CompiledOption& compiled, size_t rank, Level& level);
    size_t begin_level(BehaviorId behavior, EntityId inherited);
    void record(const Level& level, const Score& score);

    Beliefs& beliefs_;
    Scorer scorer_;
    const Stack& before_;
    BehaviorId root_;
    std::vector<LevelTrace>* trace_;
    const PrefetchHook* prefetch_hook_ = nullptr;
    Stack* stack_ = nullptr;
    std::array<Score, 2> scores_;   ///< They take turns as the best, which saves a copy.
    Score* best_ = scores_.data();  ///< At the current level, and so finally the last frame's.
    Score* spare_ = scores_.data() + 1;
    /// Bounds backtracking. Nested behaviors that each reject many targets could otherwise take exponential time.
    int descents_left_ = 1024;
    bool is_held_up_ = false;  ///< Whether a sequence below the step that is being tried was.
};

}  // namespace hearsay
