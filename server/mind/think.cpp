#include "mind/think.hpp"

#include "core/simd/cpu_dispatch.hpp"
#include "mind/chooser.hpp"
#include "mind/synthesis.hpp"
#include "model/spawn_info_reader.hpp"
#include "model/terrain_queries.hpp"

namespace hearsay {
namespace {

constexpr double dithering_window_s = 2;
constexpr uint8_t failures_in_a_row = 5;

Tick end_of_passing_over(const Situation& situation) { return situation.now + situation.rules.ticks(pass_over_s); }

void pause(Mind& mind, const Pause& added) {
    std::erase_if(mind.pauses, [&](const Pause& old) {
        return old.option == added.option && old.reason == added.reason && old.target == added.target;
    });
    mind.pauses.push_back(added);
}

/// A place that was searched stays searched for a while. Otherwise one step away would make it worth going back.
void note_search_done(Mind& mind, const SelfState& self, const Situation& situation) {
    if (mind.stack.empty() || situation.rules.metric.squared(self.position, mind.goal) > square(arrival_m)) return;
    const OptionId option = mind.stack.back().option;
    const PositionExprType type = situation.rules.options[option].to.type;
    if (type == PositionExprType::where || type == PositionExprType::likely)
        pause(mind, {option, Pause::Reason::been_there, mind.goal, end_of_passing_over(situation)});
}

void start_cooldown(Mind& mind, OptionId option, const Situation& situation) {
    if (const Ticks cooldown = situation.rules.options[option].cooldown; cooldown > 0)
        pause(mind, {option, Pause::Reason::cooldown, {}, after(situation.now, cooldown)});
}

bool is_same_stack(const Stack& stack, const Stack& next) {
    return std::ranges::equal(stack, next, [](const Frame& a, const Frame& b) { return a.same_choice(b); });
}

void restack(Mind& mind, Stack& stack, const Stack& next, const Situation& situation) {
    for (const Frame& frame : stack)
        if (std::ranges::find(next, frame.option, &Frame::option) == next.end())
            start_cooldown(mind, frame.option, situation);
    stack = next;
}

/// Returns whether this switch makes four between the same two choices within the window.
bool is_dithering(TrackRecord& record, const Frame& from, const Frame& to, const Situation& situation) {
    if (!record.before.same_choice(to)) record.switches = 0;
    record.before = from;
    std::shift_left(record.switched_at.begin(), record.switched_at.end(), 1);
    record.switched_at.back() = stamp_of(situation.now);
    record.switches = static_cast<uint8_t>(std::min<size_t>(record.switches + 1U, record.switched_at.size()));
    if (record.switches < record.switched_at.size() ||
        age_of(record.switched_at.front(), situation.now) > situation.rules.ticks(dithering_window_s))
        return false;
    record.switches = 0;
    return true;
}

Intent intent_for(const Score& leaf, Beliefs& beliefs) {
    if (!leaf.is_in()) return {};
    const Rulebook& rules = beliefs.situation.rules;
    const Option& option = rules.options[leaf.option];
    Intent intent{.action = option.action, .option = leaf.option};
    if (beliefs.situation.sheets.has_conditions && !rules.actions[option.action].condition.empty())
        intent.seed = beliefs.action_seed(leaf.option, leaf.target);
    if (leaf.target != invalid_entity) {
        const Sighting target = leaf.slot == Sightings::absent
                                    ? beliefs.recall({leaf.target})
                                    : beliefs.mind.memory.sightings().at(leaf.slot, beliefs.situation.now);
        const Kind& kind = rules.kinds[target.kind];
        intent.target = target.id;
        intent.target_kind = target.kind;
        intent.goal = intent.look_at = target.position;
        intent.target_age = target.age;
        // What is carried has no speed of its own, and the walker's is the best guess at its holder's.
        if (target.moving) intent.target_speed = kind.speed > 0 ? kind.speed : beliefs.memory_context.kind.speed;
        if (option.action == builtin::use && target.details != nullptr && target.holder() == invalid_entity)
            intent.goal = standing_position(beliefs.situation.terrain, kind, target.position, target.details->heading);
    }
    if (option.to.type != PositionExprType::absent &&
        (leaf.target == invalid_entity || option.action == builtin::move)) {
        intent.has_position = true;
        intent.goal = leaf.position;
    }
    return intent;
}

[[gnu::noinline]] void note_and_synthesize(Mind& mind, const SelfState& self, std::span<const Percept> seen,
                                           const Situation& situation) {
    thread_local std::vector<Percept> novel;
    novel.clear();
    mind.memory.note_look(seen, memory_context_of(mind, self.kind, situation), &novel);
    for (const Percept& one : novel)
        synthesize(mind, self, {builtin::seen, one.kind, one.kind, one.id, one.id, one.position}, why::Source::seen,
                   situation);
}

[[gnu::noinline]] void end_pauses(Mind& mind, const MemoryContext& memory_context) {
    std::erase_if(mind.pauses, [&](const Pause& old) { return old.until <= memory_context.now; });
    std::erase_if(mind.passed_over, [&](const PassedOver& passed) {
        const Sighting target = mind.memory.recall(passed.target, memory_context);
        return passed.until <= memory_context.now ||
               (target.known && memory_context.rules.metric(target.position, passed.position) > same_spot_m);
    });
}

Tick first_timeout(const Stack& stack, const Rulebook& rules) {
    Tick first = never;
    for (const Frame& frame : stack)
        first = std::min(first, after(frame.pushed_at, rules.options[frame.option].timeout));
    return first;
}

Frame last_of(const Stack& stack) { return stack.empty() ? Frame{} : stack.back(); }

[[gnu::noinline]] std::optional<Intent> decide_beside(Mind& mind, Beliefs& beliefs, ProblemReports& problem_reports) {
    thread_local Stack next;
    const Intent beside = intent_for(Chooser(beliefs, true, problem_reports).choose(next), beliefs);
    if (!is_same_stack(mind.secondary, next)) restack(mind, mind.secondary, next, beliefs.situation);
    return beside.action == builtin::idle ? std::nullopt : std::optional(beside);
}

[[gnu::noinline]] void change_mind(Mind& mind, const SelfState& self, const Stack& next, const Situation& situation,
                                   ProblemReports& problem_reports) {
    const Frame before = last_of(mind.stack);
    restack(mind, mind.stack, next, situation);
    if (situation.sheets.changes_sight) mind.update_sight_params(situation.rules.kinds[self.kind], situation.rules);
    if (is_dithering(mind.record, before, last_of(next), situation))
        problem_reports.push_back(
            {Problem::dithering, self.kind, next.empty() ? before.option : next.back().option, self.id});
}

Decision make_decision(Mind& mind, const SelfState& self, const Situation& situation, ProblemReports& problem_reports,
                       const PrefetchHook* prefetch_hook) {
    const Kind& kind = situation.rules.kinds[self.kind];
    thread_local Stack next;
    Beliefs beliefs(mind, self, situation, Beliefs::Use::decision, &mind.caches);
    Chooser chooser(beliefs, false, problem_reports);
    Decision decision(intent_for(chooser.choose(next, prefetch_hook), beliefs));
    if (kind.secondary != none<BehaviorId>) decision.secondary = decide_beside(mind, beliefs, problem_reports);

    decision.intent.is_new = !is_same_stack(mind.stack, next);
    if (decision.intent.is_new) change_mind(mind, self, next, situation, problem_reports);
    if (next.empty() && kind.behavior != none<BehaviorId>)
        problem_reports.push_back({Problem::nothing_to_do, self.kind, none<OptionId>, self.id});
    if (situation.sheets.times_out) decision.think_again_by = first_timeout(next, situation.rules);
    if (situation.rules.uses.varying_speed)
        for (const Frame& frame : next) decision.intent.pace *= situation.rules.options[frame.option].pace;
    mind.target = decision.intent.target;
    mind.goal = decision.intent.goal;
    return decision;
}

/// The agent is not told the truth. If it has the target in sight, its next look puts it right. Otherwise, or if that
/// has not helped, it leaves the target alone for a while.
void learn_of_false_condition(Mind& mind, const SelfState& self, const ActionResult& action_result,
                              const Situation& situation) {
    TrackRecord& record = mind.record;
    record.failed_condition = action_result.outcome.action;
    record.failed_condition_at = stamp_of(situation.now);
    if (!action_result.misled) return;
    const EntityId target = action_result.outcome.target;
    const bool is_repeat = record.failing == action_result.option && record.failures > 0;
    if (is_repeat || !mind.memory.recall(target, memory_context_of(mind, self.kind, situation)).in_sight)
        pause(mind, {action_result.option, Pause::Reason::misled, {}, end_of_passing_over(situation), target});
}

}  // namespace

[[gnu::flatten]] void take_in(Mind& mind, const SelfState& self, std::span<const Percept> seen,
                              const Situation& situation) {
    const MemoryContext memory_context = memory_context_of(mind, self.kind, situation);
    if (memory_context.kind.synthesis[builtin::seen].empty()) {
        mind.memory.note_look(seen, memory_context, nullptr);
    } else {
        note_and_synthesize(mind, self, seen, situation);
    }
    mind.memory.expire_associations(memory_context);
    if (!mind.caches.empty()) mind.caches.expire(situation.now);
    if (!mind.pauses.empty() || !mind.passed_over.empty()) end_pauses(mind, memory_context);
    note_search_done(mind, self, situation);
}

Decision decide(Mind& mind, const SelfState& self, const Situation& situation, ProblemReports& problem_reports,
                const PrefetchHook* prefetch_hook) {
    return dispatch_avx2<make_decision>(mind, self, situation, problem_reports, prefetch_hook);
}

std::optional<Intent> decide_secondary(Mind& mind, const SelfState& self, const Situation& situation,
                                       ProblemReports& problem_reports) {
    Beliefs beliefs(mind, self, situation, Beliefs::Use::decision, &mind.caches);
    return decide_beside(mind, beliefs, problem_reports);
}

void use_sight_of_likely_choice(Mind& mind, const SelfState& self, const Situation& situation) {
    thread_local Stack likely;
    ProblemReports unheeded;
    Beliefs beliefs(mind, self, situation, Beliefs::Use::enquiry);
    Chooser(beliefs, false, unheeded).choose(likely);
    mind.sight_params_by(likely, situation.rules.kinds[self.kind], situation.rules);
}

void learn(Mind& mind, const SelfState& self, const ActionResult& action_result, const Situation& situation,
           ProblemReports& problem_reports) {
    const Outcome& outcome = action_result.outcome;
    if (outcome.result == Result::condition_failed) learn_of_false_condition(mind, self, action_result, situation);
    if (action_result.option == none<OptionId> || outcome.result == Result::interrupted) return;
    const Option& option = situation.rules.options[action_result.option];
    const bool moved = outcome.action == builtin::move;
    const bool to_position = option.to.type != PositionExprType::absent && (moved || outcome.target == invalid_entity);
    const Tick until = end_of_passing_over(situation);

    // A point that cannot be reached is left out of this round, or one shut gate would end the patrol.
    if (option.to.type == PositionExprType::route)
        if (const size_t points = situation.spawn_info->route_of(self.id).size(); points > 0)
            mind.route_point = static_cast<uint32_t>((mind.route_point + 1) % points);

    if (to_position && outcome.result == Result::unreachable) {
        pause(mind, {action_result.option, Pause::Reason::no_path, {}, until});
    } else if (to_position && moved && situation.rules.metric(self.position, mind.goal) > arrival_m) {
        // It got as near as a wall or a crowd would let it.
        pause(mind, {action_result.option, Pause::Reason::been_there, mind.goal, until});
    } else if (outcome.result == Result::absent || outcome.result == Result::unreachable) {
        const Sighting target = mind.memory.recall(outcome.target, memory_context_of(mind, self.kind, situation));
        if (target.known) mind.passed_over.push_back({target.id, target.position, until});
    }

    TrackRecord& record = mind.record;
    if (outcome.result == Result::done) {
        if (record.failing == action_result.option) record.failures = 0;
        if (!moved && !action_result.secondary)
            record.switches = 0;  // Turning to something else after work done is no dithering.
    } else if (outcome.result == Result::condition_failed ? action_result.misled
                                                          : !moved || outcome.result != Result::out_of_range) {
        if (std::exchange(record.failing, action_result.option) != action_result.option) record.failures = 0;
        if (++record.failures == failures_in_a_row) {
            record.failures = 0;
            problem_reports.push_back({Problem::failing, self.kind, action_result.option, self.id});
        }
    }

    Stack& stack = action_result.secondary ? mind.secondary : mind.stack;
    if (option.cooldown > 0 && last_of(stack).option == action_result.option) {
        start_cooldown(mind, action_result.option, situation);
        stack.pop_back();
        mind.update_sight_params(situation.rules.kinds[self.kind], situation.rules);
    }
}

}  // namespace hearsay
