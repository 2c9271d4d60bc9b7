#pragma once

#include <map>
#include <set>
#include <utility>

#include "core/fields/fields.hpp"
#include "core/ids.hpp"

namespace hearsay {

struct World;

/// Ownership and attachment between entities. An entry is removed when the entity that is its key despawns.
struct Relations {
    std::map<EntityId, EntityId> owners;                  ///< An owner may be gone.
    std::set<std::pair<EntityId, EntityId>> owned;        ///< The inverse of `owners`.
    std::map<EntityId, EntityId> bearers;                 ///< Of what is `attached`.
    std::set<std::pair<EntityId, EntityId>> attachments;  ///< The inverse of `bearers`.

    EntityId owner_of(EntityId id) const { return find_in(owners, id); }
    EntityId bearer_of(EntityId id) const { return find_in(bearers, id); }

    void set_owner(EntityId id, EntityId owner);
    void attach(EntityId id, EntityId bearer);
    void detach(EntityId id);

    HEARSAY_FIELDS(owners, as_derived(owned), bearers, as_derived(attachments))

private:
    static EntityId find_in(const std::map<EntityId, EntityId>& relations, EntityId id) {
        const auto found = relations.find(id);
        return found == relations.end() ? invalid_entity : found->second;
    }
};

/// Brings whatever is attached to where its bearer now is.
void carry_attached(World& world);

/// For an entity that has just despawned: drops its relations, and despawns all that was attached to it.
void drop_relations(World& world, EntityId id);

}  // namespace hearsay
