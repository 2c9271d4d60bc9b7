#include "actions/periodic_effects.hpp"

#include <algorithm>

#include "actions/effects.hpp"
#include "actions/resolve_order.hpp"

namespace hearsay {
namespace {

void apply_periodic_effect(World& world, const MindReader& minds, Slot slot) {
    const EntityRef me = world.ref_at(slot);
    const EntityRef actor = world.ref_of(world.relations.owner_of(me.id));
    const Vec2 position = world.scene.bodies[slot].position;  // Not the owner's, which its victims cannot know.
    TickEvents& tick_events = world.tick_events;
    const size_t changes = tick_events.changes.size();
    const auto cause_index = static_cast<uint32_t>(tick_events.periodic_effects.size()) | periodic_cause_bit;
    apply_effects(world, minds, world.kind_at(slot).every_effects,
                  bindings_for(world, slot, world.ref_of(world.relations.bearer_of(me.id))), cause_index);
    if (tick_events.changes.size() > changes)
        tick_events.periodic_effects.push_back(
            {.action = world.rules->every, .actor_kind = actor.kind, .actor = actor.id, .position = position});
}

}  // namespace

void apply_periodic_effects(World& world, const MindReader& minds) {
    std::vector<EntityId> due;
    while (!world.periodic_effects.empty() && world.periodic_effects.begin()->first <= world.now()) {
        auto periodic_effect = world.periodic_effects.extract(world.periodic_effects.begin());
        due.push_back(periodic_effect.value().second);
        periodic_effect.value().first += world.kind_at(world.scene.slot_of(due.back())).every;
        world.periodic_effects.insert(std::move(periodic_effect));
    }
    if (due.empty()) return;
    carry_attached(world);
    std::ranges::sort(due, {}, ResolveOrder(world));
    for (const EntityId id : due)
        if (const Slot slot = world.scene.slot_of(id); slot != no_slot) apply_periodic_effect(world, minds, slot);
}

}  // namespace hearsay
