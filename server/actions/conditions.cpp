#include "actions/conditions.hpp"

#include <algorithm>

#include "actions/external.hpp"
#include "world/lifecycle.hpp"

namespace hearsay {
namespace {

class ConditionFacts final : public EvalContext {
public:
    ConditionFacts(const World& world, const MindReader& minds, const Performance& performance, ActionPhase phase)
        : EvalContext(performance.option != none<OptionId> && phase == ActionPhase::running ? Source::beliefs
                                                                                            : Source::truth),
          minds_(minds),
          performance_(performance),
          phase_(phase),
          world_context_(world, minds, bindings_for(world, performance.slot, performance.target)) {}

    EntityId entity(Subject subject) override { return world_context_.entity(subject); }

    double answer(const Node& query, Vec2 operands) override {
        if (query.op == Op::random) return draw_from(performance_.seed, entity({Subject::Who::me}), query.name);
        if (performance_.option == none<OptionId> || (query.op == Op::stat && phase_ == ActionPhase::landing))
            return world_context_.answer(query, operands);
        // What was in sight at the last think has not been lost from sight before the next.
        if (query.op == Op::last_seen && is_true(believed({.op = Op::sees, .subject = query.subject}, {}))) return 0;
        return believed(query, operands);
    }

private:
    double believed(const Node& query, Vec2 operands) {
        EntityRef about = world_context_.ref_of(query.subject);
        if (query.subject.who == Subject::Who::owner) about = {about.id};  // Its kind is a belief.
        const std::optional<double> belief = minds_.ask(performance_.slot, query, operands, about);
        return belief ? *belief : world_context_.answer(query, operands);  // A reload may have taken its mind.
    }

    const MindReader& minds_;
    const Performance& performance_;
    ActionPhase phase_;
    WorldEvalContext world_context_;
};

bool can_change(const Expression& condition, const Rulebook& rules) {
    return std::ranges::any_of(condition.nodes, [&](const Node& node) {
        if (node.subject.who == Subject::Who::owner || node.second.who == Subject::Who::owner) return true;
        if (node.op == Op::is) return rules.labels[node.name_as<LabelId>()].is_criterion;
        return is_query(node.op) && node.op != Op::random;
    });
}

}  // namespace

bool condition_holds(const World& world, const MindReader& minds, const Performance& performance, ActionPhase phase) {
    const Expression& condition = world.rules->actions[performance.action].condition;
    if (condition.empty()) return true;
    ConditionFacts eval_context(world, minds, performance, phase);
    return holds(condition, eval_context);
}

uint32_t seed_of_new_order(const World& world, EntityId actor, ActionId action, EntityId target) {
    if (world.rules->actions[action].condition.empty()) return 0;
    return seed_of_action(world.random.with(world.now()), actor, none<OptionId>, target);
}

bool is_misled(const World& world, const MindReader& minds, const Performance& failed) {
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
    // One that waits for a host is judged with its intent.
    if (activity.stage == Activity::Stage::over || !varying[raw(intent.action)] || awaits_answer(activity)) return;
    const Performance running{slot, intent.action, {intent.target, intent.target_kind}, intent.option, intent.seed};
    if (!condition_holds(world, minds, running, ActionPhase::running))
        end_activity(world, slot, Result::condition_failed, action_results);
}

}  // namespace hearsay
