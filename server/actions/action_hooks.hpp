#pragma once

#include <string_view>

#include "actions/world_eval_context.hpp"

namespace hearsay {

/// An action that has passed its checks, and is to change the world.
struct ActionLanding {
    World& world;
    const MindReader& minds;
    const Action& action;
    Slot actor;
    Slot target;  ///< What the `target_of` hook gave.
    Bindings bindings;
    uint32_t event;  ///< Its index in Scene::events.
};

/// What one action does to the true world. The hooks are references, so none can be left out.
/// Each `target` is `no_slot` if there is none. With ActionTraits::needs_target there is one, and it is not the actor.
struct ActionHooks {
    std::string_view name;

    /// Asked once the target is in range and the action's `if` holds. If not, the action ends as `refused`.
    bool (&is_possible)(const World& world, Slot actor, Slot target);

    // These two are called only for an action that `takes_effect`.

    /// What it is done to, as witnesses will see it.
    Slot (&target_of)(const World& world, Slot actor, Slot target);
    void (&apply)(const ActionLanding& landing);
};

const ActionHooks& hooks_of(const Action& action);

}  // namespace hearsay
