#pragma once

#include "actions/world_eval_context.hpp"

namespace hearsay {

/// Applies effects in order. Then each entity whose `dies_when` they made true dies, and so on through each `on_death`.
/// `cause_index` is the event that they belong to, as in StatChange.
void apply_effects(World& world, const MindReader& minds, const Effects& effects, const Bindings& bindings,
                   uint32_t cause_index = no_cause);

/// Whether the entity's `dies_when` holds. Reads only that entity.
bool is_dying(const World& world, const MindReader& minds, Slot slot);

/// Kills the entity if it `is_dying`. `killer` is the `actor` of its `on_death`.
void die_if_due(World& world, const MindReader& minds, EntityId entity, EntityRef killer = {});

}  // namespace hearsay
