// Lists a memory's contents for saving, and restores them. Whatever the layout, a restored memory must behave exactly
// as the original.
#include <algorithm>

#include "memory/memory.hpp"

namespace hearsay {

std::vector<HeldSighting> Memory::held_sightings(Tick now) const {
    std::vector<HeldSighting> held;
    held.reserve(lane_count);
    sightings_.for_each([](const SightingPage& page) { return page.used; },
                        [&](Sightings::Index index) {
                            held.push_back({static_cast<uint32_t>(index), sightings_.at(index, now),
                                            has_lane(sightings_.page_at(index).lasting, Sightings::lane_at(index))});
                        });
    return held;
}

void Memory::restore(const HeldSighting& held, const Rulebook& rules, Tick now) {
    const Sighting& seen = held.sighting;
    const Sightings::Index index = sightings_.allocate_at(held.slot, seen.id, now);
    if (index == Sightings::absent) return;
    sightings_.write(index, {seen.id, seen.position, seen.kind, seen.action, seen.moving, seen.stats, *seen.details},
                     rules.kinds[seen.kind], now - seen.age);
    SightingPage& page = sightings_.page_at(index);
    const int lane = Sightings::lane_at(index);
    set_lane(page.in_sight, lane, seen.in_sight);
    set_lane(page.missing, lane, !seen.known);
    set_lane(page.lasting, lane, held.lasting);
    link_to_associations(index);
}

Sightings::Index Sightings::allocate_at(uint32_t slot, EntityId id, Tick now) {
    if (slot >= static_cast<uint32_t>(capacity_)) return allocate(id, now, invalid_entity, false);
    pages_.resize(std::max<size_t>(pages_.size(), slot / lane_count + 1));
    stats_.set_page_count(pages_.size());
    occupy(static_cast<Index>(slot), id, now);
    return static_cast<Index>(slot);
}

std::vector<Association> Associations::held() const {
    std::vector<Association> all;
    all.reserve(held_);
    for (const Chain& chain : by_concept_)
        for (Link at = chain.weakest; at != end; at = slots_[at].stronger) all.push_back(slots_[at].held);
    return all;
}

void Associations::restore(const Association& association, Tick now, const Concepts& concepts) {
    // Rounding may have swapped the strengths of two neighbours since they were ranked, so they are not compared.
    if (held_ < capacity_) {
        insert(association, infinity, now, concepts);
    } else {
        remember(association, now, concepts);
    }
}

}  // namespace hearsay
