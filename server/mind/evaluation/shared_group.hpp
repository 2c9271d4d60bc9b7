#pragma once

#include "memory/common_knowledge.hpp"
#include "rules/rulebook.hpp"

namespace hearsay {

class Beliefs;

/// What is known of a set of commonly known targets, for judging a condition on all of them by interval arithmetic.
/// Little is known when the rules load. In a search, the set is a node of a CommonKnowledgeTree.
struct SharedGroup {
    const Rulebook& rules;
    const Kind* thinker = nullptr;
    bool are_strangers = false;  ///< None is the actor of one of the agent's associations.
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

/// Whether the condition may tell a stranger from a target that is remembered.
bool asks_of_remembered_targets(const Expression& condition, const Rulebook& rules);

}  // namespace hearsay
