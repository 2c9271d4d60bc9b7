#pragma once

#include <span>
#include <utility>
#include <vector>

#include "memory/sightings.hpp"

namespace hearsay {

/// A list of entities, indexed so that matching it against a mind costs no more for a long list than for a short one.
class IdLookup {
public:
    /// `ids` may have repeats, and must outlive this.
    explicit IdLookup(std::span<const EntityId> ids);

    /// Replaces `matches` with the indexes in the list, ascending, of the entities that have a sighting.
    void match(const Sightings& sightings, std::vector<uint32_t>& matches) const;

private:
    size_t bit_of(EntityId id) const { return raw(id) & (filter_.size() - 1); }

    std::span<const EntityId> ids_;
    std::vector<std::pair<EntityId, uint32_t>> sorted_;  ///< Each with its index.
    std::vector<bool> filter_;                           ///< By an id's low bits. It avoids most searches.
};

}  // namespace hearsay
