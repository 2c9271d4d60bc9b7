#include "memory/id_lookup.hpp"

#include <algorithm>
#include <bit>

namespace hearsay {

IdLookup::IdLookup(std::span<const EntityId> ids) : ids_(ids), filter_(std::bit_ceil(64 * ids.size())) {
    for (const EntityId id : ids) {
        sorted_.emplace_back(id, static_cast<uint32_t>(sorted_.size()));
        filter_[bit_of(id)] = true;
    }
    std::ranges::sort(sorted_);
}

void IdLookup::match(const Sightings& sightings, std::vector<uint32_t>& matches) const {
    matches.clear();
    for (const SightingPage& page : sightings.pages()) {
        // Goes through the shorter side, and looks each up in the other.
        if (std::cmp_less(ids_.size(), std::popcount(page.used))) {
            for (uint32_t at = 0; at < ids_.size(); ++at)
                if (lane_of(page, ids_[at]) >= 0) matches.push_back(at);
            continue;
        }
        for_each_lane(page.used, [&](int lane) {
            const EntityId id = page.id(lane);
            if (!filter_[bit_of(id)]) return;
            for (const auto& listed : std::ranges::equal_range(sorted_, id, {}, &std::pair<EntityId, uint32_t>::first))
                matches.push_back(listed.second);
        });
    }
    std::ranges::sort(matches);
}

}  // namespace hearsay
