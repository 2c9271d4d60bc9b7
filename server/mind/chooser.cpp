#include "mind/chooser.hpp"

namespace hearsay {

Chooser::Chooser(Beliefs& beliefs, bool secondary, Flags& flags, std::vector<LevelTrace>* trace)
    : beliefs_(beliefs),
      rules_(beliefs.situation.rules),
      scorer_(beliefs, secondary, trace != nullptr, flags),
      before_(secondary ? beliefs.mind.secondary : beliefs.mind.stack),
      root_(secondary ? beliefs.occasion.kind.secondary : beliefs.occasion.kind.behavior),
      trace_(trace) {}

Score Chooser::choose(Stack& stack) {
    stack.clear();
    stack_ = &stack;
    return root_ != none<BehaviorId> && descend(root_, {}, true) ? leaf_ : Score{};
}

bool Chooser::descend(BehaviorId behavior, const Sighting& inherited, bool unchanged_above) {
    behavior = beliefs_.occasion.kind.replace[behavior];
    const size_t depth = stack_->size();
    const Frame* running = unchanged_above && depth < before_.size() ? &before_[depth] : nullptr;
    const size_t level = trace_ == nullptr ? 0 : trace_->size();
    if (trace_ != nullptr) trace_->push_back({behavior, inherited.id});

    std::vector<Frame> fruitless;
    while (descents_left_-- > 0) {
        const Score best = best_of(rules_.behaviors[behavior], {{}, &inherited, running, fruitless}, level);
        if (!best.is_in()) return false;
        const Option& option = rules_.options[best.option];
        stack_->push_back(best.running ? *running : Frame{best.option, best.target, beliefs_.situation.now});
        if (option.action != none<ActionId>) leaf_ = best;
        if (option.action != none<ActionId> || descend(option.behavior, beliefs_.recall({best.target}), best.running)) {
            if (trace_ != nullptr) (*trace_)[level].winner = best.option;
            return true;
        }
        fruitless.push_back(stack_->back());
        stack_->pop_back();
    }
    return false;
}

Score Chooser::best_of(const Behavior& behavior, Contest contest, size_t level) {
    // The running option goes first: its commitment may bar others, and its bonus sets a floor that most cannot reach.
    Score best;
    OptionId running = none<OptionId>;
    float barred_weight = -1;
    if (contest.running != nullptr) {
        contest.option = running = contest.running->option;
        best = scorer_.score(contest);
        record(level, best);
        const Option& option = rules_.options[running];
        if (best.is_in() && beliefs_.situation.now - contest.running->pushed_at < option.commit) {
            barred_weight = scorer_.weight_of(best);
            if (trace_ != nullptr) (*trace_)[level].committed = running;
        }
    }
    for (const OptionId id : behavior.by_weight) {
        if (id == running) continue;
        const float weight = rules_.options[id].weight;
        const float to_beat = best.is_in() ? best.rank() : 0;
        if (trace_ == nullptr && (weight <= barred_weight || weight < to_beat)) break;
        contest.option = id;
        contest.floor = trace_ == nullptr ? to_beat : 0;
        Score score = scorer_.score(contest);
        if (barred_weight >= 0 && score.is_in() && scorer_.weight_of(score) <= barred_weight)
            score.standing = Standing::committed;
        record(level, score);
        if (score.is_in() && (score.value > to_beat || (score.value == to_beat && id < best.option))) best = score;
    }
    return best;
}

void Chooser::record(size_t level, const Score& score) {
    if (trace_ == nullptr) return;
    std::vector<Score>& scores = (*trace_)[level].scores;
    const auto at = std::ranges::lower_bound(scores, score.option, {}, &Score::option);
    if (at == scores.end() || at->option != score.option) {
        scores.insert(at, score);
    } else if (score.standing == Standing::nothing_to_do) {
        at->standing = score.standing;  // It keeps the score that it was tried for.
    } else {
        *at = score;
    }
}

}  // namespace hearsay
