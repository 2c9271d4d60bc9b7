#pragma once

#include <vector>

#include "core/math/position.hpp"
#include "model/entity_ref.hpp"

namespace hearsay {

/// One belief of a teller: an association, or else a sighting of `actor`.
struct Claim {
    ConceptId concept_id = none<ConceptId>;
    ActionId action = none<ActionId>;  ///< Of a sighting.
    EntityRef actor, target, informant;
    Position position;
    float age_s = 0, strength = 1;
};

/// What an avatar or a puppet was told. It holds nothing that the teller does not believe or claim.
struct Statement {
    static constexpr size_t max_claims = 64;

    EntityId listener = invalid_entity;
    EntityRef teller;  ///< As it appears to the listener.
    // The topic. The built-in `tell` has neither.
    ConceptId concept_id = none<ConceptId>;
    LabelId label = none<LabelId>;
    std::vector<Claim> claims;  ///< The strongest first, and then the freshest.
};

}  // namespace hearsay
