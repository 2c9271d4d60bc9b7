#pragma once

#include <string>
#include <vector>

#include "model/command.hpp"
#include "rules/rulebook.hpp"

namespace hearsay::replay {

/// The command's name in the protocol, such as `set_stats`.
std::string name_of(const Command& command);

/// Pointers to the entity ids in the command. The entity that it applies to comes first.
std::vector<EntityId*> entities_in(Command& command);

/// Applies the rules' renames (`was`) to the names in the command.
void update_names(Command& command, const Rulebook& rules);

}  // namespace hearsay::replay
