#include "mind/evaluation/common_search.hpp"

#include <algorithm>

#include "mind/evaluation/shared_group.hpp"
#include "model/spawn_info_reader.hpp"

namespace hearsay {
namespace {

/// A node has no id, so it is opened before any entry at the same distance is taken.
constexpr auto comes_later = [](const CommonSearchStep& a, const CommonSearchStep& b) {
    return a.squared > b.squared || (a.squared == b.squared && a.id > b.id);
};

}  // namespace

CommonSearch::CommonSearch(Beliefs& beliefs, LabelId label, const Filter& filter)
    : beliefs_(beliefs),
      queue_(beliefs.context.scratch.common_search),
      first_(queue_.size()),
      label_(label),
      gates_(filter.gates),
      max_squared_(std::min(square(std::min(filter.reach_m, beliefs.compiled(label).reach_m)),
                            std::numeric_limits<float>::max())) {
    const CompiledLabel& compiled = beliefs.compiled(label);
    const KindSet& kinds = beliefs.possible_kinds(label);
    if (compiled.tells_strangers_apart || filter.tells_strangers_apart) add_non_strangers(kinds, compiled.shared_kinds);
    beliefs.context.common.for_each_bucket(
        kinds, compiled.stranger_kinds, [&](KindId kind, const auto& bucket) { add_node(kind, bucket.tree.root()); });
}

/// The trees are searched only for strangers. The rest are few, and are found directly.
void CommonSearch::add_non_strangers(const KindSet& kinds, LaneMask filter) {
    const ThinkContext& context = beliefs_.context;
    const auto add = [&](EntityId id) {
        const Entry* entry = context.common.find(id);
        if (entry == nullptr || !kinds.has(entry->kind)) return;
        const float squared = length_squared(entry->position - beliefs_.self.position);
        if (squared <= max_squared_) push({.squared = squared, .id = id, .entry = entry});
    };
    filter &= context.common.kind_filter();
    beliefs_.mind.memory.associations().for_each_held([&](const Association& held) {
        if (held.actor_kind == none<KindId> || (filter & CommonKnowledge::filter_bit(held.actor_kind)) != 0)
            add(held.actor);
    });
    if (!context.scoring.asks_of_ownership) return;
    add(context.spawn_info->owner_of(beliefs_.self.id));
    for (const EntityId id : context.spawn_info->owned_by(beliefs_.self.id)) add(id);
}

const CommonSearch::Entry* CommonSearch::step() {
    std::pop_heap(queue_.begin() + static_cast<ptrdiff_t>(first_), queue_.end(), comes_later);
    const CommonSearchStep next = queue_.back();
    queue_.pop_back();
    if (next.entry == nullptr) {
        constexpr int refusals_before_judging = 4;
        if (refusals_ < refusals_before_judging || may_hold_in(next.kind, next.node, next.squared))
            add_node(next.kind, next.node);
        return nullptr;
    }
    if (std::exchange(last_, next.id) == next.id) return nullptr;
    if (fits(beliefs_, *next.entry, label_)) return next.entry;
    note_refusal();
    return nullptr;
}

bool CommonSearch::fits(Beliefs& beliefs, const Entry& entry, LabelId label) {
    if (entry.id == beliefs.self.id || !beliefs.mind.memory.relies_on(entry, beliefs.memory_context)) return false;
    const Label& named = beliefs.context.rules.labels[label];
    return named.is_criterion ? beliefs.fits(entry.sighting(beliefs.context.now), label) : named.kinds.has(entry.kind);
}

/// Queues the node's children or its entries.
void CommonSearch::add_node(KindId kind, uint32_t at) {
    const CommonKnowledge::KindBucket& bucket = beliefs_.context.common.bucket(kind);
    const Position here = beliefs_.self.position;
    const CommonKnowledgeTree::Node* node = &bucket.tree.node(at);
    while (node->children != 0) {
        const Float4 squared = node->squared_distances(here.flat());
        const unsigned near = bits_of(squared <= max_squared_);
        if (!std::has_single_bit(near) || refusals_ > 0) {
            for_each_lane(near, [&](int child) { push({squared[child], node->below[child], kind}); });
            return;
        }
        node = &bucket.tree.node(node->below[std::countr_zero(near)]);
    }
    for (const CommonKnowledgeTree::Item& item : node->items)
        if (const float squared = length_squared(item.position - here); squared <= max_squared_)
            push({.squared = squared, .id = item.id, .entry = &bucket.entries[item.index]});
}

[[gnu::noinline]] bool CommonSearch::may_hold_in(KindId kind, uint32_t at, float squared) const {
    const CommonKnowledgeTree& tree = beliefs_.context.common.bucket(kind).tree;
    const Kind& thinker = beliefs_.memory_context.kind;
    if (thinker.forget_removed && tree.ranges(at)[raw(CommonKnowledge::Attribute::is_removed)].low > 0) return false;
    const SharedGroup group{beliefs_.context.rules, &thinker,         true, kind, std::sqrt(squared), &beliefs_,
                            tree.ranges(at),        tree.node(at).box};
    const auto may_hold = [&](const Expression* condition) {
        return condition == nullptr || may_hold_for(*condition, group);
    };
    return may_hold(&thinker.criteria[label_].condition) && std::ranges::all_of(gates_, may_hold);
}

void CommonSearch::push(const CommonSearchStep& step) {
    queue_.push_back(step);
    std::push_heap(queue_.begin() + static_cast<ptrdiff_t>(first_), queue_.end(), comes_later);
}

}  // namespace hearsay
