#include "sim/api/minds.hpp"

#include <utility>
#include "sim/sim_state.hpp"

namespace hearsay {

std::optional<AgentDecision> agent_decision(const Simulation& simulation, EntityId agent) {
    const Slot slot = simulation.scene().slot_of(agent);
    const Mind* const mind = simulation.state().mind_at(slot);
    if (mind == nullptr) return std::nullopt;
    AgentDecision decision;
    for (const Frame& frame : mind->stack) decision.stack.push_back({frame.option, frame.target});
    for (const Frame& frame : mind->secondary) decision.secondary.push_back({frame.option, frame.target});
    const Intent& intent = simulation.state().world.activities[slot].intent;
    decision.current_action = {intent.option, intent.target};
    return decision;
}

std::optional<Tick> next_think_tick(const Simulation& simulation, EntityId agent) {
    const Slot slot = simulation.scene().slot_of(agent);
    if (simulation.state().mind_at(slot) == nullptr) return std::nullopt;
    return simulation.state().think_at[slot];
}

bool is_agent_watched(const Simulation& simulation, EntityId agent) {
    return simulation.state().watches.contains(agent);
}

std::optional<why::Explanation> take_trace(Simulation& simulation, EntityId agent) {
    if (!simulation.has_trace(agent)) return std::nullopt;
    return std::exchange(simulation.state().watches.at(agent).last_think, std::nullopt);
}

void restore_trace(Simulation& simulation, const why::Explanation& think) {
    simulation.state().watches[think.agent.id].last_think = think;
}

}  // namespace hearsay
