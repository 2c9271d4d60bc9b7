#pragma once

#include "mind/scoring/scorer.hpp"
#include "rules/operators.hpp"

namespace hearsay {

/// Walks an expression's nodes as written, and runs none of its compiled tests.
inline double reference_value(const Expression& expression, const Node& node, Beliefs& beliefs);

inline bool reference_holds(const Expression& condition, Beliefs& beliefs) {
    return condition.empty() || is_true(reference_value(condition, condition.root(), beliefs));
}

inline bool reference_fits(const Sighting& sighting, LabelId label, Beliefs& beliefs) {
    const Criterion& criterion = beliefs.memory_context.kind.criteria[label];
    if (criterion.condition.empty() || criterion.cache != 0 || sighting.id == invalid_entity)
        return beliefs.fits(sighting, label);
    const Beliefs::Binding binding(beliefs, Sighting(sighting), none<OptionId>);
    return reference_holds(criterion.condition, beliefs);
}

/// All that is believed and fits: the agent's own sightings, and then the shared ones, nearest first.
inline std::vector<Sighting> reference_fitting(LabelId label, Beliefs& beliefs) {
    std::vector<Sighting> all;
    const Sightings& own = beliefs.mind.memory.sightings();
    own.for_each([&](const SightingPage& page) { return beliefs.known_lanes(page); },
                 [&](Sightings::Index index) { all.push_back(own.at(index, beliefs.context.now)); });
    const auto first_shared = std::ssize(all);
    for (const auto& [kind, bucket] : beliefs.context.common.buckets())
        for (const CommonKnowledge::Entry& entry : bucket.entries)
            if (const Sighting believed = beliefs.recall({entry.id}); believed.shared) all.push_back(believed);
    std::ranges::sort(all.begin() + first_shared, all.end(), {}, [&](const Sighting& it) {
        return std::pair{length_squared(it.position - beliefs.self.position), it.id};
    });
    std::erase_if(all, [&](const Sighting& it) { return !reference_fits(it, label, beliefs); });
    return all;
}

inline double reference_value(const Expression& expression, const Node& node, Beliefs& beliefs) {
    if (node.op == Op::is && node.subject.who == Subject::Who::target)
        return reference_fits(beliefs.target, node.name_as<LabelId>(), beliefs) ? 1 : 0;
    if (node.op == Op::count) return static_cast<double>(reference_fitting(node.name_as<LabelId>(), beliefs).size());
    if (node.operand_count == 0 || is_query(node.op)) return evaluate(expression, node, beliefs);
    std::array<double, 3> values{};
    for (size_t at = 0; at < node.operand_count; ++at)
        values[at] = reference_value(expression, expression.operand(node, at), beliefs);
    if (!node.narrow_in_beliefs || node.op == Op::choose) return operate(node.op, values[0], values[1], values[2]);
    return operate(node.op, static_cast<float>(values[0]), static_cast<float>(values[1]),
                   static_cast<float>(values[2]));
}

/// Chooses as docs/minds.md says, by scoring every target of every option. It knows no tasks, places or `secondary`.
class ReferenceScorer {
public:
    struct Choice {
        Frame frame;
        float value = 0;
        bool running = false;

        float rank() const { return running ? value * running_bonus : value; }
    };

    explicit ReferenceScorer(Beliefs& beliefs)
        : beliefs_(beliefs), rules_(beliefs.context.rules), mind_(beliefs.mind) {}

    std::vector<Choice> choose() {
        descend(beliefs_.memory_context.kind.behavior, true);
        return stack_;
    }

private:
    bool descend(BehaviorId behavior, bool unchanged) {
        const Frame* running = unchanged && stack_.size() < mind_.stack.size() ? &mind_.stack[stack_.size()] : nullptr;
        std::vector<Frame> dead_ends;
        while (const std::optional<Choice> best = best_of(behavior, running, dead_ends)) {
            stack_.push_back(*best);
            const Option& option = rules_.options[best->frame.option];
            const Beliefs::Binding binding(beliefs_, beliefs_.recall({best->frame.target}), none<OptionId>);
            if (option.action != none<ActionId> || descend(option.behavior, best->running)) return true;
            dead_ends.push_back(best->frame);
            stack_.pop_back();
        }
        return false;
    }

