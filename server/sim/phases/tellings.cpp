#include "sim/phases/tellings.hpp"

#include <algorithm>

#include "actions/concealment.hpp"

namespace hearsay {
namespace {

/// Also of one that despawned on this tick.
const Mind* mind_of_teller(const SimState& state, const TickEvents::Telling& telling) {
    if (telling.teller_slot >= state.minds.size() || state.minds[telling.teller_slot] == nullptr) return nullptr;
    state.will_read_mind(telling.teller_slot);
    return state.minds[telling.teller_slot].get();
}

Testimony testimony_of(const SimState& state, const TickEvents::Telling& telling, WorkerScratch& scratch) {
    const ThinkContext context = state.think_context(scratch);
    const Mind* const mind = mind_of_teller(state, telling);
    if (telling.lie_about.id != invalid_entity) {
        // The place must give nothing away: it is where the liar believes the other is, or else where the liar stands.
        const Sighting accused =
            mind == nullptr
                ? Sighting{}
                : mind->memory.recall(telling.lie_about.id, memory_context_of(*mind, telling.teller.kind, context));
        return tell_lie(telling.concept_id, telling.lie_about,
                        accused.known ? accused.position : state.world.scene.position_of(telling.teller_slot), context);
    }
    if (mind == nullptr) return {};
    if (telling.label == none<LabelId>) return tell_associations(*mind, telling.concept_id, context);
    SelfState self = state.world.present_self(telling.teller_slot, scratch.own_stats);
    self.id = telling.teller.id;
    return tell_sightings(*mind, self, telling.label, context);
}

void add_statement(SimState& state, const TickEvents::Telling& telling, const Testimony& testimony) {
    const Slot listener = state.world.scene.slot_of(telling.to);
    if (listener == no_slot || state.world.entity_flags[listener].controller == Controller::itself) return;
    const ScratchLease scratch = state.borrow_scratch();
    std::vector<Claim> claims = claims_of(testimony, mind_of_teller(state, telling), state.think_context(*scratch));
    // An answer may be that the teller knows nothing. Gossip with nothing in it is no statement.
    if (claims.empty() && telling.concept_id == none<ConceptId> && telling.label == none<LabelId>) return;
    state.world.scene.statements.push_back(
        {telling.to, teller_to(state, listener, telling), telling.concept_id, telling.label, std::move(claims)});
}

}  // namespace

std::vector<Testimony> take_testimonies(SimState& state) {
    const std::vector<TickEvents::Telling>& tellings = state.world.tick_events.tellings;
    std::vector<Testimony> testimonies(tellings.size());
    if (tellings.empty()) return testimonies;
    state.jobs.for_ranges(tellings.size(), 16, [&](size_t first, size_t last, size_t /*worker*/) {
        const ScratchLease scratch = state.borrow_scratch();
        for (size_t at = first; at < last; ++at) testimonies[at] = testimony_of(state, tellings[at], *scratch);
    });
    for (size_t at = 0; at < tellings.size(); ++at) add_statement(state, tellings[at], testimonies[at]);
    drop_despawned_minds(state, false);
    return testimonies;
}

EntityRef teller_to(const SimState& state, Slot listener, const TickEvents::Telling& telling) {
    if (!state.rules().uses.stealth) return telling.teller;
    if (is_hidden(state.world, telling.teller_slot, listener)) return {};
    return state.identity_to(listener, telling.teller, telling.teller_slot);
}

void drop_despawned_minds(SimState& state, bool keeps_tellers) {
    const World& world = state.world;
    if (world.vacated_slots.empty()) return;
    std::vector<Slot> kept;
    for (const TickEvents::Telling& telling : world.tick_events.tellings)
        if (keeps_tellers && world.scene.bodies[telling.teller_slot].id == invalid_entity)
            kept.push_back(telling.teller_slot);
    std::ranges::sort(kept);
    for (const Slot slot : world.vacated_slots)
        if (!std::ranges::binary_search(kept, slot)) state.drop_mind(slot);
}

}  // namespace hearsay
