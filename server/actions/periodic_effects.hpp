#pragma once

#include "actions/world_eval_context.hpp"
#include "model/mind_reader.hpp"
#include "world/world.hpp"

namespace hearsay {

/// Applies effects that only the agents whose stats they change witness, as `felt_as` by the owner of `me`.
void apply_felt_effects(World& world, const MindReader& minds, const Effects& effects, const Bindings& bindings,
                        ActionId felt_as);

/// Applies the `every` effects that are due on this tick.
void apply_periodic_effects(World& world, const MindReader& minds);

}  // namespace hearsay
