#pragma once

#include <optional>
#include <vector>

#include "sim/simulation.hpp"

/// What agents have decided. Simulation::explain and Simulation::debug_view say why.
namespace hearsay {

struct ChosenOption {
    OptionId option = none<OptionId>;
    EntityId target = invalid_entity;
};

struct AgentDecision {
    std::vector<ChosenOption> stack, secondary;  ///< Each from the root behavior down.
    ChosenOption current_action;                 ///< An instant action may have left the stack already.
};

/// Both are empty for what is not an agent.
std::optional<AgentDecision> agent_decision(const Simulation& simulation, EntityId agent);
std::optional<Tick> next_think_tick(const Simulation& simulation, EntityId agent);

bool is_agent_watched(const Simulation& simulation, EntityId agent);

/// Removes and returns the record of a watched agent's last think, without annotations.
std::optional<why::Explanation> take_trace(Simulation& simulation, EntityId agent);

/// Makes this the record of its agent's last think, which Simulation::explain then annotates.
void restore_trace(Simulation& simulation, const why::Explanation& think);

}  // namespace hearsay
