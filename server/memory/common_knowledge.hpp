#pragma once

#include <vector>

#include "core/fields/fields.hpp"
#include "core/math/hasher.hpp"
#include "core/slot_map.hpp"
#include "memory/common_knowledge_tree.hpp"
#include "memory/sightings.hpp"

namespace hearsay {

/// Shared knowledge, like a global blackboard: what every agent knows of `common` items, stored once.
class CommonKnowledge {
public:
    struct Entry {
        EntityId id = invalid_entity;
        KindId kind{};
        ActionId action{};
        Position position;
        ItemDetails details;
        std::vector<float> stats;
        Tick announced = 0;
        bool removed = false;  ///< The true state. Only kinds with `forget_removed` may read it.

        Percept to_percept() const { return {id, position, kind, action, false, stats.data(), details}; }
        Sighting sighting(Tick now) const;

        HEARSAY_FIELDS(id, as_required(kind), or_idle(action), as_position(position), details, custom_remap(stats),
                       as_tick(announced), removed)
    };

    /// The attributes whose ranges a kind's tree keeps. The visible stats come last.
    enum class Attribute : uint8_t { announced, action, is_held, distance_from_home, is_removed, first_stat };

    struct KindBucket {
        std::vector<Entry> entries;
        CommonKnowledgeTree tree;
        size_t removed = 0;
    };

    void announce(const Percept& percept, size_t visible_stats, Tick now);
    void mark_removed(EntityId id);
    void erase(EntityId id);

    /// Brings the trees up to date, at a cost that follows the changes. Call it before searching.
    void refresh();

    bool empty() const { return indexes_.size() == 0; }
    const Entry* find(EntityId id) const;
    /// Quicker, for a kind that has no entries.
    const Entry* find(EntityRef entity) const {
        if ((kind_filter_ & filter_bit(entity.kind)) == 0) return nullptr;
        const uint32_t index = indexes_.find(entity.id);
        if (index == no_slot) return nullptr;
        const bool is_of_that_kind = raw(entity.kind) < buckets_.size() && index < bucket(entity.kind).entries.size() &&
                                     bucket(entity.kind).entries[index].id == entity.id;
        return is_of_that_kind ? &bucket(entity.kind).entries[index] : find(entity.id);
    }
    const Entry& entry(const CommonKnowledgeTree::Item& item) const { return bucket(item.kind).entries[item.index]; }

    /// One for each kind, up to the last that has had an entry.
    const std::vector<std::pair<KindId, KindBucket>>& buckets() const { return buckets_; }
    const KindBucket& bucket(KindId kind) const { return buckets_[raw(kind)].second; }
    const CommonKnowledgeTree& tree_of_all() const { return tree_of_all_; }

    /// A Bloom filter of kinds has the union of their bits.
    static constexpr LaneMask filter_bit(KindId kind) { return lane_bit(raw(kind) % lane_count); }
    LaneMask kind_filter() const { return kind_filter_; }  ///< Of those that have had an entry.

    /// Calls `visit(kind, bucket)` for each of `kinds` that passes the filter and has entries.
    template <class Visit>
    void for_each_bucket(const KindSet& kinds, LaneMask filter, Visit&& visit) const {
        for_each_lane(filter & kind_filter_, [&](int bit) {
            for (auto at = static_cast<size_t>(bit); at < buckets_.size(); at += lane_count)
                if (kinds.has(buckets_[at].first) && !buckets_[at].second.entries.empty())
                    visit(buckets_[at].first, buckets_[at].second);
        });
    }

    void hash_into(Hasher& hasher) const;

private:
    void insert_in_trees(KindId kind, uint32_t index);
    void erase_from_trees(KindId kind, uint32_t index);

    LaneMask kind_filter_ = 0;
    bool has_changed_ = false;
    size_t visible_stats_ = 0;
    std::vector<std::pair<KindId, KindBucket>> buckets_;
    CommonKnowledgeTree tree_of_all_;
    SlotMap kinds_, indexes_;  ///< Of each id: its bucket, and its index there.
};

}  // namespace hearsay
