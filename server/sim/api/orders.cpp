#include "sim/api/orders.hpp"

#include <algorithm>
#include "actions/orders.hpp"
#include "sim/sim_state.hpp"

namespace hearsay {

std::optional<IntentInfo> next_open_intent(const Simulation& simulation, uint64_t from) {
    const auto& open = simulation.state().world.intents.open;
    const auto found = open.lower_bound(from);
    if (found == open.end()) return std::nullopt;
    const auto& [number, intent] = *found;
    return IntentInfo{number,        intent.actor,      intent.action,
                      intent.target, intent.expires_at, intent.succeeded.has_value(),
                      intent.aim};
}

uint64_t last_intent_number(const Simulation& simulation) { return simulation.state().world.intents.last_number; }

bool has_order_in_progress(const Simulation& simulation, EntityId entity, const std::string& action) {
    const World& world = simulation.state().world;
    const Slot slot = world.scene.slot_of(entity);
    return slot != no_slot && (world.activities[slot].ordered ||
                               world.intents.awaited.contains({entity, world.rules->actions.find(action)}));
}

bool is_repeated_order(const Simulation& simulation, const command::Order& order) {
    return repeats_running_order(simulation.state().world, order);
}

bool has_action_result(const Simulation& simulation, EntityId entity) {
    return std::ranges::any_of(simulation.state().world.tick_events.action_results,
                               [&](const ActionResult& result) { return result.outcome.actor == entity; });
}

}  // namespace hearsay
