#include "sim/phases/mass_forgetting.hpp"

#include <algorithm>
#include <map>

namespace hearsay {
namespace {

using Holding = ConceptHolders::Holding;

bool is_held(const SimState& state, const Holding& holding) {
    const Mind* mind = state.mind_at(state.world.scene.slot_of(holding.holder));
    bool found = false;
    if (mind != nullptr)
        mind->memory.associations().for_each_held(
            holding.concept_id, [&](const Association& held) { found = found || held.actor == holding.actor; });
    return found;
}

bool applies_to(const TickEvents::MemoryEdit& forget, EntityId agent, const World& world) {
    const Slot slot = world.scene.slot_of(agent);
    return slot != no_slot && world.rules->labels[forget.each].kinds.has(world.scene.bodies[slot].kind);
}

/// Reads every mind, the first time that a concept is forgotten by all.
void update_holders(SimState& state, const std::vector<MassForget>& forgets) {
    bool covers_more = false;
    for (const MassForget& forget : forgets) {
        if (state.concept_holders.covers(forget.edit.concept_id)) continue;
        state.concept_holders.cover(forget.edit.concept_id);
        covers_more = true;
    }
    if (covers_more)
        state.jobs.for_ranges(state.minds.size(), 1024, [&](size_t first, size_t last, size_t worker) {
            for (auto slot = static_cast<Slot>(first); slot < last; ++slot)
                if (state.mind_at(slot) != nullptr)
                    note_associations(state, slot, any_time, state.worker_outputs[worker]);
        });
    for (WorkerOutput& output : state.worker_outputs) {
        for (const Holding& holding : output.holdings) state.concept_holders.add(holding);
        output.holdings.clear();
    }
}

}  // namespace

std::vector<MassForget> extract_mass_forgets(World& world) {
    std::vector<TickEvents::MemoryEdit>& edits = world.tick_events.memory_edits;
    std::vector<MassForget> forgets;
    if (std::ranges::all_of(edits, [](const auto& edit) { return edit.each == none<LabelId>; })) return forgets;
    std::multimap<std::pair<ConceptId, EntityId>, size_t> earlier;
    for (const TickEvents::MemoryEdit& edit : std::exchange(edits, {})) {
        if (edit.each != none<LabelId>) {
            earlier.emplace(std::pair{edit.concept_id, edit.actor.id}, forgets.size());
            forgets.push_back({edit});
            continue;
        }
        for (const EntityId actor : {edit.actor.id, invalid_entity})
            for (auto [entry, last] = earlier.equal_range({edit.concept_id, actor}); entry != last; ++entry) {
                MassForget& forget = forgets[entry->second];
                if (applies_to(forget.edit, edit.agent, world) && forget.exempt.insert(edit.agent).second)
                    edits.push_back({edit.agent, edit.concept_id, forget.edit.actor});
            }
        edits.push_back(edit);
    }
    return forgets;
}

void apply_mass_forgets(SimState& state, const std::vector<MassForget>& forgets) {
    update_holders(state, forgets);
    for (const auto& [edit, exempt] : forgets) {
        const auto actor = edit.actor.id == invalid_entity ? std::nullopt : std::optional(edit.actor.id);
        for (const Holding& holding : state.concept_holders.take(edit.concept_id, actor)) {
            if (!is_held(state, holding)) continue;
            if (exempt.contains(holding.holder) || !applies_to(edit, holding.holder, state.world)) {
                state.concept_holders.add(holding);
            } else {
                state.mind_to_write(state.world.scene.slot_of(holding.holder))->memory.forget(edit.concept_id, actor);
            }
        }
    }
    state.concept_holders.prune([&](const Holding& holding) { return is_held(state, holding); });
}

}  // namespace hearsay
