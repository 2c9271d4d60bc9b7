#pragma once

#include <optional>

#include "model/percepts.hpp"
#include "rules/expression.hpp"

namespace hearsay {

/// Lets an effect or an expectation query an agent's beliefs. Queries have no side effects.
class MindReader {
public:
    virtual ~MindReader() = default;

    /// The query's value among the agent's beliefs, with `about` as its subject. Empty when the entity has no mind.
    virtual std::optional<double> ask(Slot agent, const Node& query, Vec3 operands, EntityRef about) const = 0;

    /// Empty when the agent has no mind, or does not know of that entity.
    virtual std::optional<Position> believed_position(Slot agent, EntityRef about) const = 0;

    /// The same for the place of a node that has a `position_type`.
    virtual std::optional<Position> believed_place(Slot agent, const Node& place, Vec3 operands,
                                                   EntityRef about) const = 0;

    /// `who(CONCEPT)`.
    virtual EntityRef recalled_actor(Slot agent, ConceptId concept_id) const = 0;

    /// Who the observer takes an entity for: its alias, unless it sees through that. The entity is in `slot`, or was
    /// earlier on this tick.
    virtual EntityRef identity_to(Slot observer, EntityRef truth, Slot slot) const = 0;

    /// The option's best score at the last think of a watched agent. Otherwise 0.
    virtual float last_score(Slot agent, ActivityTagId option) const = 0;
};

}  // namespace hearsay
