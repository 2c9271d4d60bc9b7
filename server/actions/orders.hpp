#pragma once

#include "core/text/user_text.hpp"
#include "model/command.hpp"
#include "model/mind_reader.hpp"
#include "world/world.hpp"

namespace hearsay {

/// Whether the entity is already running an identical order. `give_order` then lets that continue, to one outcome.
bool repeats_running_order(const World& world, const command::Order& order);

CommandResult give_order(World& world, const MindReader& minds, const command::Order& order);
CommandResult order_step(World& world, const command::Step& step);
CommandResult move_puppet(World& world, const command::MovePuppet& move);
CommandResult apply_puppet_act(World& world, const command::PuppetAct& act);

/// An order uses true positions, not beliefs: this keeps each one pointed at its target.
void track_ordered_targets(World& world);

CommandResult no_such_entity(EntityId id);

/// The error for an unknown name of that `role`, with a spelling suggestion from the table.
template <class Id, class Row>
CommandResult no_such_name(const std::string& role, const std::string& name, const Table<Id, Row>& table) {
    std::vector<std::string> known;
    for (const Row& row : table) known.push_back(row.name);
    return {Refusal::no_such_name, "no " + role + " is named '" + printable(name) + "'" + suggestion(name, known)};
}

}  // namespace hearsay
