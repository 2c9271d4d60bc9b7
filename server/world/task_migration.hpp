#pragma once

#include <vector>

#include "model/rule_id_remap.hpp"
#include "world/world.hpp"

namespace hearsay {

/// Still under the old rules: releases the reservations that the new ones do not allow, and despawns the props of smart
/// objects whose spots change.
void free_orphaned_reservations(World& world, const RuleIdRemap& remap);

/// Once the world is under the new rules and on the new map: carries the task board over by name. Returns the smart
/// objects that are now to be given their props.
std::vector<EntityId> migrate_tasks(World& world, const RuleIdRemap& remap);

}  // namespace hearsay
