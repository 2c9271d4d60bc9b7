#include "mind/debug/explain.hpp"

#include <set>

#include "mind/debug/evidence.hpp"
#include "mind/evaluation/task_knowledge.hpp"
#include "mind/scoring/option_selector.hpp"
#include "mind/scoring/position_query.hpp"
#include "model/format.hpp"

namespace hearsay {
namespace {

using why::Verdict;

std::string time_left(Tick until, const ThinkContext& context) {
    return until >= never ? "ever" : "another " + format_seconds(context.rules.seconds(until - context.now));
}

std::string block_time_left(OptionId option, OptionBlock::Reason reason, const Beliefs& beliefs,
                            EntityId target = invalid_entity) {
    const auto& option_blocks = beliefs.mind.option_blocks;
    const auto found = std::ranges::find_if(option_blocks, [&](const OptionBlock& it) {
        return it.option == option && it.reason == reason && it.target == target;
    });
    return time_left(found->until, beliefs.context);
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
    const ThinkContext& context = beliefs.context;
    const Rulebook& rules = context.rules;
    const Option& option = rules.options[score.option];
    const std::string location_text = "`" + option.to.text + "`";
    switch (score.eligibility) {
        case Eligibility::eligible:
            return against_winner(score, level, rules);
        case Eligibility::gate:
            return {Verdict::gate, "its gate " + false_gate(option.gate, beliefs)};
        case Eligibility::action_gate: {
            const Beliefs::ActionScope scope(beliefs);
            return {Verdict::gate,
                    "the gate of " + told.does + ", " + false_gate(rules.actions[option.action].condition, beliefs)};
        }
        case Eligibility::misled:
            return {Verdict::passed_over,
                    "the gate of " + told.does + ", `" + rules.actions[option.action].condition.text +
                        "`, proved false as it landed, so it is passed over for " +
                        block_time_left(score.option, OptionBlock::Reason::misled, beliefs, score.target.id)};
        case Eligibility::cooldown:
            return {Verdict::cooldown,
                    "it is on cooldown for " + block_time_left(score.option, OptionBlock::Reason::cooldown, beliefs)};
        case Eligibility::action_cooldown: {
            const Tick until = std::ranges::find(*beliefs.self.cooldowns, option.action, &Cooldown::action)->until;
            return {Verdict::cooldown, told.does + " is on cooldown for " + time_left(until, context)};
        }
        case Eligibility::no_target:
            return {Verdict::no_target, "no target: nothing remembered fits " + rules.labels[option.target].name};
        case Eligibility::passed_over:
            return {Verdict::passed_over, "its target was absent or unreachable, and is passed over for now"};
        case Eligibility::out_of_range:
            return {Verdict::no_target, "no target is in range, and a secondary action does not walk"};
        case Eligibility::no_place:
            if (!told.points.empty()) return {Verdict::no_place, "no point " + location_text + " will do"};
            return {Verdict::no_place, "there is no such place as " + location_text};
        case Eligibility::is_there:
            if (!told.points.empty()) return {Verdict::no_place, "no point " + location_text + " is better than here"};
            return {Verdict::no_place, "the agent is already at " + location_text};
        case Eligibility::been_there:
            return {Verdict::no_place, "the agent has just been to " + location_text + ", and leaves it for " +
                                           block_time_left(score.option, OptionBlock::Reason::been_there, beliefs)};
        case Eligibility::no_path:
            return {Verdict::no_place, "it found no path, and waits for " +
                                           block_time_left(score.option, OptionBlock::Reason::no_path, beliefs)};
        case Eligibility::no_task:
            return {Verdict::no_task, "no task: " + why_no_task(option, beliefs)};
        case Eligibility::timed_out:
            return {Verdict::timed_out, "it ran into its timeout of " + format_seconds(rules.seconds(option.timeout))};
        case Eligibility::committed:
            return {Verdict::committed, "the agent is committed to " + rules.options[level.committed].name +
                                            ", and this has no greater weight"};
        case Eligibility::step_over:
            return {Verdict::committed, "this step of the sequence is over"};
        case Eligibility::step_to_come:
            return {Verdict::committed, "its turn in the sequence has not come"};
        case Eligibility::nothing_to_do:
            return {Verdict::nothing_to_do, told.does + " had nothing to do"};
        case Eligibility::zero:
            break;
    }
    return {Verdict::zero, "a zero: " + zero_reason(told)};
}

void list_options_below(BehaviorId behavior, const Beliefs& beliefs, std::set<BehaviorId>& entered,
                        std::vector<std::string>& names) {
    const Rulebook& rules = beliefs.context.rules;
    behavior = beliefs.memory_context.kind.replace[behavior];
    if (!entered.insert(behavior).second) return;
    for (const OptionId id : rules.behaviors[behavior].options) {
        const Option& option = rules.options[id];
        names.push_back(option.name);
        if (option.action == none<ActionId>) list_options_below(option.behavior, beliefs, entered, names);
    }
}

why::OptionScore tell_option(const Score& score, const LevelTrace& level, Beliefs& beliefs) {
    const Rulebook& rules = beliefs.context.rules;
    const Option& option = rules.options[score.option];
    const Beliefs::Binding binding(beliefs, beliefs.recall({score.target.id}), score.option);
    why::OptionScore told{.name = option.name,
                          .target = who_is({score.target.id, beliefs.target.kind}, rules),
                          .candidates = score.candidates,
                          .weight = option.weight,
                          .running = score.running};
    if (!option.weight_rule.empty()) {
        told.weight = weight_of(score.option, score.target.id, beliefs);
        told.weight_rule = option.weight_rule.text;
    }
    const Eligibility eligibility = score.eligibility;
    const bool weighed = score.value > 0 || eligibility == Eligibility::zero;
    if (eligibility == Eligibility::eligible || eligibility == Eligibility::committed ||
        eligibility == Eligibility::nothing_to_do)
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
        const Term term(consideration, 1);
        const float input = input_of(term, beliefs);
        told.factors.push_back({consideration.name.empty() ? consideration.input.text : consideration.name, input,
                                factor_of(term, input)});
    }
    if (option.to.type == PositionExprType::query && eligibility >= Eligibility::eligible)
        run_position_query(CompiledOption(option, rules), score.running, beliefs, &told.points);
    std::tie(told.verdict, told.reason) = verdict_on(score, level, told, beliefs);
    gather_evidence(option, beliefs, told);
    return told;
}

}  // namespace

