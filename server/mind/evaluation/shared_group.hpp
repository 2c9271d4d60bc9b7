#pragma once

#include "memory/common_knowledge.hpp"
#include "rules/rulebook.hpp"

namespace hearsay {

class Beliefs;

/// What is known of a set of commonly known targets, for judging a condition on all of them by interval arithmetic.
/// A *stranger* is not the agent's owner, is not owned by it, and is the actor of none of its associations.
/// Little is known when the rules load. In a search, the set is a node of a CommonKnowledgeTree.
struct SharedGroup {
    const Rulebook& rules;
    const Kind* thinker = nullptr;
    bool are_strangers = false;
    KindId kind = none<KindId>;
    float nearest_m = 0;

    // These are given together.
    Beliefs* beliefs = nullptr;
    const CommonKnowledgeTree::Range* ranges = nullptr;
    Aabb2 box;
};

/// False only if the condition is false for every target in the group.
bool may_hold_for(const Expression& condition, const SharedGroup& group);

/// A distance beyond which the condition holds for no target in the group. It may be infinite.
float reach_of(const Expression& condition, SharedGroup group);

/// Whether the condition asks if the target is the agent's owner, or is owned by it.
bool asks_of_ownership(const Expression& condition);

/// False only if being a stranger makes no difference to the condition.
bool can_tell_strangers_apart(const Expression& condition, const Rulebook& rules);

}  // namespace hearsay
