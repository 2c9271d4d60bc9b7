#pragma once

#include <algorithm>
#include <vector>

#include "memory/sightings.hpp"

namespace hearsay {

/// Who told an agent of each sighting that is not its own.
struct SightingInformants {
    struct Entry {
        EntityId id = invalid_entity, informant = invalid_entity;
        Tick seen_at = 0;  ///< The entry holds only while the sighting is of this tick.

        HEARSAY_FIELDS(id, informant, as_tick(seen_at))
    };

    std::vector<Entry> entries;

    EntityId of(const Sighting& sighting, Tick now) const {
        const auto entry = std::ranges::find(entries, sighting.id, &Entry::id);
        return entry != entries.end() && entry->seen_at == now - sighting.age ? entry->informant : invalid_entity;
    }

    void note(const Entry& told, const Sightings& sightings) {
        std::erase_if(entries, [&](const Entry& old) {
            return old.id == told.id || sightings.find(old.id) == Sightings::absent;
        });
        entries.push_back(told);
    }

    HEARSAY_FIELDS(entries)
};

}  // namespace hearsay
