#pragma once

#include <algorithm>
#include <vector>

#include "model/entity_ref.hpp"

namespace hearsay {

/// The disguises that an agent saw go on or off, and who it knows to be behind each.
struct KnownAliases {
    static constexpr size_t capacity = 64;

    struct Link {
        EntityId alias = invalid_entity;
        EntityRef wearer;  ///< A later alias, if it has only seen one disguise replace another.

        HEARSAY_FIELDS(alias, as_required(wearer))
    };

    std::vector<Link> links;  ///< The oldest first.

    EntityRef resolve(EntityRef identity) const {
        const auto link = std::ranges::find(links, identity.id, &Link::alias);
        return link == links.end() ? identity : link->wearer;
    }

    void add(EntityId alias, EntityRef wearer) {
        for (Link& link : links)
            if (link.wearer.id == alias) link.wearer = wearer;
        if (links.size() == capacity) links.erase(links.begin());
        links.push_back({alias, wearer});
    }

    HEARSAY_FIELDS(links)
};

}  // namespace hearsay
