#include "mind/explain.hpp"

#include <set>

#include "mind/chooser.hpp"
#include "mind/evidence.hpp"
#include "mind/task_knowledge.hpp"
#include "model/format.hpp"

namespace hearsay {
namespace {

using why::Verdict;

std::string time_left(Tick until, const Situation& situation) {
    return until >= never ? "ever" : "another " + format_seconds(situation.rules.seconds(until - situation.now));
}

std::string pause_left(OptionId option, Pause::Reason reason, const Beliefs& beliefs,
                       EntityId target = invalid_entity) {
    const auto& pauses = beliefs.mind.pauses;
    const auto found = std::ranges::find_if(
        pauses, [&](const Pause& it) { return it.option == option && it.reason == reason && it.target == target; });
    return time_left(found->until, beliefs.situation);
}

std::string false_gate(const Expression& gate, Beliefs& beliefs) {
    const std::string values = format_values(gate, beliefs);
    return "`" + gate.text + "` is false" + (values.empty() ? "" : " (" + values + ")");
}

std::pair<Verdict, std::string> against_winner(const Score& score, const LevelTrace& level, const Rulebook& rules) {
    if (score.option == level.winner) return {Verdict::chosen, "it is the best"};
    const auto winner = std::ranges::find(level.scores, level.winner, &Score::option);
    if (winner == level.scores.end()) return {Verdict::outscored, "the think ran out of tries"};
    const std::string& name = rules.options[winner->option].name;
    if (winner->rank() == score.rank())
        return {Verdict::outscored, "it tied with " + name + ", which is written first"};
    const auto figure = [](const Score& it) {
        return format_number(it.value) + (it.running ? " x 1.25 for running" : "");
    };
    return {Verdict::outscored, "it lost to " + name + " by " + format_number(winner->rank() - score.rank()) + " (" +
                                    figure(score) + " against " + figure(*winner) + ")"};
}

std::string zero_reason(const why::OptionScore& told) {
    if (!told.weight_rule.empty() && told.weight == 0) return "its weight is not above 0";
    for (const why::Factor& factor : told.factors) {
        if (std::isnan(factor.input)) return "the input of " + factor.name + " is not a number";
        if (factor.output == 0) return factor.name + " gives 0 for the input " + format_number(factor.input);
    }
    return "its score is 0";
}

std::pair<Verdict, std::string> verdict_on(const Score& score, const LevelTrace& level, const why::OptionScore& told,
                                           Beliefs& beliefs) {
    const Situation& situation = beliefs.situation;
    const Rulebook& rules = situation.rules;
    const Option& option = rules.options[score.option];
    const std::string location_text = "`" + option.to.text + "`";
    switch (score.standing) {
        case Standing::in:
            return against_winner(score, level, rules);
        case Standing::gate:
            return {Verdict::gate, "its gate " + false_gate(option.gate, beliefs)};
        case Standing::action_gate: {
            const Beliefs::ActionScope scope(beliefs);
            return {Verdict::gate,
                    "the gate of " + told.does + ", " + false_gate(rules.actions[option.action].condition, beliefs)};
        }
        case Standing::misled:
            return {Verdict::passed_over, "the gate of " + told.does + ", `" +
                                              rules.actions[option.action].condition.text +
                                              "`, proved false as it landed, so it is passed over for " +
                                              pause_left(score.option, Pause::Reason::misled, beliefs, score.target)};
        case Standing::cooldown:
            return {Verdict::cooldown,
                    "it is on cooldown for " + pause_left(score.option, Pause::Reason::cooldown, beliefs)};
        case Standing::action_cooldown: {
            const Tick until = std::ranges::find(*beliefs.self.cooldowns, option.action, &Cooldown::action)->until;
            return {Verdict::cooldown, told.does + " is on cooldown for " + time_left(until, situation)};
        }
        case Standing::no_target:
            return {Verdict::no_target, "no target: nothing remembered fits " + rules.labels[option.target].name};
        case Standing::passed_over:
            return {Verdict::passed_over, "its target was absent or unreachable, and is passed over for now"};
        case Standing::out_of_range:
            return {Verdict::no_target, "no target is in range, and a secondary action does not walk"};
        case Standing::no_place:
            return {Verdict::no_place, "there is no such place as " + location_text};
        case Standing::is_there:
            return {Verdict::no_place, "the agent is already at " + location_text};
        case Standing::been_there:
            return {Verdict::no_place, "the agent has just been to " + location_text + ", and leaves it for " +
                                           pause_left(score.option, Pause::Reason::been_there, beliefs)};
        case Standing::no_path:
            return {Verdict::no_place,
                    "it found no path, and waits for " + pause_left(score.option, Pause::Reason::no_path, beliefs)};
        case Standing::no_task:
            return {Verdict::no_task, "no task: " + why_no_task(option, beliefs)};
        case Standing::timed_out:
            return {Verdict::timed_out, "it ran into its timeout of " + format_seconds(rules.seconds(option.timeout))};
        case Standing::committed:
            return {Verdict::committed, "the agent is committed to " + rules.options[level.committed].name +
                                            ", and this has no greater weight"};
        case Standing::nothing_to_do:
            return {Verdict::nothing_to_do, told.does + " had nothing to do"};
        case Standing::zero:
            break;
    }
    return {Verdict::zero, "a zero: " + zero_reason(told)};
}

void list_options_below(BehaviorId behavior, const Beliefs& beliefs, std::set<BehaviorId>& entered,
                        std::vector<std::string>& names) {
    const Rulebook& rules = beliefs.situation.rules;
    behavior = beliefs.memory_context.kind.replace[behavior];
    if (!entered.insert(behavior).second) return;
    for (const OptionId id : rules.behaviors[behavior].options) {
        const Option& option = rules.options[id];
        names.push_back(option.name);
        if (option.action == none<ActionId>) list_options_below(option.behavior, beliefs, entered, names);
    }
}

why::OptionScore tell_option(const Score& score, const LevelTrace& level, Beliefs& beliefs, Scorer& scorer) {
    const Rulebook& rules = beliefs.situation.rules;
    const Option& option = rules.options[score.option];
    beliefs.option = score.option;
    beliefs.target = beliefs.recall({score.target});
    why::OptionScore told{.name = option.name,
                          .target = who_is({score.target, beliefs.target.kind}, rules),
                          .candidates = score.candidates,
                          .weight = option.weight,
                          .running = score.running};
    if (!option.weight_rule.empty()) {
        told.weight = scorer.weight_of(score.option, score.target);
        told.weight_rule = option.weight_rule.text;
    }
    const Standing standing = score.standing;
    const bool weighed = score.value > 0 || standing == Standing::zero;
    if (standing == Standing::in || standing == Standing::committed || standing == Standing::nothing_to_do)
        told.score = score.value;
    if (option.action != none<ActionId>) {
        told.does = rules.actions[option.action].name;
    } else {
        told.does = rules.behaviors[beliefs.memory_context.kind.replace[option.behavior]].name;
        std::set<BehaviorId> entered;
        list_options_below(option.behavior, beliefs, entered, told.below);
    }
    for (size_t i = 0; weighed && i < option.considerations.size(); ++i) {
        const Consideration& consideration = option.considerations[i];
        const float input = scorer.input_of(score.option, consideration);
        told.factors.push_back({consideration.name.empty() ? consideration.input.text : consideration.name, input,
                                factor_of({consideration, 1}, input)});
    }
    std::tie(told.verdict, told.reason) = verdict_on(score, level, told, beliefs);
    gather_evidence(option, beliefs, told);
    return told;
}

}  // namespace

why::Explanation explain(Mind mind, const SelfState& self, const Situation& situation,
                         std::map<ActivityTagId, float>* best_scores) {
    const Rulebook& rules = situation.rules;
    if (best_scores != nullptr) best_scores->clear();
    mind.caches.expire(situation.now);
    std::erase_if(mind.pauses, [&](const Pause& old) { return old.until <= situation.now; });
    Beliefs beliefs(mind, self, situation, Beliefs::Use::enquiry, &mind.caches);
    why::Explanation explanation{.agent = who_is({self.id, self.kind}, rules),
                                 .time_s = rules.seconds(situation.now),
                                 .action = rules.actions[self.ordered ? self.action : builtin::idle].name,
                                 .ordered = self.ordered};
    ProblemReports unheeded;
    for (const bool secondary : {false, true}) {
        std::vector<LevelTrace> trace;
        Stack stack;
        const Score leaf = Chooser(beliefs, secondary, unheeded, &trace).choose(stack);
        if (!secondary && !self.ordered && leaf.is_in()) {
            explanation.action = rules.actions[rules.options[leaf.option].action].name;
            explanation.target = who_is({leaf.target, beliefs.recall({leaf.target}).kind}, rules);
        }
        Scorer scorer(beliefs, secondary, true, unheeded);
        std::set<BehaviorId> dead_ends;
        for (const LevelTrace& level : trace) {
            const bool on_stack = level.winner != none<OptionId>;
            if (!on_stack && !dead_ends.insert(level.behavior).second) continue;  // One try of each tells the story.
            why::Level told{rules.behaviors[level.behavior].name, on_stack, secondary, {}};
            for (const Score& score : level.scores) {
                told.options.push_back(tell_option(score, level, beliefs, scorer));
                if (best_scores == nullptr || told.options.back().score == 0) continue;
                float& best = (*best_scores)[rules.options[score.option].activity_tag];
                best = std::max({best, score.value, score.max_value});
            }
            explanation.levels.push_back(std::move(told));
        }
    }
    return explanation;
}

}  // namespace hearsay
