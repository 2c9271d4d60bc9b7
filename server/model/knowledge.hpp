#pragma once

#include <functional>

#include "model/percepts.hpp"

namespace hearsay {

/// One entity's believed state.
struct BelievedEntity {
    EntityRef who;
    bool known = false;
    bool moving = false;
    Position position, home;
    EntityId holder = invalid_entity;
    Tick seen_at = 0;
};

/// The queries that a task makes of its holder: answered by an agent's memory, or by the world if it has no mind.
class TaskKnowledge {
public:
    virtual ~TaskKnowledge() = default;

    virtual BelievedEntity recall(EntityId id) const = 0;

    /// False only if no entity of these kinds that the asker knows of passes `test`.
    virtual bool may_know_any(const KindSet& kinds, const std::function<bool(EntityId)>& test) const = 0;

    /// The nearest of a kind or tag that the asker could walk to, itself left out.
    virtual BelievedEntity nearest(LabelId label) const = 0;

    /// Whether tasks at this smart object, or for this item, are ignored for now.
    virtual bool is_ignoring(EntityId subject) const = 0;
};

}  // namespace hearsay
