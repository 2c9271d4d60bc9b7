#pragma once

#include <vector>

#include "mind/scorer.hpp"

namespace hearsay {

/// Every option's score in one behavior.
struct LevelTrace {
    BehaviorId behavior{};
    EntityId inherited = nobody;
    OptionId winner = none<OptionId>;  ///< None when it had nothing to do.
    OptionId committed = none<OptionId>;
    std::vector<Score> scores;  ///< As written.
};

/// Scores a hierarchy from its root down to one action, and builds the stack that leads there.
class Chooser {
public:
    /// With a `trace` it skips nothing and records each behavior that it enters. It chooses the same either way.
    Chooser(Beliefs& beliefs, bool secondary, Flags& flags, std::vector<LevelTrace>* trace = nullptr);

    /// Fills `stack`, which is left empty when there is nothing to do. Returns the last frame's score.
    Score choose(Stack& stack);

private:
    bool descend(BehaviorId behavior, const Sighting& inherited, bool unchanged_above);
    Score best_of(const Behavior& behavior, Contest contest, size_t level);
    void record(size_t level, const Score& score);

    Beliefs& beliefs_;
    const Rulebook& rules_;
    Scorer scorer_;
    const Stack& before_;
    BehaviorId root_;
    std::vector<LevelTrace>* trace_;
    Stack* stack_ = nullptr;
    Score leaf_;
    /// Nested behaviors that each turn down many targets could otherwise take exponential time.
    int descents_left_ = 1024;
};

}  // namespace hearsay
