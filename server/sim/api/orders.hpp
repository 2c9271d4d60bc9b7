#pragma once

#include <optional>
#include <string>

#include "model/percepts.hpp"
#include "sim/simulation.hpp"

/// Orders that entities are carrying out, and external actions that wait for a host.
namespace hearsay {

/// An external action that hosts have been told of.
struct IntentInfo {
    uint64_t number = 0;
    EntityId actor = invalid_entity;
    ActionId action{};
    EntityRef target;
    Tick expires_at = 0;
    bool is_answered = false;  ///< The next tick acts on the answer.
    std::optional<Position> aim;
};

/// The open intent with the lowest number that is at least `from`.
std::optional<IntentInfo> next_open_intent(const Simulation& simulation, uint64_t from);

uint64_t last_intent_number(const Simulation& simulation);

/// Whether the entity is under any order, or waits for a host's answer to that action.
bool has_order_in_progress(const Simulation& simulation, EntityId entity, const std::string& action);

/// Whether the order is the one that its entity is already carrying out.
bool is_repeated_order(const Simulation& simulation, const command::Order& order);

/// Whether one of the entity's actions has ended in the tick that is open.
bool has_action_result(const Simulation& simulation, EntityId entity);

}  // namespace hearsay
