#include "memory/common_knowledge.hpp"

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
    Shelf& shelf = shelves_[percept.kind];
    const auto [found, is_new] = indexes_.try_emplace(percept.id, percept.kind, shelf.entries.size());
    if (is_new) shelf.entries.emplace_back();
    Entry& entry = shelf.entries[found->second.second];
    shelf.needs_sorting |= is_new || entry.position != percept.position;
    shelf.removed -= entry.removed ? 1 : 0;
    entry = {percept.id, percept.kind, percept.action, percept.position, percept.details, {}, now};
    entry.stats.assign(percept.stats, percept.stats + visible_stats);
}

void CommonKnowledge::mark_removed(EntityId id) {
    const auto found = indexes_.find(id);
    if (found == indexes_.end()) return;
    Shelf& shelf = shelves_[found->second.first];
    if (!std::exchange(shelf.entries[found->second.second].removed, true)) ++shelf.removed;
}

void CommonKnowledge::erase(EntityId id) {
    const auto found = indexes_.find(id);
    if (found == indexes_.end()) return;
    const auto [kind, at] = found->second;
    Shelf& shelf = shelves_[kind];
    shelf.removed -= shelf.entries[at].removed ? 1 : 0;
    std::swap(shelf.entries[at], shelf.entries.back());
    indexes_[shelf.entries[at].id].second = at;
    shelf.entries.pop_back();
    shelf.needs_sorting = true;
    indexes_.erase(id);
}

void CommonKnowledge::sort(const Aabb2& map) {
    for (auto& [kind, shelf] : shelves_) {
        if (!std::exchange(shelf.needs_sorting, false)) continue;
        std::vector<SpatialGrid::Entry> points;
        points.reserve(shelf.entries.size());
        for (const Entry& entry : shelf.entries) points.push_back({entry.position, static_cast<Slot>(points.size())});
        shelf.grid.rebuild(map, points);
    }
}

const CommonKnowledge::Entry* CommonKnowledge::find(EntityId id) const {
    if (indexes_.empty()) return nullptr;
    const auto found = indexes_.find(id);
    return found == indexes_.end() ? nullptr : &shelves_.at(found->second.first).entries[found->second.second];
}

void CommonKnowledge::hash_into(Hasher& hasher) const {
    for (const auto& [kind, shelf] : shelves_) {
        for (const Entry& entry : shelf.entries) {
            hasher.add(entry.id, kind, entry.position, entry.details.holder, entry.announced, entry.removed);
            for (const float stat : entry.stats) hasher.add(stat);
        }
    }
}

}  // namespace hearsay
