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

[[gnu::flatten]] Score Chooser::best_of(const Behavior& behavior, Contest contest, size_t level) {
    // The running option goes first: its commitment may bar others, and its bonus sets a floor that most cannot reach.
    const OptionId running = contest.running == nullptr ? none<OptionId> : contest.running->option;
    const bool skips = trace_ == nullptr;
    Score best;
    float to_beat = 0;
    float barred_weight = -1;
    auto next = behavior.by_weight.begin();
    for (OptionId id = running;; id = *next++) {
        if (id != none<OptionId> && (id != running || next == behavior.by_weight.begin())) {
            const Option& option = rules_.options[id];
            if (skips && (option.weight <= barred_weight || option.weight < to_beat)) break;
            contest.option = id;
            contest.floor = skips ? to_beat : 0;
            Score score = scorer_.score(contest);
            if (barred_weight >= 0 && score.is_in() && scorer_.weight_of(id, score.target) <= barred_weight)
                score.standing = Standing::committed;
            if (!skips) record(level, score);
            if (score.is_in() && (score.value > to_beat || (score.value == to_beat && id < best.option))) {
                best = score;
                to_beat = score.rank();
                if (id == running && beliefs_.situation.now - contest.running->pushed_at < option.commit) {
                    barred_weight = scorer_.weight_of(id, score.target);
                    if (!skips) (*trace_)[level].committed = running;
                }
            }
        }
        if (next == behavior.by_weight.end()) break;
    }
    return best;
}

[[gnu::noinline]] void Chooser::record(size_t level, const Score& score) {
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
