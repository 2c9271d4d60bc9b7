#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "memory/sightings.hpp"

namespace hearsay {

/// How each remembered entity was facing and moving when last seen. Only a kind that `tracks_motion` keeps any.
struct SeenMotions {
    struct Entry {
        EntityId id = invalid_entity;
        Motion motion;

        HEARSAY_FIELDS(id, motion)
    };

    std::vector<Entry> entries;  ///< By rising id.

    std::optional<Motion> of(EntityId id) const {
        const auto at = std::ranges::lower_bound(entries, id, {}, &Entry::id);
        return at != entries.end() && at->id == id ? std::optional(at->motion) : std::nullopt;
    }

    void note(EntityId id, Motion motion) {
        auto at = std::ranges::lower_bound(entries, id, {}, &Entry::id);
        if (at == entries.end() || at->id != id) at = entries.insert(at, {id});
        at->motion = motion;
    }
    void note(EntityId id, const Body& seen) { note(id, Motion{seen.heading, length(seen.velocity)}); }

    void keep_only(const Sightings& sightings) {
        std::erase_if(entries, [&](const Entry& entry) { return sightings.find(entry.id) == Sightings::absent; });
    }

    HEARSAY_FIELDS(entries)
};

}  // namespace hearsay
