#include "memory/common_knowledge.hpp"

#include "core/fields/hash_fields.hpp"

namespace hearsay {
namespace {

void add_attributes(const CommonKnowledge::Entry& entry, std::span<CommonKnowledgeTree::Range> ranges) {
    using Attribute = CommonKnowledge::Attribute;
    const auto add = [&](size_t attribute, double value) {
        auto& [low, high] = ranges[attribute];
        low = std::isnan(value) ? -infinity : std::min(low, value);
        high = std::isnan(value) ? infinity : std::max(high, value);
    };
    add(raw(Attribute::announced), static_cast<double>(entry.announced));
    add(raw(Attribute::action), raw(entry.action));
    add(raw(Attribute::is_held), entry.details.holder == invalid_entity ? 0 : 1);
    add(raw(Attribute::distance_from_home), DistanceMetric{}(entry.position, entry.details.home));
    add(raw(Attribute::is_removed), entry.removed ? 1 : 0);
    for (size_t stat = 0; stat < entry.stats.size(); ++stat) add(raw(Attribute::first_stat) + stat, entry.stats[stat]);
}

}  // namespace

Sighting CommonKnowledge::Entry::sighting(Tick now) const {
    return {.id = id,
            .kind = kind,
            .action = action,
            .known = true,
            .shared = true,
            .position = position,
            .age = age_of(stamp_of(announced), now),
            .stats = stats.data(),
            .details = &details};
}

void CommonKnowledge::announce(const Percept& percept, size_t visible_stats, Tick now) {
    // An avatar keeps its id when its kind changes.
    if (const Entry* old = find(percept.id); old != nullptr && old->kind != percept.kind) erase(percept.id);
    while (buckets_.size() <= raw(percept.kind))
        buckets_.emplace_back(static_cast<KindId>(buckets_.size()), KindBucket{});
    kind_filter_ |= filter_bit(percept.kind);
    visible_stats_ = visible_stats;
    KindBucket& bucket = buckets_[raw(percept.kind)].second;
    uint32_t index = indexes_.find(percept.id);
    if (index == no_slot) {
        index = static_cast<uint32_t>(bucket.entries.size());
        indexes_.set(percept.id, index);
        kinds_.set(percept.id, raw(percept.kind));
        bucket.entries.emplace_back();
    } else {
        erase_from_trees(percept.kind, index);
    }
    Entry& entry = bucket.entries[index];
    bucket.removed -= entry.removed ? 1 : 0;
    entry = {percept.id, percept.kind, percept.action, percept.position, percept.details, {}, now};
    entry.stats.assign(percept.stats, percept.stats + visible_stats);
    insert_in_trees(percept.kind, index);
}

void CommonKnowledge::mark_removed(EntityId id) {
    const uint32_t at = indexes_.find(id);
    if (at == no_slot) return;
    const auto kind = static_cast<KindId>(kinds_.find(id));
    KindBucket& bucket = buckets_[raw(kind)].second;
    erase_from_trees(kind, at);
    if (!std::exchange(bucket.entries[at].removed, true)) ++bucket.removed;
    insert_in_trees(kind, at);
}

void CommonKnowledge::erase(EntityId id) {
    const uint32_t at = indexes_.find(id);
    if (at == no_slot) return;
    const auto kind = static_cast<KindId>(kinds_.find(id));
    KindBucket& bucket = buckets_[raw(kind)].second;
    bucket.removed -= bucket.entries[at].removed ? 1 : 0;
    erase_from_trees(kind, at);
    if (const auto last = static_cast<uint32_t>(bucket.entries.size() - 1); at != last) {
        erase_from_trees(kind, last);
        bucket.entries[at] = std::move(bucket.entries[last]);
        indexes_.set(bucket.entries[at].id, at);
        insert_in_trees(kind, at);
    }
    bucket.entries.pop_back();
    indexes_.erase(id);
    kinds_.erase(id);
}

void CommonKnowledge::insert_in_trees(KindId kind, uint32_t index) {
    KindBucket& bucket = buckets_[raw(kind)].second;
    for (CommonKnowledgeTree* tree : {&bucket.tree, &tree_of_all_})
        tree->insert({bucket.entries[index].position, bucket.entries[index].id, kind, index});
    has_changed_ = true;
}

void CommonKnowledge::erase_from_trees(KindId kind, uint32_t index) {
    KindBucket& bucket = buckets_[raw(kind)].second;
    for (CommonKnowledgeTree* tree : {&bucket.tree, &tree_of_all_})
        tree->erase({bucket.entries[index].position, bucket.entries[index].id, kind, index});
    has_changed_ = true;
}

void CommonKnowledge::refresh() {
    if (!std::exchange(has_changed_, false)) return;
    const CommonKnowledgeTree::AddAttributes add = [this](const auto& item, auto ranges) {
        add_attributes(entry(item), ranges);
    };
    for (auto& [kind, bucket] : buckets_) bucket.tree.refresh(raw(Attribute::first_stat) + visible_stats_, add);
    tree_of_all_.refresh(0, add);
}

const CommonKnowledge::Entry* CommonKnowledge::find(EntityId id) const {
    const uint32_t index = empty() ? no_slot : indexes_.find(id);
    return index == no_slot ? nullptr : &bucket(static_cast<KindId>(kinds_.find(id))).entries[index];
}

void CommonKnowledge::hash_into(Hasher& hasher) const {
    for (const auto& [kind, bucket] : buckets_)
        for (const Entry& entry : bucket.entries) hash_fields(hasher, entry);
}

}  // namespace hearsay
