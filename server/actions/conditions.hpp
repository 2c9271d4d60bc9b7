#pragma once

#include "actions/world_eval_context.hpp"

// An action's `if` (precondition), which must hold as the action starts, while it runs and as it takes effect.
namespace hearsay {

/// One execution of an action.
struct ActionInstance {
    Slot slot = no_slot;  ///< The actor's.
    ActionId action{};
    EntityRef target;
    OptionId option = none<OptionId>;  ///< None for an order.
    uint32_t seed = 0;                 ///< See Intent::seed.
};

/// The Intent::seed of an order that starts on this tick.
uint32_t seed_of_new_order(const World& world, EntityId actor, ActionId action, EntityId target);

/// For SelfState::running.
inline const Intent* running_intent(const World& world, Slot slot) {
    const Activity& activity = world.activities[slot];
    return activity.stage == Activity::Stage::over ? nullptr : &activity.intent;
}

enum class ActionPhase : uint8_t { running, landing };

/// An order is tested on the true state. An agent's own choice is tested on its beliefs, but on true stats at landing.
/// Where true stats apply, they also apply inside the criteria that it names.
bool condition_holds(const World& world, const MindReader& minds, const ActionInstance& performance, ActionPhase phase);

/// Whether an agent still believes the `if` that has just failed on landing, and so would try again.
bool is_misled(const World& world, const MindReader& minds, const ActionInstance& failed);

/// The refusal of a command for that reason.
CommandResult false_condition(const Action& action);

/// Those whose `if` can turn false while they run, as one like `is(target, wolf)` cannot. Empty if there are none.
std::vector<bool> actions_with_varying_conditions(const Rulebook& rules);

/// Ends the running action if it is one of `varying` and its `if` is false. Writes only to the given slot.
void end_if_condition_fails(World& world, const MindReader& minds, Slot slot, const std::vector<bool>& varying,
                            std::vector<ActionResult>& action_results);

}  // namespace hearsay
