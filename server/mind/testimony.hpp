// What one mind tells another. Nothing here can read the world, so only beliefs pass.
#pragma once

#include <optional>
#include <vector>

#include "mind/mind.hpp"
#include "model/statement.hpp"

namespace hearsay {

/// A copy of what a teller says, since its own mind may change before the hearer's does.
struct Testimony {
    struct ToldSighting {
        Percept percept;  ///< Without its `stats`.
        std::vector<float> stats;
        Ticks age = 0;
        bool shared = false;
        std::optional<Motion> motion;
        EntityId informant = invalid_entity;  ///< The teller's.
    };

    std::vector<Association> associations;  ///< At the strength on offer, with the teller's informant.
    std::vector<ToldSighting> sightings;
};

/// Of one concept, or with `none`, of all that spread.
Testimony tell_associations(const Mind& teller, ConceptId concept_id, const ThinkContext& context);

Testimony tell_sightings(const Mind& teller, const SelfState& self, LabelId label, const ThinkContext& context);

Testimony tell_lie(ConceptId concept_id, EntityRef about, Position position, const ThinkContext& context);

/// `teller` is as it appears to the hearer.
void hear(Mind& mind, const SelfState& self, const Testimony& testimony, EntityRef teller, const ThinkContext& context);

/// For a hearer that has no mind. The teller may have none either.
std::vector<Claim> claims_of(const Testimony& testimony, const Mind* teller, const ThinkContext& context);

}  // namespace hearsay
