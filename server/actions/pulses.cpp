#include "actions/pulses.hpp"

#include <algorithm>

#include "actions/effects.hpp"
#include "actions/lots.hpp"

namespace hearsay {
namespace {

void apply_pulse(World& world, const MindReader& minds, Slot slot) {
    const EntityRef me = world.ref_at(slot);
    const EntityRef actor = world.ref_of(world.ties.owner_of(me.id));
    const Vec2 position = world.scene.bodies[slot].position;  // Not the owner's, which its victims cannot know.
    News& news = world.news;
    const size_t changes = news.changes.size();
    const auto cause_index = static_cast<uint32_t>(news.pulses.size()) | periodic_cause_bit;
    apply_effects(world, minds, world.kind_at(slot).every_effects,
                  cast_for(world, slot, world.ref_of(world.ties.bearer_of(me.id))), cause_index);
    if (news.changes.size() > changes)
        news.pulses.push_back(
            {.action = world.rules->every, .actor_kind = actor.kind, .actor = actor.id, .position = position});
}

}  // namespace

void apply_pulses(World& world, const MindReader& minds) {
    std::vector<EntityId> due;
    while (!world.pulses.empty() && world.pulses.begin()->first <= world.now()) {
        auto pulse = world.pulses.extract(world.pulses.begin());
        due.push_back(pulse.value().second);
        pulse.value().first += world.kind_at(world.scene.slot_of(due.back())).every;
        world.pulses.insert(std::move(pulse));
    }
    if (due.empty()) return;
    carry_attached(world);
    std::ranges::sort(due, {}, Lots(world));
    for (const EntityId id : due)
        if (const Slot slot = world.scene.slot_of(id); slot != no_slot) apply_pulse(world, minds, slot);
}

}  // namespace hearsay
