#include "actions/conditions.hpp"

#include <algorithm>

#include "actions/external.hpp"
#include "world/lifecycle.hpp"

namespace hearsay {
namespace {

/// The condition of the criterion that an `is` names, or null for any other query.
const Expression* criterion_named_by(const Node& query, const Kind& kind, const Rulebook& rules) {
    if (query.op != Op::is || !rules.labels[query.name_as<LabelId>()].is_criterion) return nullptr;
    return &kind.criteria[query.name_as<LabelId>()].condition;
}

bool reads_stats(const Expression& criterion, const Kind& kind, const Rulebook& rules) {
    return std::ranges::any_of(criterion.nodes, [&](const Node& node) {
        const Expression* const inner = criterion_named_by(node, kind, rules);
        return inner == nullptr ? node.op == Op::stat : reads_stats(*inner, kind, rules);
    });
}

class ConditionContext final : public EvalContext {
public:
    enum class Scope : uint8_t { action, criterion };

    ConditionContext(const World& world, const MindReader& minds, const ActionInstance& performance,
                     bool uses_true_stats, Scope scope)
        : EvalContext(uses_true_stats ? Source::truth : Source::beliefs),
          world_(world),
          minds_(minds),
          performance_(performance),
          uses_true_stats_(uses_true_stats),
          scope_(scope),
          world_context_(world, minds, bindings_for(world, performance.slot, performance.target)) {}

    EntityId entity(Subject subject) override { return world_context_.entity(subject); }

    double answer(const Node& query, Vec3 operands) override {
        if (uses_true_stats_) {
            if (query.op == Op::stat) return world_context_.answer(query, operands);
            if (const Expression* const criterion = criterion_with_stats(query))
                return meets(subject_of(query), *criterion) ? 1 : 0;
        }
        if (scope_ == Scope::criterion) return believed(query, operands);
        if (query.op == Op::random) return draw_from(performance_.seed, entity({Subject::Who::me}), query.name);
        if (performance_.option == none<OptionId>) return world_context_.answer(query, operands);
        // What was in sight at the last think counts as in sight until the next.
        if (query.op == Op::last_seen && is_true(believed({.op = Op::sees, .subject = query.subject}, {}))) return 0;
        return believed(query, operands);
    }

    std::optional<Position> locate(const Node& place, Vec3 operands) override {
        const bool reads_truth = scope_ == Scope::action && performance_.option == none<OptionId>;
        if (reads_truth || !world_.entity_flags[performance_.slot].thinks)
            return world_context_.locate(place, operands);
        return minds_.believed_place(performance_.slot, place, operands, subject_of(place));
    }

    double answer_between(const Node& query, Position from, Position to) override {
        return world_context_.answer_between(query, from, to);
    }

private:
    const Expression* criterion_with_stats(const Node& query) const {
        const Kind& kind = world_.kind_at(performance_.slot);
        const Expression* const criterion = criterion_named_by(query, kind, *world_.rules);
        if (criterion == nullptr || !world_.entity_flags[performance_.slot].thinks) return nullptr;
        return reads_stats(*criterion, kind, *world_.rules) ? criterion : nullptr;
    }

    /// The mind would judge it on the stats that it last saw.
    bool meets(EntityRef subject, const Expression& criterion) const {
        if (subject.id == invalid_entity) return false;
        const ActionInstance on_subject{performance_.slot, performance_.action, subject};
        ConditionContext inner(world_, minds_, on_subject, true, Scope::criterion);
        return holds(criterion, inner);
    }

    EntityRef subject_of(const Node& query) const {
        if (query.subject.who != Subject::Who::owner) return world_context_.ref_of(query.subject);
        return {world_context_.ref_as_seen_by(performance_.slot, query.subject).id};  // Its kind is a belief.
    }

    double believed(const Node& query, Vec3 operands) {
        const std::optional<double> belief = minds_.ask(performance_.slot, query, operands, subject_of(query));
        return belief ? *belief : world_context_.answer(query, operands);  // A reload may have removed its mind.
    }

    const World& world_;
    const MindReader& minds_;
    const ActionInstance& performance_;
    bool uses_true_stats_;
    Scope scope_;
    WorldEvalContext world_context_;
};

bool can_change(const Expression& condition, const Rulebook& rules) {
    return std::ranges::any_of(condition.nodes, [&](const Node& node) {
        if (node.subject.who >= Subject::Who::owner || node.second.who >= Subject::Who::owner) return true;
        if (node.op == Op::is) return rules.labels[node.name_as<LabelId>()].is_criterion;
        return is_query(node.op) && node.op != Op::random;
    });
}

}  // namespace

bool condition_holds(const World& world, const MindReader& minds, const ActionInstance& performance,
                     ActionPhase phase) {
    const Expression& condition = world.rules->actions[performance.action].condition;
    if (condition.empty()) return true;
    const bool uses_true_stats = performance.option == none<OptionId> || phase == ActionPhase::landing;
    ConditionContext eval_context(world, minds, performance, uses_true_stats, ConditionContext::Scope::action);
    return holds(condition, eval_context);
}

uint32_t seed_of_new_order(const World& world, EntityId actor, ActionId action, EntityId target) {
    if (world.rules->actions[action].condition.empty()) return 0;
    return seed_of_action(world.random.with(world.now()), actor, none<OptionId>, target);
}

bool is_misled(const World& world, const MindReader& minds, const ActionInstance& failed) {
    return failed.option != none<OptionId> && condition_holds(world, minds, failed, ActionPhase::running);
}

CommandResult false_condition(const Action& action) {
    return {Refusal::not_allowed, "the `if` of " + action.name + " is false"};
}

std::vector<bool> actions_with_varying_conditions(const Rulebook& rules) {
    std::vector<bool> varying;
    for (const Action& action : rules.actions) {
        if (!can_change(action.condition, rules)) continue;
        varying.resize(rules.actions.size());
        varying[raw(rules.actions.id_of(action))] = true;
    }
    return varying;
}

void end_if_condition_fails(World& world, const MindReader& minds, Slot slot, const std::vector<bool>& varying,
                            std::vector<ActionResult>& action_results) {
    const Activity& activity = world.activities[slot];
    const Intent& intent = activity.intent;
    // One that waits for a host is checked in `resolve_intents`.
    if (activity.stage == Activity::Stage::over || !varying[raw(intent.action)] || awaits_answer(activity)) return;
    const ActionInstance running{slot, intent.action, {intent.target, intent.target_kind}, intent.option, intent.seed};
    if (!condition_holds(world, minds, running, ActionPhase::running))
        end_activity(world, slot, Result::condition_failed, action_results);
}

}  // namespace hearsay
