#include "mind/think.hpp"

#include "core/simd/cpu_dispatch.hpp"
#include "mind/evaluation/formation.hpp"
#include "mind/scoring/option_selector.hpp"
#include "mind/sequence_progress.hpp"
#include "mind/synthesis.hpp"
#include "model/spawn_info_reader.hpp"
#include "model/terrain_queries.hpp"

namespace hearsay {
namespace {

constexpr double dithering_window_s = 2;
constexpr uint8_t failures_in_a_row = 5;

Tick end_of_ignoring(const ThinkContext& context) { return context.now + context.rules.ticks(ignore_target_s); }

/// Blocks a searched position for a while. Otherwise one step away would make it worth going back.
void note_search_done(Mind& mind, const SelfState& self, const ThinkContext& context) {
    if (mind.stack.empty() || context.rules.metric.squared(self.position, mind.goal) > square(arrival_m)) return;
    const OptionId option = mind.stack.back().option;
    const PositionExprType type = context.rules.options[option].to.type;
    if (type == PositionExprType::where || type == PositionExprType::likely)
        mind.add_option_block({option, OptionBlock::Reason::been_there, mind.goal, end_of_ignoring(context)});
}

/// Whether a popped option has only been interrupted in a sequence, and so has not ended. A timeout ends it.
bool is_to_resume(Mind& mind, const Frame& popped, const Kind& kind, const ThinkContext& context) {
    const BehaviorId sequence = sequence_of(popped.option, kind, context.rules);
    const OptionBlock* progress = progress_in(sequence, mind, context.rules);
    if (progress == nullptr) return false;
    const bool has_ended = context.now >= after(popped.pushed_at, context.rules.options[popped.option].timeout) ||
                           (progress->reason == OptionBlock::Reason::past_step &&
                            progress->option == context.rules.behaviors[sequence].options.back());
    if (has_ended) reset_sequence(sequence, mind, kind, context.rules);
    return !has_ended;
}

bool is_same_stack(const Stack& stack, const Stack& next) {
    return std::ranges::equal(stack, next, [](const Frame& a, const Frame& b) { return a.same_choice(b); });
}

void restack(Mind& mind, Stack& stack, const Stack& next, KindId kind, const ThinkContext& context) {
    for (const Frame& frame : stack)
        if (std::ranges::find(next, frame.option, &Frame::option) == next.end() &&
            !(context.rules.uses.sequences && is_to_resume(mind, frame, context.rules.kinds[kind], context)))
            mind.start_cooldown(frame.option, context.rules, context.now);
    stack = next;
}

/// Returns whether this switch makes four between the same two choices within the window.
bool is_dithering(DecisionHistory& decision_history, const Frame& from, const Frame& to, const ThinkContext& context) {
    if (!decision_history.before.same_choice(to)) decision_history.switches = 0;
    decision_history.before = from;
    std::shift_left(decision_history.switched_at.begin(), decision_history.switched_at.end(), 1);
    decision_history.switched_at.back() = stamp_of(context.now);
    decision_history.switches =
        static_cast<uint8_t>(std::min<size_t>(decision_history.switches + 1U, decision_history.switched_at.size()));
    if (decision_history.switches < decision_history.switched_at.size() ||
        age_of(decision_history.switched_at.front(), context.now) > context.rules.ticks(dithering_window_s))
        return false;
    decision_history.switches = 0;
    return true;
}

Intent intent_for(const Score& leaf, Beliefs& beliefs) {
    if (!leaf.is_eligible()) return {};
    const Rulebook& rules = beliefs.context.rules;
    const Option& option = rules.options[leaf.option];
    Intent intent{.action = option.action, .option = leaf.option};
    if (beliefs.context.scoring.has_conditions && !rules.actions[option.action].condition.empty())
        intent.seed = beliefs.action_seed(leaf.option, leaf.target.id);
    if (leaf.target.id != invalid_entity) {
        const Sighting target = leaf.target.sighting(beliefs);
        const Kind& kind = rules.kinds[target.kind];
        intent.target = target.id;
        intent.target_kind = target.kind;
        intent.goal = intent.look_at = target.position;
        intent.target_age = target.age;
        // A carried item has no speed of its own, so the agent's is the best guess at its holder's.
        if (target.moving) intent.target_speed = kind.speed > 0 ? kind.speed : beliefs.memory_context.kind.speed;
        if (beliefs.context.rules.traits_of(option).uses_smart_object && target.details != nullptr &&
            target.holder() == invalid_entity)
            intent.goal = standing_position(beliefs.context.terrain, kind, target.position, target.details->heading);
    }
    if (option.to.type != PositionExprType::absent &&
        (leaf.target.id == invalid_entity || rules.traits_of(option).travels() || rules.traits_of(option).aims)) {
        if (rules.traits_of(option).aims) intent.look_at = leaf.position;
        intent.has_position = true;
        intent.goal = leaf.position;
    }
    return intent;
}

[[gnu::noinline]] void note_and_synthesize(Mind& mind, const SelfState& self, std::span<const Percept> seen,
                                           const ThinkContext& context) {
    std::vector<Percept>& novel = context.scratch.novel;
    novel.clear();
    mind.memory.note_look(seen, memory_context_of(mind, self.kind, context), &novel);
    for (const Percept& one : novel)
        synthesize(mind, self, {builtin::seen, one.kind, one.kind, one.id, one.id, one.position}, why::Source::seen,
                   context);
}

[[gnu::noinline]] void expire_option_blocks(Mind& mind, const MemoryContext& memory_context) {
    std::erase_if(mind.option_blocks, [&](const OptionBlock& old) { return old.until <= memory_context.now; });
    std::erase_if(mind.ignored_targets, [&](const IgnoredTarget& passed) {
        const Sighting target = mind.memory.recall(passed.target, memory_context);
        return passed.until <= memory_context.now ||
               (target.known && memory_context.rules.metric(target.position, passed.position) > same_spot_m);
    });
}

Tick first_timeout(const Stack& stack, const Rulebook& rules) {
    Tick first = never;
    for (const Frame& frame : stack) {
        const Option& option = rules.options[frame.option];
        first = std::min(first, after(frame.pushed_at, std::min(option.timeout, option.wait)));
    }
    return first;
}

Frame last_of(const Stack& stack) { return stack.empty() ? Frame{} : stack.back(); }

[[gnu::noinline]] std::optional<Intent> choose_secondary(Mind& mind, Beliefs& beliefs,
                                                         ProblemReports& problem_reports) {
    Stack& next = beliefs.context.scratch.next_secondary;
    const Intent beside = intent_for(OptionSelector(beliefs, true, problem_reports).choose(next), beliefs);
    if (!beliefs.context.scratch.step_changes.empty())
        keep_step_changes(mind, mind.secondary, next, beliefs.memory_context.kind, beliefs.context);
    if (!is_same_stack(mind.secondary, next)) restack(mind, mind.secondary, next, beliefs.self.kind, beliefs.context);
    return beliefs.context.rules.traits_of(beside.action).does_nothing ? std::nullopt : std::optional(beside);
}

[[gnu::noinline]] void change_mind(Mind& mind, const SelfState& self, const Stack& next, const ThinkContext& context,
                                   ProblemReports& problem_reports) {
    const Frame before = last_of(mind.stack);
    restack(mind, mind.stack, next, self.kind, context);
    if (context.scoring.changes_sight) mind.update_sight_params(context.rules.kinds[self.kind], context.rules);
    if (is_dithering(mind.decision_history, before, last_of(next), context))
        problem_reports.push_back(
            {Problem::dithering, self.kind, next.empty() ? before.option : next.back().option, self.id});
}

void set_pace(Intent& intent, const Stack& stack, Beliefs& beliefs) {
    const Rulebook& rules = beliefs.context.rules;
    for (const Frame& frame : stack) intent.pace *= rules.options[frame.option].pace;
    if (!intent.has_position || rules.options[intent.option].to.type != PositionExprType::offset) return;
    const Beliefs::Binding binding(beliefs, beliefs.recall({intent.target}), intent.option);
    intent.pace = std::min(intent.pace, pace_to_follow(rules.options[intent.option], intent.goal, beliefs));
}

Decision make_decision(Mind& mind, const SelfState& self, const ThinkContext& context, ProblemReports& problem_reports,
                       const PrefetchHook* prefetch_hook) {
    const Kind& kind = context.rules.kinds[self.kind];
    Stack& next = context.scratch.next_stack;
    Beliefs beliefs(mind, self, context, Beliefs::Use::decision, &mind.caches);
    OptionSelector selector(beliefs, false, problem_reports);
    Decision decision(intent_for(selector.choose(next, prefetch_hook), beliefs));
    if (!context.scratch.step_changes.empty()) keep_step_changes(mind, mind.stack, next, kind, context);
    if (kind.secondary != none<BehaviorId>) decision.secondary = choose_secondary(mind, beliefs, problem_reports);

    decision.intent.is_new = !is_same_stack(mind.stack, next);
    if (decision.intent.is_new) change_mind(mind, self, next, context, problem_reports);
    if (next.empty() && kind.behavior != none<BehaviorId>)
        problem_reports.push_back({Problem::nothing_to_do, self.kind, none<OptionId>, self.id});
    if (context.scoring.times_out) decision.think_again_by = first_timeout(next, context.rules);
    if (context.rules.uses.varying_speed) set_pace(decision.intent, next, beliefs);
    mind.target = decision.intent.target == self.id ? invalid_entity : decision.intent.target;
    mind.goal = decision.intent.goal;
    return decision;
}

/// The agent is not told the true state. If the target is in sight, its next look corrects its belief. Otherwise, or if
/// that has not helped, it ignores the target for a while.
void learn_of_false_condition(Mind& mind, const SelfState& self, const ActionResult& action_result,
                              const ThinkContext& context) {
    DecisionHistory& decision_history = mind.decision_history;
    decision_history.failed_condition = action_result.outcome.action;
    decision_history.failed_condition_at = stamp_of(context.now);
    if (!action_result.misled) return;
    const EntityId target = action_result.outcome.target;
    const bool is_repeat = decision_history.failing == action_result.option && decision_history.failures > 0;
    if (is_repeat || !mind.memory.recall(target, memory_context_of(mind, self.kind, context)).in_sight)
        mind.add_option_block(
            {action_result.option, OptionBlock::Reason::misled, {}, end_of_ignoring(context), target});
}

}  // namespace

[[gnu::flatten]] void update_perception(Mind& mind, const SelfState& self, std::span<const Percept> seen,
                                        const ThinkContext& context) {
    const MemoryContext memory_context = memory_context_of(mind, self.kind, context);
    if (memory_context.kind.synthesis[builtin::seen].empty()) {
        mind.memory.note_look(seen, memory_context, nullptr);
    } else {
        note_and_synthesize(mind, self, seen, context);
    }
    mind.memory.expire_associations(memory_context);
    if (!mind.caches.empty()) mind.caches.expire(context.now);
    if (!mind.option_blocks.empty() || !mind.ignored_targets.empty()) expire_option_blocks(mind, memory_context);
    note_search_done(mind, self, context);
}

Decision decide(Mind& mind, const SelfState& self, const ThinkContext& context, ProblemReports& problem_reports,
                const PrefetchHook* prefetch_hook) {
    return dispatch_avx2<make_decision>(mind, self, context, problem_reports, prefetch_hook);
}

std::optional<Intent> decide_secondary(Mind& mind, const SelfState& self, const ThinkContext& context,
                                       ProblemReports& problem_reports) {
    Beliefs beliefs(mind, self, context, Beliefs::Use::decision, &mind.caches);
    return choose_secondary(mind, beliefs, problem_reports);
}

void use_sight_of_likely_choice(Mind& mind, const SelfState& self, const ThinkContext& context) {
    Stack& likely = context.scratch.next_stack;
    ProblemReports ignored_reports;
    Beliefs beliefs(mind, self, context, Beliefs::Use::inspection);
    OptionSelector(beliefs, false, ignored_reports).choose(likely);
    mind.sight_params_by(likely, context.rules.kinds[self.kind], context.rules);
}

void learn(Mind& mind, const SelfState& self, const ActionResult& action_result, const ThinkContext& context,
           ProblemReports& problem_reports) {
    const Outcome& outcome = action_result.outcome;
    if (outcome.result == Result::condition_failed) learn_of_false_condition(mind, self, action_result, context);
    if (action_result.option == none<OptionId> || outcome.result == Result::interrupted) return;
    const Option& option = context.rules.options[action_result.option];
    const bool moved = context.rules.traits_of(outcome.action).travels();
    const bool to_position =
        option.to.type != PositionExprType::absent &&
        (moved || outcome.target == invalid_entity || context.rules.traits_of(outcome.action).aims);
    const Tick until = end_of_ignoring(context);
    const PursuitVerdict pursuit = to_position || action_result.secondary || outcome.result == Result::done
                                       ? PursuitVerdict::unconcerned
                                       : update_pursuit(mind, self, outcome, context);
    if (pursuit == PursuitVerdict::leg_done) return;
    if (option.is_step && pursuit != PursuitVerdict::goes_on && outcome.result != Result::out_of_range)
        end_step(action_result.option, outcome.result == Result::done, mind, context.rules);

    // An unreachable point is skipped for this lap, or one closed gate would end the patrol.
    if (option.to.type == PositionExprType::route)
        if (const size_t points = context.spawn_info->route_of(self.id).size(); points > 0)
            mind.route_point = static_cast<uint32_t>((mind.route_point + 1) % points);

    if (to_position && outcome.result == Result::unreachable) {
        mind.add_option_block({action_result.option, OptionBlock::Reason::no_path, {}, until});
    } else if (to_position && moved && context.rules.metric(self.position, mind.goal) > arrival_m) {
        // It got as near as a wall or a crowd would let it.
        mind.add_option_block({action_result.option, OptionBlock::Reason::been_there, mind.goal, until});
    } else if (pursuit == PursuitVerdict::unconcerned
                   ? outcome.result == Result::absent || outcome.result == Result::unreachable
                   : pursuit == PursuitVerdict::given_up) {
        const Sighting target = mind.memory.recall(outcome.target, memory_context_of(mind, self.kind, context));
        if (target.known) mind.ignored_targets.push_back({target.id, target.position, until});
    }

    DecisionHistory& decision_history = mind.decision_history;
    if (outcome.result == Result::done) {
        if (decision_history.failing == action_result.option) decision_history.failures = 0;
        if (!moved && !action_result.secondary)
            decision_history.switches = 0;  // Switching after a success is not dithering.
    } else if (outcome.result == Result::condition_failed ? action_result.misled
                                                          : !moved || outcome.result != Result::out_of_range) {
        if (std::exchange(decision_history.failing, action_result.option) != action_result.option)
            decision_history.failures = 0;
        if (++decision_history.failures == failures_in_a_row) {
            decision_history.failures = 0;
            problem_reports.push_back({Problem::failing, self.kind, action_result.option, self.id});
        }
    }

    Stack& stack = action_result.secondary ? mind.secondary : mind.stack;
    if (option.cooldown > 0 && last_of(stack).option == action_result.option) {
        mind.start_cooldown(action_result.option, context.rules, context.now);
        stack.pop_back();
        mind.update_sight_params(context.rules.kinds[self.kind], context.rules);
    }
}

}  // namespace hearsay
