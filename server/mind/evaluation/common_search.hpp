#pragma once

#include <array>
#include <vector>

#include "mind/evaluation/beliefs.hpp"

namespace hearsay {

/// Finds the commonly known entities that fit a label, nearest first and then by id. It skips those of which the agent
/// has its own belief, and whole regions in which the conditions cannot hold. Searches may nest.
class CommonSearch {
public:
    using Entry = CommonKnowledge::Entry;

    /// Further conditions on a target. The search need not find one that fails them, but the caller must test them.
    struct Filter {
        float reach_m = infinity;
        std::array<const Expression*, 2> gates{};
        bool tells_strangers_apart = false;
    };

    /// A quick test that saves most searches.
    static bool may_find_any(const Beliefs& beliefs, LabelId label) {
        const LaneMask present = beliefs.context.common.kind_filter();
        if (present == 0) return false;
        const CompiledLabel& compiled = beliefs.compiled(label);
        return (present & compiled.stranger_kinds) != 0 ||
               ((present & compiled.shared_kinds) != 0 &&
                (!beliefs.mind.memory.associations().empty() || beliefs.context.scoring.asks_of_ownership));
    }

    CommonSearch(Beliefs& beliefs, LabelId label, const Filter& filter);
    CommonSearch(const CommonSearch&) = delete;
    CommonSearch& operator=(const CommonSearch&) = delete;
    ~CommonSearch() { queue_.resize(first_); }

    bool is_over() const { return queue_.size() == first_; }

    /// No result that is still to come is nearer than this. The search must not be over.
    float nearest_m() const { return std::sqrt(queue_[first_].squared); }

    /// Does one step of the search, which must not be over. Returns the next result, or null if the step found none.
    const Entry* step();

    /// The caller's test ruled out the last result. After a few, the search judges regions before it enters them.
    void note_refusal() { ++refusals_; }

    /// Whether the entry fits, and is what the agent believes of that entity.
    static bool fits(Beliefs& beliefs, const Entry& entry, LabelId label);

private:
    void add_non_strangers(const KindSet& kinds, LaneMask filter);
    void add_node(KindId kind, uint32_t at);
    bool may_hold_in(KindId kind, uint32_t at, float squared) const;
    void push(const CommonSearchStep& step);

    Beliefs& beliefs_;
    std::vector<CommonSearchStep>& queue_;  ///< From `first_` on, a heap.
    size_t first_;
    LabelId label_;
    std::array<const Expression*, 2> gates_;
    float max_squared_;
    EntityId last_ = invalid_entity;
    int refusals_ = 0;
};

}  // namespace hearsay
