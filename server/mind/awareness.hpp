#pragma once

#include <algorithm>
#include <vector>

#include "memory/memory.hpp"

namespace hearsay {

/// Gradual detection: how far an agent with a `sight.gain` has noticed each entity, as of its last look.
struct Awareness {
    static constexpr float loss_per_s = 0.2F;

    struct Entry {
        EntityId id = invalid_entity;
        float level = 0;

        HEARSAY_FIELDS(id, level)
    };

    std::vector<Entry> entries;  ///< By rising id.
    Tick looked_at = never;      ///< `never` while its sight is instant.

    bool is_gradual() const { return looked_at != never || !entries.empty(); }

    float level_of(EntityId id) const {
        const auto at = std::ranges::lower_bound(entries, id, {}, &Entry::id);
        return at != entries.end() && at->id == id ? at->level : 0;
    }

    void set(EntityId id, float level) {
        auto at = std::ranges::lower_bound(entries, id, {}, &Entry::id);
        if (at == entries.end() || at->id != id) at = entries.insert(at, {id});
        at->level = level;
    }

    /// `awareness(X)`. Instant sight has the same loss, from the last sighting.
    float of(const Sighting& sighting, const Rulebook& rules) const {
        if (sighting.in_sight) return 1;
        if (is_gradual()) return level_of(sighting.id);
        return sighting.known && !sighting.shared ? std::max(1 - loss_per_s * rules.seconds(sighting.age), 0.F) : 0;
    }

    /// `awareness()`: the highest for anything of which it has no sighting.
    float of_unseen(const Memory& memory) const {
        float highest = 0;
        for (const auto& [id, level] : entries)
            if (memory.sightings().find(id) == Sightings::absent) highest = std::max(highest, level);
        return highest;
    }

    HEARSAY_FIELDS(entries, as_tick(looked_at))
};

}  // namespace hearsay
