#pragma once

#include <string>
#include <vector>

#include "model/command.hpp"
#include "rules/rulebook.hpp"

namespace hearsay::replay {

/// As the protocol spells its call: `set_stats`.
std::string name_of(const Command& command);

/// Whatever in it holds an entity's id, with the entity that it is done to first.
std::vector<EntityId*> entities_in(Command& command);

/// Replaces each name in the command that is some row's `was` under these rules.
void update_names(Command& command, const Rulebook& rules);

}  // namespace hearsay::replay
