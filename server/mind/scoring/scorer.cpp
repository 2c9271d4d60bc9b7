#include "mind/scoring/scorer.hpp"

#include "mind/evaluation/formation.hpp"
#include "mind/evaluation/task_knowledge.hpp"
#include "mind/scoring/position_query.hpp"
#include "model/intent.hpp"
#include "rules/evaluator.hpp"

namespace hearsay {
namespace {

/// Whether the option, or one below it that inherits its target, flees.
bool can_flee(const Option& option, const Kind& kind, const Rulebook& rules) {
    if (option.action != none<ActionId>) return rules.traits_of(option.action).flees();
    for (const OptionId id : rules.behaviors[kind.replace[option.behavior]].options)
        if (rules.options[id].target == none<LabelId> && can_flee(rules.options[id], kind, rules)) return true;
    return false;
}

[[gnu::noinline]] float cached_input_of(const Consideration& wanted, Beliefs& beliefs) {
    const Tick now = beliefs.context.now;
    const Option& option = beliefs.context.rules.options[beliefs.option];
    const Caches::InputKey key{beliefs.option, static_cast<uint16_t>(&wanted - option.considerations.data()),
                               wanted.input.root().per_target ? beliefs.target.id : invalid_entity};
    if (const float* kept = beliefs.mind.caches.input(key, now)) return *kept;
    const float input = evaluate_float(wanted.input, beliefs);
    if (beliefs.caches != nullptr) beliefs.caches->keep(key, input, after(now, wanted.cache));
    return input;
}

}  // namespace

float input_of(const Term& term, Beliefs& beliefs) {
    if (term.is_cached) return cached_input_of(*term.consideration, beliefs);
    return static_cast<float>(evaluator::value_of(*term.input, term.root, beliefs));
}

[[gnu::noinline]] float weight_of(OptionId option, EntityId target, Beliefs& beliefs) {
    const Option& written = beliefs.context.rules.options[option];
    if (written.weight_rule.empty()) return written.weight;
    const Beliefs::Binding binding(beliefs, beliefs.recall({target}), option);
    return factor_of(Term(written.weight_rule), evaluate_float(written.weight_rule, beliefs));
}

Scorer::Scorer(Beliefs& beliefs, bool secondary, bool exhaustive, ProblemReports& problem_reports)
    : beliefs_(beliefs), problem_reports_(problem_reports), secondary_(secondary), exhaustive_(exhaustive) {
    for (const OptionBlock& option_block : beliefs.mind.option_blocks) blocked_ |= filter_bit(option_block.option);
}

Eligibility Scorer::screen(const CompiledOption& compiled, const Frame* running) {
    charge_to(beliefs_.context.cost_meter, {CostType::option, beliefs_.self.kind, compiled.id});
    beliefs_.option = compiled.id;
    if (!compiled.is_screened && blocked_ == 0) return Eligibility::eligible;
    if (running != nullptr && beliefs_.context.now >= after(running->pushed_at, compiled.timeout))
        return Eligibility::timed_out;
    if (compiled.has_action_cooldown || (blocked_ & filter_bit(compiled.id)) != 0)
        if (const Eligibility reason = blocked_reason(compiled); reason != Eligibility::eligible) return reason;
    if (exhaustive_) [[unlikely]] {
        // An `if` that names the target is explained with one, so all of it waits for the targets.
        const auto unless_split = [](const TestSpan& gate) { return gate.to == true_exit ? gate : TestSpan{}; };
        return gated(unless_split(compiled.gate), unless_split(compiled.action_gate));
    }
    return gated(compiled.gate, compiled.action_gate);
}

bool Scorer::weigh(const TermBatch& batch, TermBatch::Row& products) {
    const CostScope shared(beliefs_.context.cost_meter, {CostType::decide, beliefs_.self.kind}, 0);
    alignas(32) std::array<float, TermBatch::max_passes * TermBatch::width> inputs{};
    const double* stats = beliefs_.self.stats.data();
    for (const auto& [at, stat] : batch.own_stats) inputs[at] = static_cast<float>(stats[stat]);
    for (const auto& [at, key] : batch.draws) inputs[at] = beliefs_.draw(key, beliefs_.target.id);
    const OptionId scoring = beliefs_.option;
    float value = 0;
    for (const auto& [node, at, option, repeats] : batch.queries) {
        beliefs_.option = option;
        if (!repeats) value = static_cast<float>(beliefs_.answer(node, {}));
        inputs[at] = value;
    }
    beliefs_.option = scoring;
    return weigh_batch(batch, inputs.data(), products);
}

float Scorer::weigh_batched_terms(const CompiledOption& compiled) {
    return weigh(compiled.batched_terms, compiled.weight, 0);
}

void Scorer::score(const ScoreRequest& request, Score& score) {
    const CompiledOption& compiled = request.compiled;
    const EntityId inherited = request.inherited.id;
    if (!compiled.is_targeted()) {
        score.target = request.inherited;
        score.running = request.is_running(inherited);
        if (inherited != invalid_entity || (blocked_ & filter_bit(compiled.id)) != 0) {
            score.eligibility = refusal_of_inherited(compiled);
            if (!score.is_eligible()) return;
        }
    }
    // A target's own weight is applied later, and may lift any product over the floor.
    const float floor = compiled.weight_per_target ? 0 : request.floor;
    float base = request.base < min_live_score(floor) ? 0 : request.base;
    if (!compiled.terms.empty()) base = weigh(compiled.terms, request.base, floor);
    if (!compiled.is_targeted()) {
        score.value = base;
        score.eligibility = base > 0 ? Eligibility::eligible : Eligibility::zero;
        if (is_dead_end(request, inherited)) score.eligibility = Eligibility::nothing_to_do;
    } else if (base > 0 || exhaustive_) {
        choose_target(request, base, score);
    } else {
        score.eligibility = Eligibility::zero;
    }
    if (score.is_eligible() && compiled.has_position) find_position(compiled, score);
    if (score.is_eligible() && compiled.needs_task && !compiled.is_targeted() &&
        !has_task(*compiled.option, beliefs_, invalid_entity))
        score.eligibility = Eligibility::no_task;
}

Eligibility Scorer::blocked_reason(const CompiledOption& compiled) const {
    const Tick now = beliefs_.context.now;
    for (const OptionBlock& option_block : beliefs_.mind.option_blocks) {
        if (option_block.option != compiled.id || now >= option_block.until) continue;
        if (option_block.reason == OptionBlock::Reason::cooldown) return Eligibility::cooldown;
        if (option_block.reason == OptionBlock::Reason::no_path) return Eligibility::no_path;
    }
    if (compiled.has_action_cooldown)
        for (const Cooldown& cooldown : *beliefs_.self.cooldowns)
            if (cooldown.action == compiled.action && now < cooldown.until) return Eligibility::action_cooldown;
    return Eligibility::eligible;
}

/// For the bound target.
Eligibility Scorer::gated(const TestSpan& gate, const TestSpan& action_gate) {
    if (!gate.empty() && !evaluator::run(gate, beliefs_)) return Eligibility::gate;
    if (action_gate.empty()) return Eligibility::eligible;
    const Beliefs::ActionScope scope(beliefs_);
    return evaluator::run(action_gate, beliefs_) ? Eligibility::eligible : Eligibility::action_gate;
}

/// `product` times each term's factor for the bound target. Returns 0 as soon as that is below the floor.
[[gnu::noinline]] float Scorer::weigh(std::span<const Term> terms, float product, float floor) {
    floor = min_live_score(floor);
    for (const Term& term : terms) {
        const float input = input_of(term, beliefs_);
        if (std::isnan(input)) report_nan();
        product *= factor_of(term, input);
        if (product < floor) return 0;
    }
    return product < floor ? 0 : product;
}

Eligibility Scorer::refusal_of_inherited(const CompiledOption& compiled) const {
    const Sighting& target = beliefs_.target;
    if (was_misled(compiled.id, target.id)) return Eligibility::misled;
    if (target.id == invalid_entity || !compiled.reaches_for_target) return Eligibility::eligible;
    if (is_out_of_range(compiled, target)) return Eligibility::out_of_range;
    return !compiled.has_position && is_ignored(*compiled.option, target.id) ? Eligibility::passed_over
                                                                             : Eligibility::eligible;
}

void Scorer::find_position(const CompiledOption& compiled, Score& score) {
    const PositionExpr& to = compiled.option->to;
    const DistanceMetric metric = beliefs_.context.rules.metric;
    std::optional<Beliefs::Binding> binding;
    if (compiled.is_targeted()) binding.emplace(beliefs_, score.target.sighting(beliefs_), compiled.id);
    const bool is_query = to.type == PositionExprType::query;
    const std::optional<Position> position =
        is_query ? run_position_query(compiled, score.running, beliefs_) : evaluate_place(to.place, beliefs_);
    if (!position) {
        score.eligibility = Eligibility::no_place;
        return;
    }
    score.position = *position;
    if (beliefs_.context.rules.traits_of(compiled.action).aims) {
        if (secondary_ && (metric(*position, beliefs_.self.position) > range_of(compiled.action) ||
                           !beliefs_.context.terrain.line_of_sight(beliefs_.self.position, *position)))
            score.eligibility = Eligibility::out_of_range;
        return;
    }
    if (to.type == PositionExprType::route) return;
    if (is_query) {
        if (*position == beliefs_.self.position) score.eligibility = Eligibility::is_there;
        return;
    }
    if (to.type == PositionExprType::offset)
        if (const std::optional<Position> ahead = lead_point(*compiled.option, *position, beliefs_)) {
            score.position = *ahead;
            return;
        }
    for (const OptionBlock& option_block : beliefs_.mind.option_blocks)
        if (option_block.option == compiled.id && option_block.reason == OptionBlock::Reason::been_there &&
            beliefs_.context.now < option_block.until && metric(option_block.position, *position) < same_spot_m)
            score.eligibility = Eligibility::been_there;
    if (metric(*position, beliefs_.self.position) <= arrival_m) score.eligibility = Eligibility::is_there;
}

bool Scorer::was_misled(OptionId option, EntityId target) const {
    return std::ranges::any_of(beliefs_.mind.option_blocks, [&](const OptionBlock& it) {
        return it.reason == OptionBlock::Reason::misled && it.option == option && it.target == target &&
               beliefs_.context.now < it.until;
    });
}

bool Scorer::is_dead_end(const ScoreRequest& request, EntityId target) const {
    bool is_found = false;
    for (const Frame& tried : std::span(beliefs_.context.scratch.dead_ends).subspan(request.dead_ends))
        is_found |= tried.same_choice({request.compiled.id, target});
    return is_found;
}

/// What cannot be reached can still be fled from.
bool Scorer::is_ignored(const Option& option, EntityId target) const {
    const auto is_it = [&](const IgnoredTarget& it) { return it.target == target && beliefs_.context.now < it.until; };
    return std::ranges::any_of(beliefs_.mind.ignored_targets, is_it) &&
           !can_flee(option, beliefs_.memory_context.kind, beliefs_.context.rules);
}

bool Scorer::is_out_of_range(const CompiledOption& compiled, const Sighting& target) const {
    if (!secondary_ || !compiled.reaches_for_target) return false;
    const Rulebook& rules = beliefs_.context.rules;
    return rules.metric(target.position, beliefs_.self.position) >
               reach_between(beliefs_.memory_context.kind, rules.kinds[target.kind], range_of(compiled.action)) ||
           !beliefs_.context.terrain.line_of_sight(beliefs_.self.position, target.position);
}

float Scorer::range_of(ActionId action) const {
    const Action& rule = beliefs_.context.rules.actions[action];
    return rule.range_rule.empty() ? rule.range_m : evaluate_float(rule.range_rule, beliefs_);
}

void Scorer::report_nan() {
    if (!std::exchange(reported_nan_, true))
        problem_reports_.push_back({Problem::nan_input, beliefs_.self.kind, beliefs_.option, beliefs_.self.id});
}

}  // namespace hearsay