    std::optional<Choice> best_of(BehaviorId behavior, const Frame* running, const std::vector<Frame>& dead_ends) {
        std::vector<Choice> choices;
        for (const CompiledOption& compiled : beliefs_.context.scoring.behaviors[behavior].options) {
            const Frame* frame = running != nullptr && running->option == compiled.id ? running : nullptr;
            const std::vector<Choice> all = choices_of(compiled, frame, dead_ends);
            if (!all.empty())
                choices.push_back(
                    std::ranges::min(all, {}, [](const Choice& it) { return std::pair{-it.rank(), it.frame.target}; }));
        }
        const auto weight = [&](const Choice& it) { return weight_of(it.frame.option, it.frame.target, beliefs_); };
        for (const Choice& held : std::vector(choices))
            if (running != nullptr && held.frame.option == running->option &&
                now() - running->pushed_at < rules_.options[running->option].commit)
                std::erase_if(choices, [&](const Choice& it) {
                    return it.frame.option != running->option && weight(it) <= weight(held);
                });
        if (choices.empty()) return std::nullopt;
        return std::ranges::min(choices, {}, [](const Choice& it) { return std::pair{-it.rank(), it.frame.option}; });
    }

    std::vector<Choice> choices_of(const CompiledOption& compiled, const Frame* frame,
                                   const std::vector<Frame>& dead_ends) {
        const Option& option = *compiled.option;
        if (is_blocked(compiled.id, OptionBlock::Reason::cooldown, invalid_entity) ||
            (frame != nullptr && now() >= after(frame->pushed_at, option.timeout)))
            return {};
        std::vector<Choice> choices;
        int room = beliefs_.memory_context.kind.common_candidates;
        for (const Sighting& target :
             compiled.is_targeted() ? reference_fitting(option.target, beliefs_) : std::vector{beliefs_.target}) {
            const Beliefs::Binding binding(beliefs_, target, compiled.id);
            const bool running = frame != nullptr && frame->target == target.id;
            if (!admits(compiled) || (target.shared && room-- <= 0 && !running)) continue;
            const Frame pushed{compiled.id, target.id, running ? frame->pushed_at : now()};
            float value = option.weight_rule.empty() ? option.weight : 1;
            for (const std::vector<Term>* terms : {&compiled.batched_terms, &compiled.terms, &compiled.target_terms})
                for (const Term& term : *terms) value *= factor_of(term, input(term));
            if (value >= min_live_score(0) &&
                std::ranges::none_of(dead_ends, [&](const Frame& it) { return it.same_choice(pushed); }))
                choices.push_back({pushed, value, running});
        }
        return choices;
    }

    bool admits(const CompiledOption& compiled) {
        const EntityId target = beliefs_.target.id;
        if (!reference_holds(compiled.option->gate, beliefs_) ||
            is_blocked(compiled.id, OptionBlock::Reason::misled, target))
            return false;
        const bool is_ignored = std::ranges::count(mind_.ignored_targets, target, &IgnoredTarget::target) > 0;
        if (is_ignored && (compiled.is_targeted() || compiled.reaches_for_target) && !flees(*compiled.option))
            return false;
        const Beliefs::ActionScope scope(beliefs_);
        return compiled.action == none<ActionId> ||
               reference_holds(rules_.actions[compiled.action].condition, beliefs_);
    }

    bool flees(const Option& option) const {
        if (option.action != none<ActionId>) return rules_.traits_of(option.action).flees();
        return std::ranges::any_of(rules_.behaviors[option.behavior].options, [&](OptionId below) {
            return rules_.options[below].target == none<LabelId> && flees(rules_.options[below]);
        });
    }

    bool is_blocked(OptionId option, OptionBlock::Reason reason, EntityId target) const {
        return std::ranges::any_of(mind_.option_blocks, [&](const OptionBlock& it) {
            return it.option == option && it.reason == reason && it.target == target;
        });
    }

    float input(const Term& term) {
        return term.is_cached ? input_of(term, beliefs_)
                              : static_cast<float>(reference_value(*term.input, term.input->root(), beliefs_));
    }

    Tick now() const { return beliefs_.context.now; }

    Beliefs& beliefs_;
    const Rulebook& rules_;
    const Mind& mind_;
    std::vector<Choice> stack_;
};

}  // namespace hearsay
