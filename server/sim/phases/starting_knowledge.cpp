#include "sim/phases/starting_knowledge.hpp"

#include <algorithm>

#include "sim/phases/appearance.hpp"

namespace hearsay {

StartingKnowledge::StartingKnowledge(const SimState& state) : state_(state) {
    for (const Kind& kind : state.rules().kinds)
        if (kind.known == Known::at_start) kinds_.push_back(state.rules().kinds.id_of(kind));
}

StartingKnowledge::StartingKnowledge(const SimState& state, std::span<const Slot> slots) : StartingKnowledge(state) {
    const World& world = state.world;
    uint64_t items = 0;
    for (const KindId kind : kinds_) items += world.population[kind];
    if (items == 0) return;
    const auto agents = static_cast<uint64_t>(std::ranges::count_if(slots, [&](Slot slot) {
        return world.entity_flags[slot].thinks &&
               std::ranges::any_of(kinds_, [&](KindId kind) { return world.kind_at(slot).sight.notices.has(kind); });
    }));
    // A search of the scene examines the entities around this many items. Sorting costs about one step an item.
    constexpr uint64_t items_a_search = 32;
    if (agents * items_a_search * world.scene.slots.size() / items < items) return;
    std::map<KindId, std::vector<SpatialGrid::Entry>> entries;
    world.sets.known_at_start.for_each([&](Slot slot) {
        entries[world.scene.bodies[slot].kind].push_back({world.scene.position_of(slot).flat(), slot});
    });
    for (const auto& [kind, of_kind] : entries) grids_[kind].rebuild(world.terrain->bounds(), of_kind);
}

size_t StartingKnowledge::give(Slot slot, const KindSet& among, WorkerScratch& scratch) const {
    const World& world = state_.world;
    const Scene& scene = world.scene;
    const Kind& kind = world.kind_at(slot);
    const auto is_wanted = [&](KindId other) {
        return world.rules->kinds[other].known == Known::at_start && among.has(other) && kind.sight.notices.has(other);
    };
    size_t total = 0;
    for (const KindId other : kinds_) total += is_wanted(other) ? world.population[other] : 0;
    if (total == 0) return 0;

    const Position here = scene.bodies[slot].position;
    // It may be such an item itself.
    const size_t wanted = std::min<size_t>(total - (is_wanted(scene.bodies[slot].kind) ? 1 : 0), kind.sighting_slots);
    std::vector<Slot>& items = scratch.slots;
    size_t examined = 0;
    const auto examine = [&](Slot other, Vec2 /*position*/) {
        ++examined;
        if (other != slot && scene.bodies[other].id != invalid_entity && is_wanted(scene.bodies[other].kind) &&
            !state_.is_hidden_from(slot, other))
            items.push_back(other);
    };
    world.terrain->widen_until([&](float reach_m) {
        items.clear();
        if (grids_.empty()) scene.for_each_near(here.flat(), reach_m, examine);
        for (const auto& [item_kind, grid] : grids_)
            if (is_wanted(item_kind)) grid.for_each_near(here.flat(), reach_m, examine);
        return items.size() >= wanted;
    });
    std::ranges::sort(items, {}, [&](Slot item) {
        return std::pair{world.rules->metric.squared(scene.bodies[item].position, here), item};
    });
    items.resize(std::min(items.size(), wanted));
    Mind& mind = *state_.mind_to_write(slot);
    const ThinkContext context = state_.think_context(scratch);
    for (const Percept& item :
         with_disguises(state_, slot, scratch.sight_query.percepts_of(state_.perception_context(), items), scratch))
        mind.memory.note(item, memory_context_of(mind, scene.bodies[slot].kind, context), context.now);
    return examined;
}

}  // namespace hearsay
