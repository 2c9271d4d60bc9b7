#include "memory/common_knowledge.hpp"

#include "core/fields/hash_fields.hpp"

namespace hearsay {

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
    KindBucket& bucket = buckets_[percept.kind];
    const auto [found, is_new] = indexes_.try_emplace(percept.id, percept.kind, bucket.entries.size());
    if (is_new) bucket.entries.emplace_back();
    Entry& entry = bucket.entries[found->second.second];
    bucket.needs_sorting |= is_new || entry.position != percept.position;
    bucket.removed -= entry.removed ? 1 : 0;
    entry = {percept.id, percept.kind, percept.action, percept.position, percept.details, {}, now};
    entry.stats.assign(percept.stats, percept.stats + visible_stats);
}

void CommonKnowledge::mark_removed(EntityId id) {
    const auto found = indexes_.find(id);
    if (found == indexes_.end()) return;
    KindBucket& bucket = buckets_[found->second.first];
    if (!std::exchange(bucket.entries[found->second.second].removed, true)) ++bucket.removed;
}

void CommonKnowledge::erase(EntityId id) {
    const auto found = indexes_.find(id);
    if (found == indexes_.end()) return;
    const auto [kind, at] = found->second;
    KindBucket& bucket = buckets_[kind];
    bucket.removed -= bucket.entries[at].removed ? 1 : 0;
    std::swap(bucket.entries[at], bucket.entries.back());
    indexes_[bucket.entries[at].id].second = at;
    bucket.entries.pop_back();
    bucket.needs_sorting = true;
    indexes_.erase(id);
}

void CommonKnowledge::sort(const Aabb2& map) {
    for (auto& [kind, bucket] : buckets_) {
        if (!std::exchange(bucket.needs_sorting, false)) continue;
        std::vector<SpatialGrid::Entry> points;
        points.reserve(bucket.entries.size());
        for (const Entry& entry : bucket.entries) points.push_back({entry.position, static_cast<Slot>(points.size())});
        bucket.grid.rebuild(map, points);
    }
}

const CommonKnowledge::Entry* CommonKnowledge::find(EntityId id) const {
    if (indexes_.empty()) return nullptr;
    const auto found = indexes_.find(id);
    return found == indexes_.end() ? nullptr : &buckets_.at(found->second.first).entries[found->second.second];
}

void CommonKnowledge::hash_into(Hasher& hasher) const {
    for (const auto& [kind, bucket] : buckets_)
        for (const Entry& entry : bucket.entries) hash_fields(hasher, entry);
}

}  // namespace hearsay
