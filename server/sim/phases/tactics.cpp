#include "sim/phases/tactics.hpp"
#include "sim/phases/appearance.hpp"

namespace hearsay {

void note_heading(SimState& state, Slot slot, EntityId target) {
    const Scene& scene = state.world.scene;
    if (const Slot seen = scene.slot_of(target); seen != no_slot)
        state.minds[slot]->pursuit.watch(target, scene.bodies[seen].velocity, state.world.now());
}

void note_tracked_target(SimState& state, Slot slot, Slot target, WorkerScratch& scratch) {
    Mind& mind = *state.mind_to_write(slot);
    const ThinkContext context = state.think_context(scratch);
    const MemoryContext memory_context = memory_context_of(mind, state.world.scene.bodies[slot].kind, context);
    const Percept percept = percept_of(state, slot, target, scratch);
    if (const Sighting known = mind.memory.recall(percept.id, memory_context); !known.known || known.shared) return;
    mind.memory.note(percept, memory_context, context.now);
    if (percept.moving) mind.pursuit.watch(percept.id, state.world.scene.bodies[target].velocity, context.now);
}

void pursue_unseen(SimState& state, Slot slot, const SelfState& self, const ThinkContext& context, Decision& decision) {
    // Only the target that it had as it looked is sure of its attention.
    const bool would_notice = state.world.activities[slot].intent.target == decision.intent.target &&
                              !context.rules.traits_of(self.action).blinds;
    const Look look{would_notice ? state.view_cones[slot] : ViewCone{}, state.world.scene.bodies[slot].heading};
    pursue(*state.minds[slot], self, look, context, decision);
}

}  // namespace hearsay