why::Explanation explain(Mind mind, const SelfState& self, const ThinkContext& context,
                         std::map<ActivityTagId, float>* best_scores) {
    const Rulebook& rules = context.rules;
    if (best_scores != nullptr) best_scores->clear();
    mind.caches.expire(context.now);
    std::erase_if(mind.option_blocks, [&](const OptionBlock& old) { return old.until <= context.now; });
    Beliefs beliefs(mind, self, context, Beliefs::Use::inspection, &mind.caches);
    why::Explanation explanation{.agent = who_is({self.id, self.kind}, rules),
                                 .time_s = rules.seconds(context.now),
                                 .action = rules.actions[self.ordered ? self.action : builtin::idle].name,
                                 .ordered = self.ordered};
    ProblemReports ignored_reports;
    for (const bool secondary : {false, true}) {
        std::vector<LevelTrace> trace;
        Stack stack;
        const Score leaf = OptionSelector(beliefs, secondary, ignored_reports, &trace).choose(stack);
        if (!secondary && !self.ordered && leaf.is_eligible()) {
            explanation.action = rules.actions[rules.options[leaf.option].action].name;
            explanation.target = who_is({leaf.target.id, beliefs.recall({leaf.target.id}).kind}, rules);
        }
        std::set<BehaviorId> dead_ends;
        for (const LevelTrace& level : trace) {
            const bool on_stack = level.winner != none<OptionId>;
            if (!on_stack && !dead_ends.insert(level.behavior).second) continue;  // One attempt at each is enough.
            why::Level told{rules.behaviors[level.behavior].name, on_stack, secondary, {}};
            for (const Score& score : level.scores) {
                told.options.push_back(tell_option(score, level, beliefs));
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
