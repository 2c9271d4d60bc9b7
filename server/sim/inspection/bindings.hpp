#pragma once

#include "actions/world_eval_context.hpp"

namespace hearsay {

/// The bindings of a script line or an expectation. Either name may be `none`.
inline Bindings bindings_of(const World& world, SpawnNameId as, SpawnNameId target = none<SpawnNameId>) {
    const auto named = [&](SpawnNameId name) {
        if (name == none<SpawnNameId>) return EntityRef{};
        const Slot slot = world.scene.slot_of(world.named[name]);
        return slot == no_slot ? EntityRef{world.named[name]} : world.ref_at(slot);
    };
    const EntityRef me = named(as);
    return {me, named(target), {}, world.scene.slot_of(me.id)};
}

}  // namespace hearsay
