#pragma once

#include <unordered_map>
#include <utility>

#include "mind/testimony.hpp"
#include "sim/sim_state.hpp"

namespace hearsay {

/// The order that the tick's stat changes must be in.
inline std::pair<uint32_t, EntityId> subject_of(const StatChange& change) {
    return {change.cause_index, change.entity};
}

/// The slots of those who despawned on this tick. Needed only in a world with stealth.
using VacatedSlots = std::unordered_map<EntityId, Slot>;

/// Applies stimuli to one mind. It writes only to that mind.
class StimulusProcessor {
public:
    StimulusProcessor(SimState& state, Slot slot, const ThinkContext& context, const VacatedSlots& vacated,
                      WorkerScratch& scratch, WorkerOutput& output);

    void witness(uint32_t cause_index, why::Source source);
    void hear_noise(const Event& noise);
    void hear_telling(const TickEvents::Telling& telling, const Testimony& testimony);
    void hear_announcement(EntityId id) { mind_.memory.note_announced(id, memory_context_); }
    void hear_of_removal(const DespawnEvent& despawned);
    void see_despawn(const DespawnEvent& despawned);
    void apply_memory_edit(const TickEvents::MemoryEdit& memory_edit);
    void apply_reveal(EntityId id);
    void take_action_result(const ActionResult& action_result);

private:
    void think_soon() { state_.think_at[slot_] = context_.now + 1; }
    Slot slot_on_tick(EntityId id) const;
    EntityRef as_perceived(EntityRef truth) const;
    why::Source allow_for_stealth(Event& event, why::Source source, bool is_periodic_effect) const;
    void perceive(Slot slot, const Event* event = nullptr);
    void note_gone(EntityId id);

    SimState& state_;
    Mind& mind_;
    SelfState self_;
    const ThinkContext& context_;
    MemoryContext memory_context_;
    const VacatedSlots& vacated_;
    WorkerScratch& scratch_;
    WorkerOutput& output_;
    Slot slot_;
};

}  // namespace hearsay
